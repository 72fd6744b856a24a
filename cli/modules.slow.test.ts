/** A user's problem module, and a module that exports `solve`, where the built-in ones stand. */

import { symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { has, ROOT, sandbox } from "../testing/sandbox.js";

const PROBLEM = `import { defineProblem } from "gridbench";
import { total } from "./total.js";
export default defineProblem<{ a: number[] }>({
  format: "n:1..300\\na:1..9[n]",
  solvers: { plain: ({ a }) => total(a), backwards: ({ a }) => total(a.toReversed()), capped: ({ a }) => Math.min(20, total(a)) },
  reference: "plain",
  samples: ["2\\n1 2\\n"],
});`;
const FILES = {
  "sum.problem.ts": PROBLEM,
  "total.ts": "export const total = (a: number[]): number => a.reduce((x, y) => x + y);",
  "right.ts": 'import { total } from "./total";\nexport const solve = ({ a }) => total(a);',
  "one.in": "3\n1 2 4\n",
};

describe.concurrent("a problem module, with no library installed beside it", () => {
  test("is listed, generated, solved and checked", async () => {
    const box = sandbox(FILES);
    expect((await box.run("list", "sum.problem.ts")).stdout).toMatch(/^sum: .*solver {2}backwards/s);
    expect((await box.run("gen", "sum.problem.ts", "--size", "2")).stdout).toMatch(/^2\n\d \d\n$/);
    for (const flags of [[], ["--solver", "backwards"], ["--solver", "right.ts"]])
      expect((await box.run("solve", "sum.problem.ts", "one.in", ...flags)).stdout).toBe("7\n");
    expect(await box.json("check", "sum.problem.ts", "--cases", "100", "--seed", "1")).toMatchObject({
      status: 1,
      problems: [
        { rounds: [{ conclusion: "passed" }, { conclusion: "failed" }], disagreement: { solver: "capped" } },
      ],
    });
  });

  test("is timed in fresh processes, and against a baseline", async () => {
    const box = sandbox(FILES);
    const words = ["bench", "sum.problem.ts", "--solver", "plain,backwards", "--rounds", "1"];
    const [{ entries }] = (await box.json(...words, "--out", "before.json")).workloads;
    expect(entries[1].result.samples[0].peakMegabytes).toBeGreaterThan(0);
    const { changes } = (await box.json(...words, "--baseline", "before.json")).comparison;
    expect(changes.map(({ name }) => name)).toEqual(["plain", "backwards"]);
  });

  test("is loaded again under --watch, with what it imports", async () => {
    const box = sandbox({ ...FILES, "three.mjs": "export const solve = () => 3;" });
    const { child, ended } = box.start(["test", "sum.problem.ts", "three.mjs", "--watch"]);
    let said = "";
    child.stdout.on("data", (text) => {
      said += text;
    });
    await vi.waitFor(() => expect(said).toContain("✓ 1 test"), 60_000);
    box.write("total.ts", "export const total = () => 4;");
    await vi.waitFor(() => expect(said).toContain("✗ 1 of"), 60_000);
    child.kill("SIGINT");
    await ended;
  });

  test("is refused by name where it exports something else", async () => {
    expect(await sandbox({ "x.problem.mjs": "export default 1;" }).run("gen", "x.problem.mjs")).toMatchObject(
      {
        status: 2,
        stderr: expect.stringContaining("x.problem.mjs must come from defineProblem"),
      },
    );
  });
});

test.concurrent.each([
  ["an ES module", "a.mjs", "export function solve({ n }) { return n + 1; }"],
  [
    "a CommonJS program",
    "a.cjs",
    'const solve = (n) => n + 1, FD = 0;\nexports.solve = solve;\nconsole.log(solve(+require("fs").readFileSync(FD)));',
  ],
  ["CommonJS", "a.cjs", "exports.solve = ({ n }) => n + 1;"],
  [
    "a program that exports solve too",
    "a.mjs",
    'import fs from "node:fs";\nexport const solve = (n) => n + 1;\nconsole.log(solve(+fs.readFileSync(0)));',
  ],
])("%s is run as what it is", async (_, name, source) => {
  const box = sandbox({ "problem.format": "n:1..9", "tests/1.in": "1", "tests/1.out": "2", [name]: source });
  expect(await box.json("test", name)).toMatchObject({ conclusion: "passed" });
});

test("a module is the brute force of a folder", async () => {
  const box = sandbox({
    "problem.format": "n:1..9",
    "brute.ts": "export const solve = ({ n }) => n % 9;",
    "a.sh": "#!/bin/sh\ncat",
  });
  expect(await box.json("hunt", "a.sh", "--no-explain")).toMatchObject({
    counterexample: { input: "9\n", expected: "0\n" },
  });
});

test("two modules with one file name are two rows", async () => {
  const box = sandbox({
    "old/solve.mjs": 'import { life } from "gridbench"; export const solve = life.solvers.ring.solve;',
    "new/solve.mjs": "export const solve = (input) => new Uint8Array(input.querySteps.length);",
    "node_modules/.keep": "",
  });
  symlinkSync(ROOT, box.path("node_modules/gridbench"));
  const { stdout } = await box.run(
    ..."bench life old/solve.mjs new/solve.mjs --shape random --size 9 --rounds 1".split(" "),
  );
  expect(stdout).toMatch(/^✓ old\/solve.mjs.*^✗ new\/solve.mjs/ms);
});

describe.skipIf(!has("python3")).concurrent("test", () => {
  const TWICE = {
    "tests/1.in": "1\n",
    "tests/1.out": "2\n",
    "brute.py": "print(int(input()) * 2)",
    "mine.py": "print(int(input()) + 1)",
  };

  test("judges a hand-made input by the brute force, and says so where there is none", async () => {
    const { "brute.py": _, ...alone } = TWICE;
    const results = await Promise.all(
      [TWICE, alone].map((files) => sandbox({ ...files, "tests/2.in": "7\n" }).json("test", "mine.py")),
    );
    expect(results).toMatchObject([
      { status: 1, tests: [{ verdict: "pass" }, { expected: "14\n" }] },
      {
        status: 0,
        conclusion: "inconclusive",
        warnings: [expect.stringContaining("1 of the tests had no answer")],
      },
    ]);
  });

  test("names an unconfirmed input that still fails, and counts it once a replay has confirmed it", async () => {
    const box = sandbox({ ...TWICE, "problem.format": "n:1..100\n# not stated: It is lucky.\n" });
    const { saved } = await box.json("hunt", "mine.py", "--seed", "1", "--no-explain");
    expect(await box.json("test", "mine.py")).toMatchObject({
      conclusion: "inconclusive",
      warnings: [expect.stringContaining(saved.path)],
    });
    await box.run("hunt", "mine.py", "--input", saved.path, "--no-explain");
    expect(await box.json("test", "mine.py")).toMatchObject({ status: 1, conclusion: "failed" });
  });
});

test("bench marks an unconfirmed failure, and exits as a hunt does", async () => {
  const box = sandbox({
    "f.format": "n:1..9\n# not stated: n is lucky\n",
    "right.mjs": "export const solve = ({ n }) => n;",
    "wrong.mjs": "export const solve = () => 0;",
  });
  const { status, stdout } = await box.run(
    "bench",
    "f.format",
    "--solver",
    "./wrong.mjs",
    "--ref",
    "./right.mjs",
    "--shape",
    "random",
    "--rounds",
    "1",
  );
  expect([status, stdout]).toEqual([2, expect.stringMatching(/^\? wrong/m)]);
});
