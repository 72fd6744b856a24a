import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { has, ROOT, sandbox } from "../testing/sandbox.js";
import type { Run } from "./runs/run.js";
import { loadRun } from "./runs/run-file.js";

const statesOf = ({ workloads: [{ entries }] }: Run) =>
  Object.fromEntries(entries.map(({ name, result }) => [name, result.state]));
const QUICK = ["--rounds", "1", "--shape", "random"];

describe("a user's solver", () => {
  const LIFE = `import { life } from "${ROOT}/dist/index.js";\n`;
  const files = {
    "typed.ts":
      'import { viaRing } from "./ring.js";\nexport const solve = (input: object): Uint8Array => viaRing(input);',
    "ring.ts": `${LIFE}console.log("loaded");\nexport const viaRing = (input: object) => life.solvers.ring.solve(input);`,
    "wrong.mjs": "export const solve = ({ querySteps }) => new Uint8Array(querySteps.length);",
    "late.mjs": `${LIFE}export const solve = (input) => life.solvers.ring.solve(input).map((colour) => (input.rows > 50 ? 0 : colour));`,
    "spoils.mjs": `${LIFE}export function solve(input) { const answer = life.solvers.ring.solve(input); if (input.rows > 50) input.cells.fill(1); return answer; }`,
    "none.mjs": "export const other = 1;",
    "async.mjs": "export const solve = async () => 0;",
    "throws.mjs": 'export const solve = () => JSON.parse("");',
  };

  test("races ours in a process of its own, and is ranked only if it is right", async () => {
    const box = sandbox(files);
    const solvers = "bits,./typed.ts,wrong.mjs,late.mjs,spoils.mjs";
    expect(
      await box.run("bench", "life", "--size", "60", ...QUICK, "--solver", solvers, "--out", "run.json"),
    ).toMatchObject({ status: 1 });
    const run = loadRun(box.path("run.json"));
    expect(statesOf(run)).toMatchObject({
      bits: "timed",
      "typed.ts": "timed",
      "wrong.mjs": "failed",
      "late.mjs": "wrong",
      // Each call has an input of its own.
      "spoils.mjs": "timed",
    });
    expect(run.workloads[0].entries[1].result).toMatchObject({
      samples: [{ peakMegabytes: expect.any(Number) }],
    });
  });

  test.each([
    ["none.mjs", "must export a function named solve"],
    ["async.mjs", "cannot be async"],
  ])("%s is refused", async (file, message) => {
    expect(await sandbox(files).run("bench", "life", "--solver", file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test("is found again for a baseline, by its saved name", async () => {
    const box = sandbox(files);
    await box.run("bench", "life", "--size", "20", ...QUICK, "--solver", "./typed.ts", "--out", "run.json");
    const again = () => box.run("bench", "--baseline", "run.json", "--rounds", "1", "--json");
    expect(JSON.parse((await again()).stdout).comparison.changes).toContainEqual(
      expect.objectContaining({ name: "typed.ts", afterMs: expect.any(Number) }),
    );
    rmSync(box.path("typed.ts"));
    expect(await again()).toMatchObject({ status: 2, stderr: expect.stringContaining("typed.ts") });
  });

  test.each([
    ["an array that it has seen", "seen.has(input.cells)"],
    ["the same cells twice running", "input.cells.join() === last"],
  ])("is never timed on %s", async (_, isRepeated) => {
    const box = sandbox({
      "memo.mjs": `${LIFE}const seen = new WeakSet(); let last;
        export function solve(input) {
          if (input.rows === 61 && ${isRepeated}) throw new Error("repeated");
          seen.add(input.cells); last = input.cells.join();
          return life.solvers.ring.solve(input);
        }`,
    });
    await box.run("bench", "life", "--size", "61", ...QUICK, "--solver", "./memo.mjs", "--out", "run.json");
    expect(statesOf(loadRun(box.path("run.json")))).toMatchObject({ "memo.mjs": "timed" });
  });

  test("is told of a name that the format lacks, and of a size that it does not allow", async () => {
    const module = (name) => `import { defineProblem } from "gridbench";
      export default defineProblem({ format: "n:1..30\\narr:1..9[n]", solvers: { first: ({ ${name} }) => ${name}[0], same: ({ arr }) => arr[0] }, reference: "first" });`;
    const box = sandbox({ "right.problem.mjs": module("arr"), "typo.problem.mjs": module("a") });
    expect((await box.run("check", "typo.problem.mjs")).stderr).toContain("Its input has n, arr");
    const { notes } = await box.json(
      "bench",
      "right.problem.mjs",
      "--size",
      "1000",
      "--shape",
      "random",
      "--rounds",
      "1",
    );
    expect(notes).toContainEqual(expect.stringContaining("Size 1000 gave n = 30"));
  });

  test("is shown with what it threw", async () => {
    const { stdout } = await sandbox(files).run(
      "bench",
      "life",
      "--size",
      "9",
      ...QUICK,
      "--solver",
      "throws.mjs",
    );
    expect(stdout).toContain("SyntaxError");
  });

  test("can be hunted, and its counterexample replays", async () => {
    const box = sandbox(files);
    const found = await box.json("hunt", "life", "--solver", "late.mjs", "--seed", "1", "--no-explain");
    expect(found).toMatchObject({ status: 1, counterexample: { size: expect.stringMatching(/^51×1 /) } });
    expect(await box.run(...found.replay.split(" ").slice(1))).toMatchObject({ status: 1 });
    expect(await box.run("hunt", "life", "--solver", "typed.ts", "--cases", "30")).toMatchObject({
      status: 0,
    });
  });

  test("is hunted as a module with no flag too", async () => {
    const { stdout } = await sandbox(files).run("hunt", "life", "wrong.mjs", "--no-explain");
    expect(stdout).toMatch(/expected +got\n +1 1 1 +1 +0\n/);
  });
});

test.each([
  [["bits"], "bits is a solver, and not a program"],
  [["--solver", "bits", "--interactor", "judge.py"], "takes no solver"],
])("bench life %j is refused, and not ranked", async (words, message) => {
  expect(
    await sandbox({ "judge.py": "" }).run("bench", "life", ...words, "--size", "5", ...QUICK),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

describe.skipIf(!has("python3"))("programs on a format", () => {
  const mean = (end: string) =>
    `n = int(input())\nmean = sum(map(int, input().split())) / n\nprint(${end})\n`;
  const files = {
    "problem.format": "n:1..500\na:1..99[n]\ntolerance 1e-3",
    "a.py": mean("mean"),
    "b.py": mean("round(mean, 5)"),
    "late.py": mean("mean + (n > 400)"),
  };

  test("are held to the folder's reference, saved, compared with that run, and reported", async () => {
    const box = sandbox({ ...files, "brute.py": mean("mean") });
    expect(statesOf(await box.json("bench", "b.py", "late.py", ...QUICK, "--out", "run.json"))).toEqual({
      "b.py": "timed",
      "late.py": "wrong",
    });
    expect(
      (await box.json("bench", "b.py", "--baseline", "run.json", "--rounds", "1")).comparison.changes,
    ).toMatchObject([{ name: "b.py" }]);
    expect(await box.run("report", "run.json")).toMatchObject({ status: 0 });
  });

  test("are held to the folder's brute force even when it is ranked with them", async () => {
    const box = sandbox({
      "problem.format": "n:1..1000",
      "brute.py": "print(input())",
      "mine.py": "print(max(2, int(input())))",
    });
    expect(statesOf(await box.json("bench", "mine.py", "brute.py", ...QUICK))).toEqual({
      "mine.py": "failed",
      "brute.py": "timed",
    });
  });

  test("with no reference are held to the answer that most give, whichever runs first", async () => {
    const box = sandbox(files);
    expect(statesOf(await box.json("bench", "late.py", "a.py", "b.py", ...QUICK))).toEqual({
      "late.py": "failed",
      "a.py": "timed",
      "b.py": "timed",
    });
    const tied = await box.json("bench", "late.py", "a.py", ...QUICK);
    expect(statesOf(tied)).toEqual({ "late.py": "failed", "a.py": "failed" });
    expect(tied.workloads[0].entries[0].result.reason).toMatch(
      /^token 1 is `[\d.]+`, where a\.py has `[\d.]+`/,
    );
  });
});
