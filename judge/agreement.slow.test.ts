/** Every command judges through one jury, so they must agree. */
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const ECHO = "print(input())";
const SAMPLE = { "problem.format": "n:1..10", "tests/1.in": "7\n", "tests/1.out": "7\n", "mine.py": ECHO };
const COMMANDS = [
  ["test"],
  ["hunt", "--cases", "40", "--no-explain"],
  ["slowest", "--time", "1"],
  ["bench", "--rounds", "1", "--shape", "random"],
];

describe.skipIf(!has("python3")).concurrent("every command", () => {
  test.each<[string, Record<string, string>, RegExp]>([
    ["a checker that accepts anything", { "checker.py": "pass" }, /accepts every answer/],
    ["a sample that breaks the format", { "tests/2.in": "99\n" }, /99, past the limit of 10/],
    ["a sample that the validator refuses", { "validator.py": "assert input() != '7'" }, /validator refuses/],
  ])("refuses %s", async (_, files, message) => {
    for (const [command, ...flags] of COMMANDS) {
      const { status, stdout, stderr } = await sandbox({ ...SAMPLE, ...files }).run(
        command,
        "mine.py",
        ...flags,
      );
      expect([command, status, stdout + stderr]).toEqual([command, 2, expect.stringMatching(message)]);
    }
  });

  test("knows a saved counterexample, and its answer", async () => {
    const box = sandbox({
      "problem.format": "n:1..1e18",
      "mine.py": "n = int(input()); print(n % 7 + (n * 3 == 2222222202222222))",
      "results/counterexamples/problem-abc123.in": "740740734074074\n",
      "results/counterexamples/problem-abc123.out": `${740740734074074 % 7}\n`,
    });
    for (const [command, ...flags] of COMMANDS.filter(([name]) => name !== "slowest"))
      expect([command, (await box.run(command, "mine.py", ...flags)).status]).toEqual([command, 1]);
  });

  test("knows the input that was too slow", async () => {
    const box = sandbox({
      "problem.format": "n:1..1e9\ntime 0.1 s",
      "mine.py": "while int(input()) > 9:\n  while 1: pass\n",
    });
    expect((await box.run("slowest", "mine.py", "--time", "1")).status).toBe(1);
    expect(readdirSync(box.path("results/counterexamples"))).toEqual([expect.stringMatching(/-slow\.in$/)]);
    expect((await box.json("test", "mine.py")).tests).toMatchObject([{ verdict: "time-limit" }]);
    expect(await box.json("hunt", "mine.py", "--shrink-time", "0.1")).toMatchObject({
      verdict: "time-limit",
      source: "saved",
    });
  });

  test("talks to the interactor", async () => {
    const box = sandbox({
      "problem.format": "n:1..10",
      "interactor.py":
        "import sys\nn = open(sys.argv[1]).read().strip()\nprint('say', n, flush=True)\nsys.exit(input() != n)",
      "mine.py": "print(input().split()[1])",
    });
    for (const [command, ...flags] of COMMANDS.slice(1))
      expect([command, (await box.run(command, "mine.py", ...flags)).status]).toEqual([command, 0]);
  });
});

describe.skipIf(!has("python3")).concurrent("slowest", () => {
  const files = {
    "problem.format": "n:1..1000\na:1..9[n]\ntime 0.1 s",
    "mine.py": "n = int(input())\nwhile n % 2 == 0 and n > 50: pass",
  };

  test("times no input that the reference skips", async () => {
    const box = sandbox({ ...files, "brute.py": "exit(0 if int(input()) % 2 else 77)" });
    expect(await box.json("slowest", "mine.py", "--time", "2")).toMatchObject({ verdict: "pass", status: 0 });
  });

  test("does not fail it on one that the reference is too slow to skip", async () => {
    const box = sandbox({
      ...files,
      "brute.py": "n = int(input())\nwhile n > 50: pass\nexit(0 if n % 2 else 77)",
    });
    expect(await box.json("slowest", "mine.py", "--time", "1")).toMatchObject({
      verdict: "unconfirmed",
      status: 2,
    });
  });
});

describe.skipIf(!has("python3")).concurrent("a report compares as the judge did", () => {
  test("under ignore case", async () => {
    const box = sandbox({
      "problem.format": "n:1..1\nignore case",
      "brute.py": "print('YES NO')",
      "mine.py": "print('yes yes')",
    });
    expect((await box.run("hunt", "mine.py")).stdout).toContain("token 2 should be NO, and is yes");
  });

  test("under a tolerance, and still finds the cause", async () => {
    const box = sandbox({
      "problem.format": "a:1..1e9 b:1..1e9\ntolerance 1e-6",
      "brute.py": "a, b = map(int, input().split()); print(0.5, a * b % 998244353)",
      "mine.py": "a, b = map(int, input().split()); print(0.50000001, a * b)",
    });
    expect(await box.json("hunt", "mine.py", "--seed", "1")).toMatchObject({
      counterexample: { difference: { index: 1 } },
      cause: { id: "modulo" },
    });
  });
});

test.skipIf(!has("python3"))("the printed command gives the same hunt again, and times nothing", async () => {
  const box = sandbox({
    "problem.format": "n:1..100\na:1..50[n]",
    "brute.py":
      "from itertools import permutations\ninput()\nprint(max(p[0] - p[-1] for p in permutations(map(int, input().split()))))",
    "mine.py":
      "n = int(input())\na = [*map(int, input().split())]\nprint(max(a) - min(a) + (n > 3 and a[0] == 17))",
  });
  const first = await box.json("hunt", "mine.py");
  const second = await box.json(...first.again.split(" ").slice(1));
  for (const field of ["cases", "counterexample", "cause", "when", "how", "suspects", "profile"])
    expect(second[field]).toEqual(first[field]);
});
