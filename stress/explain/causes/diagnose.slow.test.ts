/** Causes in real programs, whose bugs are like the known ones but not the same code. */

import { describe, expect, test } from "vitest";
import { flu, life } from "../../../solvers/catalog.js";
import { fluInC, lifeInC, SUM_FORMAT, sumInC } from "../../../testing/programs.js";
import { FLAGS_TO_THE_LARGEST, has, sandbox } from "../../../testing/sandbox.js";
import { huntUpToTheCause } from "../../../testing/up-to-the-cause.js";

const hunt = (problem: string, source: string, ...flags: string[]) =>
  sandbox({ "mine.c": source, "sum.format": SUM_FORMAT }).json(
    "hunt",
    problem,
    "mine.c",
    "--seed",
    "1",
    ...(flags.includes("--cases") ? [] : ["--cases", "600"]),
    ...flags,
  );

const HARMLESS_READ = "volatile char before = g[1][n - n - 1];";

describe.skipIf(!has("gcc"))("a C program", () => {
  test.each([
    ["int32-overflow", { steps: "int" }],
    ["int32-overflow", { steps: "unsigned" }],
    ["int32-overflow", { steps: "int", before: HARMLESS_READ }],
    ["float-precision", { steps: "double", flips: "p > d && ((long long)p - d) % 2" }],
    ["small-infinity", { infinity: "2147483647" }],
    ["small-infinity", { infinity: "1000000007" }],
    ["small-infinity", { infinity: "5000" }],
    ["off-by-one", { flips: "p > d + 1 && (p - d - 1) % 2" }],
    [undefined, { flips: "p > d && (p - d) % 2 && p != 3", before: HARMLESS_READ }],
  ])("is given %s for %j", async (cause, bug) => {
    // Only a bad read gives the sanitizers something to say, and their build takes a second.
    const file = sandbox({ "mine.c": lifeInC(bug) }).path("mine.c");
    const result = await huntUpToTheCause(life, file, { cases: 600, sanitize: "before" in bug });
    expect([result.verdict, result.cause?.id], result.cause?.evidence).toEqual(["wrong-answer", cause]);
    expect(result.counterexample.size).toMatch(/^[1-3]×[1-3] with 1 query/);
  });

  test("whose answers are all right is reported for its bad read, unless the sanitizers are off", async () => {
    const source = lifeInC({ before: HARMLESS_READ });
    const reported = await hunt("life", source, "--cases", "30");
    expect(reported).toMatchObject({
      status: 1,
      verdict: "undefined-behaviour",
      cases: 30,
      cause: { id: "out-of-bounds" },
      sanitizer: [{ where: "mine.c:9" }],
    });
    expect(await hunt("life", source, "--cases", "30", "--no-sanitize", "--no-explain")).toMatchObject({
      status: 0,
      verdict: "pass",
    });
  });

  test("that is right passes, at the largest sizes too", async () => {
    expect(await hunt("flu", fluInC(), "--no-explain", ...FLAGS_TO_THE_LARGEST)).toMatchObject({
      verdict: "pass",
      coverage: { sizes: { n: { min: 1, max: 100 } } },
      warnings: [],
    });
  });

  test("with a row one byte short is caught at n = 100 alone", async () => {
    const grid = "char room[101][100]; int since[100][100];";
    const { counterexample, cause } = await hunt(
      "flu",
      fluInC({ grid }).replace("for (int r = 0; r < n; r++) {", "for (int r = n; r--;) {"),
    );
    expect(counterexample.size).toBe("100×100");
    expect(["size-limit", "out-of-bounds"]).toContain(cause.id);
  });

  test("that keeps the day in a char is caught, and not blamed on its size", async () => {
    const source = fluInC({ grid: "#define FIRST 64\nchar room[105][105], since[105][105];" });
    const { verdict, cause } = await huntUpToTheCause(flu, sandbox({ "mine.c": source }).path("mine.c"), {
      shrinkSeconds: 3,
    });
    expect([verdict, cause]).toEqual(["wrong-answer", null]);
  });

  test("that recurses without end overflows its stack", async () => {
    const source = sumInC(
      "dive(1);",
      "int dive(int d) { volatile char pad[99999]; pad[0] = d; return dive(d + 1) + pad[0]; }",
    );
    expect(await hunt("sum.format", source)).toMatchObject({
      verdict: "runtime-error",
      cause: { id: "stack-overflow" },
    });
  });
});

test.skipIf(!has("python3"))("a Python program's own error names its cause", async () => {
  const box = sandbox({ "sum.format": SUM_FORMAT, "mine.py": "input()\nprint(input().split()[1])" });
  const result = await box.json("hunt", "sum.format", "mine.py", "--seed", "1");
  expect(result).toMatchObject({
    verdict: "runtime-error",
    counterexample: { input: "1\n1\n" },
    cause: { id: "out-of-bounds" },
  });
});

test.skipIf(!has("python3"))("a stack overflow that comes and goes keeps its name", async () => {
  const source = "import random\ndef dive(): dive()\nif random.random() < 0.7: dive()\nprint(0)";
  const box = sandbox({ "p.format": "n:1..9", "mine.py": source });
  expect((await box.json("hunt", "p.format", "mine.py", "--seed", "1")).cause?.id).toBe("stack-overflow");
});
