/** The benchmark suite, on a problem and on code of the user's own. */

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { entryOf, runOf } from "../testing/runs.js";
import { example, sandbox } from "../testing/sandbox.js";

const WALLS = { "walls.problem.ts": readFileSync(example("walls/walls.problem.ts"), "utf8") };
const QUICK = ["walls.problem.ts", "--rounds", "1", "--solver", "deque,layers"];
const SUM = {
  "sum.format": "n:1..1e4\na:1..9[n]\n",
  "src/zero.json": "0",
  "src/größe.ts":
    'import zero from "./zero.json";\nexport const add = (x: number, y: number): number => x + y + zero;',
  "src/mine.ts":
    'import { add } from "./größe.js";\nexport const solve = ({ a }: { a: number[] }) => a.reduce(add);',
  "other.mjs": "export const solve = ({ a }) => a.reduce((x, y) => x + y);",
};

describe.concurrent("workloads", () => {
  test("a sweep has a chart, and no other chart mixes its sizes", async () => {
    const box = sandbox(WALLS);
    const { stdout } = await box.run("bench", ...QUICK, "--shape", "gaps", "--size", "10,20", "--size", "40");
    expect(stdout).toMatch(/Growth · walls · gaps\nsolver +ms at 100 +ms at 1.6k +exponent/);
    expect(stdout).toMatch(/100 +400 +1.6k cells/);
    await box.run("report", "--charts", "charts");
    expect(readdirSync(box.path("charts"))).toContain("scaling-walls-gaps.svg");
    const throughput = readFileSync(box.path("charts/throughput-walls.svg"), "utf8");
    expect([throughput.includes("40×40"), throughput.match(/>deque</g).length]).toEqual([true, 1]);
  });

  test("a problem with no grid grows by its size, and its modules have a memory figure", async () => {
    const flags = ["--solver", "./src/mine.ts,./other.mjs", "--size", "10,100", "--rounds", "1"];
    const { workloads } = await sandbox(SUM).json("bench", "sum.format", ...flags);
    expect(workloads.map(({ scale }) => scale)).toEqual([10, 100].map((value) => ({ name: "n", value })));
    expect(workloads[0].yardstick).toBe("mine.ts");
    expect(workloads[0].entries[0].result.samples[0].peakMegabytes).toBeGreaterThan(0);
  });

  test("a format with no length grows by its values", async () => {
    const box = sandbox({
      "p.format": "a:1..1e9 b:1..1e6",
      "mine.mjs": "export const solve = ({ a }) => a;",
    });
    const { workloads } = await box.json(
      "bench",
      "p.format",
      "mine.mjs",
      "--size",
      "10,100",
      "--rounds",
      "1",
    );
    expect(workloads.map(({ scale }) => scale.value)).toEqual([10, 100]);
  });

  test("a file is timed, and is found again for a baseline", async () => {
    const box = sandbox({ ...WALLS, "in/small.in": "2 2\n.#\n##\n" });
    const run = await box.json("bench", ...QUICK, "--input", "in/small.in", "--out", "a.json");
    expect(run.workloads).toMatchObject([{ shape: "small.in", isFile: true, description: "2×2" }]);
    expect((await box.run("bench", ...QUICK, "--baseline", "a.json")).stderr).toContain(
      "Give its path with --input",
    );
    const again = await box.json("bench", ...QUICK, "--baseline", "a.json", "--input", "in/small.in");
    expect(again.comparison.changes).toHaveLength(2);
  });

  test.each([
    [["--shape", "random", "--size", "400,500"], "the same size (300×300)"],
    [["--shape", "gaps", "--size", "400"], "the shape gaps gave an invalid input at size 400"],
    [["--input", "walls.problem.ts"], "is not a valid input"],
    [["--seed", "1", "--seed", "2"], "--seed takes one value"],
    [["--threshold", "10%"], "give a --baseline too"],
    [["--threshold", "0.1"], "a percentage"],
    [["--runtime", "no-such-runtime"], "could not run a script"],
  ])("%j is refused", async (flags, message) => {
    const { status, stderr } = await sandbox(WALLS).run("bench", ...QUICK, ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("a solver that is wrong only on small inputs is not ranked", async () => {
    const source = WALLS["walls.problem.ts"].replace(
      "const width =",
      "if (m === 1) return 0;\nconst width =",
    );
    const { status, stdout } = await sandbox({ "walls.problem.ts": source }).run(
      "bench",
      ...QUICK,
      "--size",
      "9",
    );
    expect([status, stdout]).toEqual([1, expect.stringMatching(/✗ deque +failed: wrong answer/)]);
  });

  test("a hunt tries the user's own shapes", async () => {
    const box = sandbox({
      "p.problem.mjs": `import { defineProblem } from "gridbench";
        export default defineProblem({ format: "n:1..99\\na:1..1e9[n]", reference: "right",
          solvers: { right: () => 0, wrong: ({ a }) => Number(a.join().startsWith(String(Math.floor(Math.PI * 1e8)))) },
          shapes: { lucky: ({ size, random }) => size + "\\n" + Math.floor(Math.PI * 1e8) + (" " + random.between(1, 9)).repeat(size - 1) } });`,
    });
    const { verdict } = await box.json("hunt", "p.problem.mjs", "wrong", "--cases", "100", "--no-explain");
    expect(verdict).toBe("wrong-answer");
  });
});

test("each runtime has its rows, under its true name", async () => {
  const box = sandbox({
    ...WALLS,
    "as-bun.cjs": 'process.versions.bun = "1.5.0";',
    bun: `#!/bin/sh\nexec "${process.execPath}" --require "$(dirname "$0")/as-bun.cjs" "$@"`,
  });
  const runtimes = ["--runtime", process.execPath, "--runtime", "./bun"];
  const { machine, workloads } = await box.json(
    "bench",
    ...QUICK,
    "--shape",
    "gaps",
    "--size",
    "9",
    ...runtimes,
  );
  expect(machine.runtime).toBe(`node is Node ${process.versions.node}, bun is Bun 1.5.0`);
  const rows = workloads[0].entries
    .filter(({ under }) => under)
    .map(({ name, result }) => `${name}: ${result.state}`);
  expect(rows).toEqual(
    ["deque · node", "deque · bun", "layers · node", "layers · bun"].map((name) => `${name}: timed`),
  );
});

test("a CPU profile has the lines of the TypeScript source", async () => {
  const box = sandbox({
    ...SUM,
    "slow.ts": `interface Input {\n  a: number[];\n}\n\nexport let waste = 0;
function dawdle(): void { for (let i = 0; i < 1e6; i++) waste = (waste * 31 + i) | 0; }
export function solve({ a }: Input): number { dawdle(); return a.reduce((x, y) => x + y); }`,
  });
  const flags = ["--solver", "./slow.ts", "--ref", "other.mjs", "--rounds", "1", "--size", "9", "--cpu-prof"];
  const [{ functions, cpuprofile }] = (await box.json("bench", "sum.format", ...flags)).profiles;
  expect(functions[0]).toMatchObject({
    name: "dawdle",
    place: { path: expect.stringMatching(/slow\.ts$/), line: 6 },
  });
  expect(JSON.parse(readFileSync(box.path(cpuprofile), "utf8")).samples.length).toBeGreaterThan(0);
});

describe.concurrent("the gate", () => {
  const saved = (ms, options) => JSON.stringify(runOf(entryOf("bits", ms, options)));
  const files = { "a.json": saved(10), "slower.json": saved(11.5), "few.json": saved(10, { rounds: 1 }) };

  test.each([
    ["slower.json", ["--threshold", "10%"], 1],
    ["slower.json", ["--threshold", "30%"], 0],
    ["few.json", ["--threshold", "10%"], 2],
    ["few.json", [], 0],
  ])("%s with %j exits %i", async (file, flags, status) => {
    expect((await sandbox(files).run("report", file, "--baseline", "a.json", ...flags)).status).toBe(status);
  });

  test("draws the changes", async () => {
    const box = sandbox(files);
    await box.run("report", "slower.json", "--baseline", "a.json", "--charts", "charts");
    expect(readFileSync(box.path("charts/changes.svg"), "utf8")).toContain("1.15×");
  });

  test("its advice for a module in another folder works", async () => {
    const solve = 'import { life } from "gridbench"; export const solve = life.solvers.ring.solve;';
    const box = sandbox({ "src/mine.mjs": solve });
    const flags = ["--rounds", "1", "--solver", "src/mine.mjs"];
    await box.run("bench", "life", ...flags, "--shape", "random", "--size", "9", "--out", "a.json");
    const { comparison } = await box.json("bench", "--baseline", "a.json", ...flags);
    expect(comparison.changes.map(({ name }) => name)).toEqual(["mine.mjs"]);
  });
});
