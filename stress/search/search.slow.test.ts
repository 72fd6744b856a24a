import { describe, expect, test } from "vitest";
import { Components } from "../../format/rules/graph/components.js";
import { generateCase, planCase } from "../../generators/cases/sequence.js";
import { countValues } from "../../generators/edits/repairs.js";
import { defineProblem } from "../../judge/problem/define-problem.js";

import { parse } from "../../judge/programs/syntax/parse.js";
import { has, sandbox, TO_THE_LARGEST } from "../../testing/sandbox.js";
import { constantsIn } from "../constants.js";
import { hunt } from "../hunt/hunt.js";

// biome-ignore lint/suspicious/noExplicitAny: each format has its own fields
type Values = Record<string, any>;

/** Hunts a solver that is wrong just where the condition holds. */
function huntWhere(
  format: string,
  isWrong: (input: Values) => boolean,
  { samples = [] as string[], right = (_: Values): unknown => 0, ...options } = {} as Values,
) {
  const solvers = { right, wrong: (input: Values) => (isWrong(input) ? "wrong" : right(input)) };
  return hunt(defineProblem<Values>({ format, solvers, reference: "right", samples }), "wrong", {
    seed: 1,
    cases: 5000,
    shrinkSeconds: 0,
    explain: false,
    ...options,
  });
}

async function inputsOf(format: string, options: Values = {}) {
  const seen: string[] = [];
  const result = await huntWhere(format, (input) => seen.push(Object.values(input).join(" ")) < 0, options);
  return { ...result, seen };
}

describe("a small space", () => {
  test("is tried whole, with no input twice", async () => {
    const { seen, ...result } = await inputsOf("n:1..4\na:1..3[n]\nwhere a[1] != 2");
    expect(result).toMatchObject({ cases: 80, compared: 80, isExhaustive: true });
    expect([seen.length, new Set(seen).size]).toEqual([80, 80]);
  });

  test("is not called exhausted when cases ran out, a part went to another shard, or nothing was compared", async () => {
    expect(await inputsOf("n:1..100", { cases: 99 })).toMatchObject({ isExhaustive: false });
    expect(await inputsOf("n:1..100", { shard: { index: 1, count: 2 } })).toMatchObject({
      isExhaustive: false,
    });
    const alone = defineProblem({ format: "n:1..100", solvers: { mine: () => 0 } });
    expect(await hunt(alone, "mine")).toMatchObject({ cases: 100, isExhaustive: false });
  });

  test("is not every valid input where a range has narrowed it", async () => {
    expect(await inputsOf("n:1..1e9", { ranges: { n: { min: 1, max: 3 } } })).toMatchObject({
      cases: 3,
      isExhaustive: false,
      warnings: [expect.stringContaining("within --range")],
    });
  });

  test("is covered by its shards together", async () => {
    const shards = await Promise.all(
      [1, 2, 3].map((index) => inputsOf("n:1..500", { shard: { index, count: 3 } })),
    );
    expect(new Set(shards.flatMap(({ seen }) => seen)).size).toBe(500);
  });
});

describe("a seed has one sequence", () => {
  const format = "n:1..300\na:1..1e9[n]";

  test("whatever the count of cases, the time or the workers", async () => {
    const { seen } = await inputsOf(format, { cases: 2500, jobs: 1 });
    expect((await inputsOf(format, { cases: 200, jobs: 1 })).seen).toEqual(seen.slice(0, 200));
    expect((await inputsOf(format, { cases: 2500, jobs: 7, seconds: 1e4 })).seen).toEqual(seen);
  });

  test("which its shards split", async () => {
    // Here chance seldom draws one input twice.
    const format = "n:5..300\na:1..1e9[n]";
    const { seen: whole } = await inputsOf(format, { cases: 1000 });
    const parts = await Promise.all(
      [1, 2, 3].map((index) => inputsOf(format, { cases: 900, shard: { index, count: 3 } })),
    );
    const all = parts.flatMap(({ seen }) => seen);

    expect(new Set(all).size).toBeGreaterThan(0.95 * 900);
    // Each shard learns from its own answers, so the cases that are made of those differ.
    expect(all.filter((input) => whole.includes(input)).length).toBeGreaterThan(0.85 * 900);
  });

  test("and a profile stands in for every timing", async () => {
    const profile = "small:0@3+1@7,large:0@20+1@7,case:64";
    const asked: Values[] = [];
    const result = await huntWhere(format, () => false, {
      cases: 600,
      profile,
      right: (input: Values) => input.n + 0 * asked.push(input),
    });
    expect(result).toMatchObject({
      profile,
      warnings: [expect.stringContaining("manages only n up to 20 and a up to 7")],
    });
    // The target calls it too, so an input that the reference got is there twice.
    const texts = asked.map(({ a }) => a.join());
    const answered = asked.filter((_, at) => texts.indexOf(texts[at]) !== at);
    expect(Math.max(...answered.map(({ n }) => n))).toBe(20);
    expect(Math.max(...answered.flatMap(({ a }) => a))).toBe(7);
    expect(result.coverage.sizes.n.max).toBe(300);
  });
});

describe("a search aims at", () => {
  const isCaught = { verdict: "wrong-answer" };

  test("a sample's pattern, moved to an edge", async () => {
    const samples = ["6\nqqxkcdqq\n".replace("6", "8")];
    const atEnd = ({ s }: Values) => s.endsWith("xkcd");
    expect(await huntWhere('n:1..100\ns:"a-z"[n]', atEnd, { samples })).toMatchObject(isCaught);
    expect(await huntWhere('n:1..100\ns:"a-z"[n]', atEnd)).toMatchObject({ verdict: "pass" });
  });

  test("the reference's own answers", async () => {
    const right = ({ n }: Values) => (Number(n) % 2 ? 123_456_789 : 0);
    expect(await huntWhere("n:1..1e9", ({ n }) => Number(n) === 123_456_789, { right })).toMatchObject(
      isCaught,
    );
  });

  test("large values that coincide as small ones do", async () => {
    const wrapsToZero = ({ a }: Values) =>
      new Set(a).size > 2 && Math.min(...a) > 2 ** 20 && a.every((value: number) => value % 2 ** 20 === 0);
    expect(await huntWhere("n:1..1e5\na:1..1e9[n]", wrapsToZero)).toMatchObject(isCaught);
  });

  test("a value that is the sum of others", async () => {
    const isTotal = ({ x, a }: Values) =>
      x > 1e6 && a.length > 2 && new Set(a).size > 2 && x === a.reduce((p: number, q: number) => p + q);
    expect(await huntWhere("n:1..100 x:1..2e9\na:1..1e8[n]", isTotal)).toMatchObject(isCaught);
  });

  test("the neighbours of large squares", async () => {
    const isBelowSquare = ({ n }: Values) => n > 1e10 && n % 2 === 0 && Number.isInteger(Math.sqrt(n + 1));
    expect(await huntWhere("n:1..1e12", (input) => isBelowSquare({ n: Number(input.n) }))).toMatchObject(
      isCaught,
    );
  });

  test.each<[string, string, (input: Values) => boolean]>([
    [
      "values that equal their positions",
      "n:1..5000\na:1..n[n]",
      ({ a }) => a.length > 4500 && a.every((value: number, at: number) => value === at + 1),
    ],
    [
      "one value far out of order",
      "n:1..5000\np:perm[n]",
      ({ p }) => p[0] === 5000 && p[1] === 1 && p[2] === 2,
    ],
    [
      "zeros throughout",
      "n:1..5000 k:-1e14..1e14\na:-1e9..1e9[n]",
      ({ k, a }) => k === 0 && a.length === 5000 && !a.some(Boolean),
    ],
    ["the largest square of a prime", "k:2..1e12", ({ k }) => Number(k) === 999_983 ** 2],
  ])("%s", async (_, format, isWrong) => {
    expect(await huntWhere(format, isWrong, TO_THE_LARGEST)).toMatchObject(isCaught);
  });

  test("a small test after a large one, and the reverse", async () => {
    const format = "t:1..1e4\nrepeat t\n  n:1..2e4\n  a:1..9[n]\nsum n <= 2e4";
    for (const order of [(n: number[]) => n, (n: number[]) => n.toReversed()]) {
      const isUneven = ({ n }: Values) => order(n)[0] > 1e4 && order(n)[1] < 10;
      expect(await huntWhere(format, isUneven, TO_THE_LARGEST)).toMatchObject(isCaught);
    }
  });
});

test("the constants of a program are its numbers, their powers and its words, and not its comments", async () => {
  const python = await parse("python", "M = 10**9 + 7; x1 = 0x1f; print(\"Yes no\\n\", 'ab', 2e5)  # 55 'c'");
  const cpp = await parse("cpp", "#define BIG (1LL << 40)\nint limit = 1'000'003; // 66");
  expect(constantsIn([python, cpp])).toEqual({
    numbers: [10n ** 9n + 7n, 10n ** 9n, 10n, 7n, 31n, 200_000n, 2n ** 40n, 1_000_003n],
    words: ["Yes", "no", "ab"],
  });
});

test.skipIf(!has("python3"))(
  "a program's constants lead to one counterexample, whatever the jobs",
  async () => {
    const box = sandbox({
      "p.format": 'n:1..1e9\ns:"a-z"[1..50]\n',
      "mine.py": 'n = int(input())\nprint(n > 777 and n % 86413 == 0 and input().count("teh") > 0)',
      "brute.py": "print(False)",
    });
    const [one, four] = await Promise.all(
      ["1", "4"].map((jobs) =>
        box.json(
          "hunt",
          "p.format",
          "mine.py",
          "--ref",
          "brute.py",
          "--seed",
          "1",
          "--cases",
          "20000",
          "--no-explain",
          "--jobs",
          jobs,
        ),
      ),
    );
    expect(one.counterexample.input).toMatch(/^\d+\nteh\n$/);
    expect(four).toMatchObject({ cases: one.cases, counterexample: one.counterexample });
  },
);

test("a small case stays small where a length grows steeply", () => {
  const space = defineProblem({ format: "n:1..12\na:0..9[3^n]" });
  const plans = Array.from({ length: 200 }, (_, index) => planCase(space, index)).filter(
    ({ tier }) => tier === "small",
  );
  expect(Math.max(...plans.map((plan) => countValues(generateCase(space, 1, plan))))).toBe(1 + 3 ** 7);
});

test("a graph of many small cycles is tried at full size", async () => {
  const problem = defineProblem<{ n: number; edges: number[][] }>({
    format: "n:3..3000\nedges:graph[n][n]",
    solvers: { right: () => 0, wrong: ({ n, edges }) => Number(n === 3000 && hasOnlySmallParts(n, edges)) },
    reference: "right",
  });
  expect((await hunt(problem, "wrong", { seed: 1, ...TO_THE_LARGEST, shrinkSeconds: 0 })).verdict).toBe(
    "wrong-answer",
  );
});

function hasOnlySmallParts(vertices: number, edges: number[][]) {
  const components = new Components(vertices);
  return edges.filter(([u, v]) => !components.merge(u, v)).length > vertices / 5;
}

test.skipIf(!has("python3"))("a wrong answer comes before a time-out that the reference shares", async () => {
  const slow = "import time\nn = int(input())\nwhile n > 10 ** 8: pass\n";
  const box = sandbox({
    "problem.format": "n:1..1e9\ntime 0.1 s",
    "tests/1.in": "999999999",
    "brute.py": `${slow}print(n)`,
    "mine.py": `${slow}print(n + (n < 5))`,
  });
  expect(
    await box.json("hunt", "mine.py", "--seed", "1", "--shrink-time", "0.1", "--no-explain"),
  ).toMatchObject({
    verdict: "wrong-answer",
    warnings: [expect.stringContaining("also gets TLE")],
  });
});

test("a negative number beyond the reference's reach gets a warning, unless right answers have some", async () => {
  const warningsWith = async (right: (n: number) => number) => {
    const slow = ({ n }: Values) => {
      while (n > 300);
      return right(n);
    };
    const solvers = { slow, wraps: ({ n }: Values) => (n > 5000 ? -n : right(n)) };
    const problem = defineProblem<Values>({ format: "n:1..1e9", solvers, reference: "slow" });
    return (await hunt(problem, "wraps", { seed: 1, cases: 200 })).warnings.join();
  };
  expect(await warningsWith((n) => (n % 2 ? n : -1))).toContain("Look for an overflow");
  expect(await warningsWith((n) => 5 - n)).not.toContain("overflow");
});

test.each(["1..n", "0..n-1", "0..(n)-2+1"])(
  "x:%s makes n a size, though no list is that long",
  async (range) => {
    const { coverage } = await inputsOf(
      `n:2..2e5 k:1..1e9 q:1..9\nrepeat q\n  x:${range} y:1..k`,
      TO_THE_LARGEST,
    );
    expect(coverage.sizes).toEqual({ n: { min: 2, max: 2e5 }, q: { min: 1, max: 9 } });
  },
);

test("an input that ran beyond the reference is still compared when its turn comes", async () => {
  const compared = new Set<number>();
  const right = ({ n }: Values) => compared.add(n) && 0;
  const problem = defineProblem<Values>({
    format: "n:1..600",
    solvers: { right, same: () => 0 },
    reference: "right",
  });
  await hunt(problem, "same", {
    seed: 1,
    cases: 5000,
    profile: "small:0@500,large:0@500,largest:no,case:16",
  });
  expect([...compared].filter((n) => n <= 500)).toHaveLength(500);
});

test("a wrong answer says so where the clock cut a smaller input short", async () => {
  const wrong = ({ n }: Values) => {
    while (n === 1);
    return "wrong";
  };
  const problem = defineProblem<Values>({
    format: "n:1..9",
    solvers: { right: () => 0, wrong },
    reference: "right",
  });
  const { warnings } = await hunt(problem, "wrong", { input: "5\n", explain: false });
  expect(warnings).toEqual([expect.stringContaining("a replay may shrink it otherwise")]);
});

test("tests that are marked as such are packed by the hundred", async () => {
  const most = async (word: string) => {
    const counts: number[] = [];
    await huntWhere(`t:1..1000\nrepeat t ${word}\n  n:1..1e9`, ({ t }) => counts.push(t) < 0, { cases: 90 });
    return counts.filter((count) => count === 300).length;
  };
  expect([await most(""), await most("tests")]).toEqual([0, expect.toSatisfy((count) => count > 0)]);
});

test("answers are compared at the very size that a slow reference is said to manage", async () => {
  const profile = "small:0@12,large:0@50000,case:16";
  expect(await huntWhere("n:1..2e5\na:1..9[n]", ({ n }) => n === 50_000, { profile })).toMatchObject({
    verdict: "wrong-answer",
    strategy: "at capacity",
  });
});
