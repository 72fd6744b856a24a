/** The habits of a contestant: other tools' samples, many tests in a sample, quoted flags and `--watch`. */

import { symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const SUM = "print(sum(map(int, input().split())))\n";

describe.skipIf(!has("python3")).concurrent("test", () => {
  test.each([
    { "1.in": "2 3", "1.out": "5" },
    { "in1.txt": "2 3", "ans1.txt": "5" },
    { "in_1.txt": "2 3", "out_1.txt": "5" },
    { "a_input0.txt": "2 3", "a_output0.txt": "5", "b_input0.txt": "1", "b_output0.txt": "9" },
    {
      [`.cph/.a.py_${"0".repeat(32)}.prob`]: JSON.stringify({
        tests: [
          { input: "2 3", output: "5" },
          { input: "", output: "" },
        ],
      }),
    },
    { "tests/1.in": "2 3", "tests/1.out": "5", "1.in": "1", "1.out": "9" },
  ])("finds the one sample among %j", async (files) => {
    expect(await sandbox({ ...files, "a.py": SUM }).json("test", "a.py")).toMatchObject({
      status: 0,
      tests: [{ verdict: "pass", isChecked: true }],
    });
  });

  test("what CPH has saved for a program beats the folder's samples, format and limits", async () => {
    const cph = (input, output, more) =>
      JSON.stringify({ tests: [{ input, output }], timeLimit: 700, ...more });
    const box = sandbox({
      "problem.format": "a:1..9 b:1..9\n",
      "tests/1.in": "2  3\n",
      "tests/1.out": "5\n",
      "tests/2.in": "1 1\n",
      "tests/2.out": "2\n",
      "brute.py": SUM,
      "a.py": `${SUM}pass`,
      "b.py": "print(input()[::-1])",
      [`.cph/.a.py_${"0".repeat(32)}.prob`]: cph("2 3", "5"),
      [`.cph/.b.py_${"0".repeat(32)}.prob`]: cph("abc", "cba"),
    });
    const names = async (file) =>
      (await box.json("test", file)).tests.map(({ name, conclusion }) => `${name} ${conclusion}`);
    expect(await names("a.py")).toEqual(["CPH test 1 passed", "tests/2.in passed"]);
    expect(await names("b.py")).toEqual(["CPH test 1 passed"]);
    const limit = async () =>
      (await box.json("stress", "a.py", "--cases", "1", "--no-explain")).limits.seconds;
    expect(await limit()).toBe(0.7);
    box.write(`.cph/.a.py_${"0".repeat(32)}.prob`, cph("2 3", "5", { local: true }));
    expect(await limit()).toBe(2);
  });

  test.each([
    [
      "a wrong number",
      "print(max(0, *a))",
      { number: 3, of: 4, input: "1\n2\n-5 -6\n", expected: "-5\n", actual: "0\n", isRightAlone: false },
    ],
    ["a crash", "print(max(a) + 0 * a[1])", { number: 2, input: "1\n1\n7\n" }],
    [
      "a line too many",
      "print(max(a)) if a[0] != 7 else print(0, 0, sep='\\n')",
      { number: 2, expected: "7\n" },
    ],
    [
      "what an earlier test case leaves",
      "seen += a; print(max(seen))",
      { number: 3, actual: "7\n", isRightAlone: true },
    ],
    ["a missing line, which could be any test's", "a[0] == 7 or print(max(a))", null],
  ])("names the test of a sample that has %s", async (_, body, failing) => {
    const box = sandbox({
      "problem.format": "t:1..9\nrepeat t tests\n  n:1..9\n  a:-9..9[n]\n",
      "tests/1.in": "4\n2\n1 2\n1\n7\n2\n-5 -6\n2\n8 1\n",
      "tests/1.out": "2\n7\n-5\n8\n",
      "a.py": `seen = []\nfor _ in range(int(input())):\n    input(); a = list(map(int, input().split()))\n    ${body}\n`,
    });
    expect(await box.json("test", "a.py")).toMatchObject({ status: 1, tests: [{ failing }] });
  });

  test("a range that is wider than the format's is said to be cut", async () => {
    const box = sandbox({ "problem.format": "n:2..9\n", "a.py": "print(input())" });
    const said = async (range) => (await box.run("hunt", "a.py", "--cases", "1", "--range", range)).stderr;
    expect(await said("n=1..1e3")).toContain("n stops at 9");
    expect(await said("n=1..9")).not.toContain("stops at");
  });

  test("init saves no sample that the folder has under another name, and refuses an empty statement", async () => {
    const statement =
      "Input\nThe only line contains an integer n (1 ≤ n ≤ 9).\nOutput\nPrint n.\nExample\nInput\n3\nOutput\n3\n";
    const box = sandbox({ "s.txt": statement, "data/sample/a.in": "3\n", "data/sample/a.ans": "3\n" });
    expect((await box.json("init", "s.txt")).files).toEqual(["problem.format"]);
    const unanswered = sandbox({ "s.txt": statement, "test/a.in": "3\n" });
    expect((await unanswered.json("init", "s.txt")).files).toEqual(["problem.format", "test/a.out"]);
    expect((await sandbox().run("init")).stderr).toContain("the statement is empty");
  });

  test("a short answer with spaces at its end is shown whole", async () => {
    const box = sandbox({ "tests/1.in": "1", "tests/1.out": "10 20", "a.py": "print('10 21 ')" });
    const { stdout } = await box.run("test", "a.py");
    expect(stdout).toContain("10 21");
    expect(stdout).not.toMatch(/…|in full/);
  });

  test("a hunt with no brute force shows the one wrong test of a sample, and asks for one", async () => {
    const box = sandbox({
      "problem.format": "t:1..9\nrepeat t tests\n  n:1..9\n",
      "tests/1.in": "3\n1\n7\n2\n",
      "tests/1.out": "1\n7\n2\n",
      "a.py": "for _ in range(int(input())): print(int(input()) % 7)",
    });
    expect(await box.json("hunt", "a.py")).toMatchObject({
      status: 1,
      counterexample: { input: "1\n7\n", expected: "7\n", isShrunk: true },
      warnings: [expect.stringContaining("gridbench new brute.py")],
    });
  });

  test("no token is called wrong where a checker decides, or where one may be needed", async () => {
    const box = sandbox({ "tests/1.in": "4\n", "tests/1.out": "1 3\n", "a.py": "print(2, 3)" });
    expect((await box.json("test", "a.py")).warnings).toEqual([expect.stringContaining("needs a checker")]);
    box.write("checker.py", "import sys\nsys.exit(sum(map(int, open(sys.argv[2]).read().split())) != 4)");
    expect(await box.json("test", "a.py")).toMatchObject({
      status: 1,
      tests: [{ difference: null }],
      warnings: [],
    });
  });

  test("the next command names the program that is there", async () => {
    const box = sandbox({ "problem.format": "n:1..9\n", "a.py": SUM });
    expect((await box.run("new", "brute.py")).stdout).toContain("gridbench hunt a.py");
  });

  test.each([
    ['print(sum(map(int, open("s.in").read().split())), file=open("s.out", "w"))', 0, []],
    [SUM, 1, ["a.py wrote to standard output, and the judge reads its answer from s.out"]],
  ])("goes by the files that the judge names, for %s", async (source, status, warnings) => {
    const box = sandbox({
      "problem.format": "files s.in s.out\n",
      "tests/1.in": "2 3\n",
      "tests/1.out": "5\n",
      "a.py": source,
    });
    expect(await box.json("test", "a.py")).toMatchObject({ status, warnings });
  });

  test("--watch sees an imported module and the target of a link", async () => {
    const box = sandbox({
      "lib/value.py": "X = 5",
      "a.py": "from lib.value import X\nprint(X)",
      "tests/1.in": "1",
      "elsewhere/answer": "5",
    });
    symlinkSync("../elsewhere/answer", box.path("tests/1.out"));
    const { child, ended } = box.start(["test", "a.py", "--watch"]);
    let said = "";
    child.stdout.on("data", (text) => {
      said += text;
    });
    for (const [mark, file, text] of [
      ["✓ 1 test", "lib/value.py", "X = 7"],
      ["✗ 1 of", "elsewhere/answer", "7"],
      ["✓ 1 test"],
    ]) {
      await vi.waitFor(() => expect(said).toContain(mark), 60_000);
      said = "";
      if (file) box.write(file, text);
    }
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130 });
  });
});

test.skipIf(!has("gcc"))("--flags honours quotes", async () => {
  const box = sandbox({
    "my lib/word": "#define MORE 1",
    "a.c": '#include <stdio.h>\n#include <word>\nint main() { printf("%s%d", X, MORE); }',
    "1.in": "",
    "1.out": "a b1",
  });
  expect(await box.json("test", "a.c", "--flags", `-I 'my lib' '-DX="a b"'`)).toMatchObject({
    status: 0,
    tests: [{ isChecked: true }],
  });
  expect(await box.run("test", "a.c", "--flags", "-I 'my")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("quote"),
  });
});
