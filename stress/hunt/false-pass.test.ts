/** Wrong programs, and broken helpers, that must not get a ✓. */

import { describe, expect, test } from "vitest";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { SUM_FORMAT } from "../../testing/programs.js";
import { has, sandbox, TO_THE_LARGEST } from "../../testing/sandbox.js";
import { hunt } from "./hunt.js";

const python = (body: string) => `import sys\ninput()\na = list(map(int, input().split()))\n${body}\n`;
const files = {
  "sum.format": SUM_FORMAT,
  "right.py": python("print(sum(a))"),
  "wrong.py": python("print(sum(x % 7 for x in a))"),
};
const run = (more: Record<string, string>, ...args: string[]) =>
  sandbox({ ...files, ...more }).run(
    "hunt",
    "sum.format",
    ...args,
    "--seed",
    "1",
    "--cases",
    "20",
    "--no-explain",
  );
const ends = (status: number, stream: string, text: RegExp) => ({
  status,
  [stream]: expect.stringMatching(text),
});

describe.skipIf(!has("python3"))("no false pass", () => {
  test("two programs that never print are refused, and an empty answer to some inputs is fine", async () => {
    const more = { "a.py": python(""), "b.py": python("pass"), "rare.py": python("if len(a) > 2: print(1)") };
    expect(await run(more, "a.py", "--ref", "b.py")).toMatchObject(
      ends(2, "stderr", /printed nothing on any input/),
    );
    expect(await run(more, "right.py", "--ref", "b.py")).toMatchObject(
      ends(2, "stderr", /printed nothing on any input/),
    );
    const rare = { ...more, "same.py": more["rare.py"], in: "1\n1\n" };
    expect((await run(rare, "same.py", "--ref", "rare.py", "--input", "in")).status).toBe(0);
  });

  test("a ✓ counts the answers that were compared, and there is none without any", async () => {
    expect((await run({}, "right.py", "--ref", "./right.py")).stderr).toContain(
      "both the solution and its own brute force",
    );
    const copied = await run({ "copy.py": files["right.py"] }, "copy.py", "--ref", "right.py");
    expect(copied).toMatchObject(ends(0, "stdout", /^– nothing found.*is a copy of the program/s));
    const compared = await run(
      { "other.py": python("print(sum(a[::-1]))") },
      "other.py",
      "--ref",
      "right.py",
    );
    expect(compared.stdout).toMatch(/^✓ nothing found in 20 cases, with 20 answers compared/);
    expect(await run({}, "wrong.py")).toMatchObject(
      ends(0, "stdout", /^– no crash in 20 cases, with no answer compared/),
    );
  });

  test("an exception in a thread is a crash", async () => {
    const threaded = { "mine.py": python("import threading\nthreading.Thread(target=lambda: a[1]).start()") };
    expect(await run(threaded, "mine.py")).toMatchObject(
      ends(1, "stdout", /ended one of its threads.*IndexError/s),
    );
  });

  test("the answer beside an input is used when nothing else gives one", async () => {
    const more = { "7.in": "2\n8 1\n", "7.out": "9\r\n" };
    expect(await run(more, "wrong.py", "--input", "7.in")).toMatchObject(ends(1, "stdout", /2 +9 +2\n +8 1/));
    expect(await run(more, "right.py", "--input", "7.in")).toMatchObject(
      ends(0, "stdout", /^✓.*1 answer compared/),
    );
  });

  const checker = (body: string) => ({
    "check.py": `import sys\nin_, got, want = (open(name).read().split() for name in sys.argv[1:])\n${body}\n`,
  });
  test.each([
    ["forgets its exit status", "print(int(got[0]) == int(want[0]))", 2, /accepts every answer/],
    ["rejects everything", "sys.exit(1)", 2, /rejects the jury's own answer/],
    ["has a typo on its failing path", "if got != want: sys.exit(WA)", 2, /NameError/],
    ["asserts", "assert got == want, 'not the sum'", 1, /not the sum/],
  ])("a checker that %s", async (_, body, status, text) => {
    const ended = await run(checker(body), "wrong.py", "--ref", "right.py", "--checker", "check.py");
    expect(ended).toMatchObject(ends(status, status === 2 ? "stderr" : "stdout", text));
  });

  test("a checker that reads the jury's answer first works with no reference", async () => {
    const testlib = checker(
      "total = sum(map(int, in_[1:]))\nsys.exit(3 if int(want[0]) != total else int(int(got[0]) != total))",
    );
    expect((await run(testlib, "wrong.py", "--checker", "check.py")).status).toBe(1);
    expect(await run(testlib, "right.py", "--checker", "check.py")).toMatchObject(
      ends(0, "stdout", /^– nothing found.*reads the jury's answer/s),
    );
  });

  test("a validator's own typo is no refusal", async () => {
    const typo = { "valid.py": python("assert max(a) < 7 or max(a) < LIMT") };
    expect(await run(typo, "wrong.py", "--ref", "right.py", "--validator", "valid.py")).toMatchObject(
      ends(2, "stderr", /LIMT/),
    );
  });

  test("--flags is refused where no compiler would get it", async () => {
    expect(await run({}, "right.py", "--flags", "-O2")).toMatchObject(
      ends(2, "stderr", /none here takes it/),
    );
  });
});

test("a reference that is slow in one name is still asked about large values of another", async () => {
  const slow = ({ k, a }: { k: number; a: number }) => {
    while (k > 1000);
    return a;
  };
  const wrong = ({ a }: { a: number }) => a % 999_999_937;
  const problem = defineProblem({ format: "k:1..1e9 a:1..1e9", solvers: { slow, wrong }, reference: "slow" });
  expect((await hunt(problem, "wrong", { seed: 1, cases: 200 })).counterexample?.input).toBe("1 999999937\n");
});

test("one slow run of the reference narrows nothing", async () => {
  let calls = 0;
  const stalls = ({ n }: { n: number }) => {
    for (calls++; calls === 3; );
    return n;
  };
  const problem = defineProblem({
    format: "n:1..999\na:1..9[n]",
    solvers: { stalls, quick: ({ n }) => n },
    reference: "stalls",
  });
  expect(await hunt(problem, "quick", { seed: 1, ...TO_THE_LARGEST })).toMatchObject({
    compared: 300,
    warnings: [],
  });
});

test("a pass within a range that init guessed says so", async () => {
  const format = "x:1..10\n# not stated: the range of x is a guess from the samples";
  const problem = defineProblem({ format, solvers: { a: () => 0, b: () => 0 }, reference: "a" });
  expect((await hunt(problem, "b")).warnings).toEqual([
    expect.stringContaining("inputs may differ, since the format says that the range of x"),
  ]);
});

test.runIf(has("python3"))(
  "Ctrl-C keeps a failure on a generator's input, before its constraints are inferred",
  async () => {
    const generator = "import sys\nprint(2)\nprint(9, int(sys.argv[1]) % 9 + 1)\n";
    const { folder } = sandbox({ ...files, "gen.py": generator });
    const controller = new AbortController();
    const result = await hunt(defineProblem({ format: SUM_FORMAT }), `${folder}/wrong.py`, {
      reference: `${folder}/right.py`,
      generator: `${folder}/gen.py`,
      signal: controller.signal,
      onProgress: ({ phase }) => phase === "hunting" && controller.abort(),
    });
    expect(result).toMatchObject({ verdict: "wrong-answer", isInterrupted: true });
  },
);

test("a saved counterexample outside the ranges that are asked for still keeps the ✓", async () => {
  const solvers = { a: ({ x }) => x, b: ({ x }) => (x === 90 ? 0 : x) };
  const problem = defineProblem({ format: "x:1..99", solvers, reference: "a" });
  const options = { ranges: { x: { min: 1, max: 9 } }, saved: [{ name: "old.in", input: "90\n" }] };
  expect(await hunt(problem, "b", options)).toMatchObject({
    verdict: "pass",
    conclusion: "inconclusive",
    warnings: expect.arrayContaining([expect.stringContaining("still fails the saved input old.in")]),
  });
});
