import { execSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, test } from "vitest";
import { life, problems } from "../solvers/catalog.js";
import { fluInC } from "../testing/programs.js";
import { entryOf, runOf } from "../testing/runs.js";
import { has, MAIN, sandbox } from "../testing/sandbox.js";

const COMMANDS = [
  "listen",
  "init",
  "new",
  "test",
  "hunt",
  "slowest",
  "verify",
  "strengthen",
  "pack",
  "bench",
  "check",
  "overflow",
  "solve",
  "gen",
  "show",
  "report",
  "list",
];
const SMALL = ["--range", "n=1..40", "--range", "t=1..40"];

function expectFit(text: string) {
  const lines = text.split("\n").filter((line) => !/replay|again/.test(line));
  expect(lines.filter((line) => line.length > 80 || line.includes("\u001b"))).toEqual([]);
}

test.each(COMMANDS)("%s --help has an example", async (command) => {
  const { status, stdout } = await sandbox().run(command, "--help");
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(new RegExp(`Examples?:\n  gridbench ${command}`)),
  ]);
  expectFit(stdout);
});

test.each([
  ["hnut", "Choose from: bench, check, overflow"],
  ["solve lfie", "unknown problem `lfie`. Choose from: life, infection, flu"],
  ["solve constructor", "unknown problem"],
  ["solve life --solver bit", "Choose from: naive, queue, ring, bits"],
  ["solve life absent.in", "cannot read absent.in: there is no such file"],
  ["hunt life int23", "unknown solver `int23`"],
  ["hunt life absent.cpp", "cannot read absent.cpp"],
  ["hunt life", "name a file or a solver"],
  ["hunt mine.cpp", "gridbench new gen.py"],
  ["hunt life bits --sede 1", "Choose from: --seed, --cases"],
  ["hunt life bits --cases 1.5", "Expected a whole number"],
  ["hunt life bits --time soon", "Expected a number above 0"],
  ["hunt life bits --shard 3/2", "I/N"],
  ["hunt life bits --shard 1/2", "the same --seed"],
  ["hunt life bits --seed 1 --cases 5 --shard 8/8", "no case to try"],
  ["gen /dev/zero", "past the limit of 64 KB"],
  ["bench life a.c --baseline old.json", "cannot read old.json"],
  ["hunt life bits --range q=1..2", "unknown name `q`. Choose from: n, m, t, i, j, p"],
  ["hunt life bits --range n=2000..3000", "outside 1..1000"],
  ["gen life --shape snake", "Choose from: random, one-colour"],
  ["gen life --size 5000", "past the limit of 4096"],
  ["gen flu --size 3x4", "square"],
  ["gen bad.format", "bad.format: line 1, column 6: unknown name `k`"],
  ["bench --solver fast", "unknown solver `fast`"],
  ["bench --baseline cut.json", "cut.json is damaged"],
  ["report bare.json", "bare.json is damaged, or is not a saved run: date"],
  ["report newer.json", "format 3, from a newer gridbench"],
])("`%s` exits 2 and says why", async (line, message) => {
  const box = sandbox({
    "bad.format": "n:1..k",
    "cut.json": '{"format":1,',
    "bare.json": '{"format":1}',
    "newer.json": '{"format":3}',
  });
  expect(await box.run(...line.split(" "))).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

describe("solve", () => {
  test.each([[[]], [["--solver", "naive"]]])(
    "answers standard input, and notes a heading: %j",
    async (flags) => {
      const ended = await sandbox().start(["solve", "life", ...flags], {
        stdin: `Input\r\n${life.samples[2]}`,
      }).ended;
      expect(ended).toEqual({
        status: 0,
        stdout: "1\n0\n1\n",
        stderr: expect.stringContaining("skipped `Input`"),
      });
    },
  );

  test.each(Object.values(problems))(
    "$name reads UTF-16 from a file",
    async ({ name, samples, parse, print, solvers }) => {
      const box = sandbox({ in: Buffer.from(`\ufeff${samples[0]}`, "utf16le") });
      const stdout = print(solvers.naive.solve(parse(samples[0])));
      expect(await box.run("solve", name, "in")).toEqual({ status: 0, stdout, stderr: "" });
    },
  );

  test("writes the whole of a long answer to a slow reader, and says when the disk is full", () => {
    const { folder } = sandbox({ in: `1 1 300000\n0\n${"1 1 1\n".repeat(300_000)}` });
    const shell = (rest: string) =>
      spawnSync("sh", ["-c", `"$0" "$1" solve life in ${rest}`, process.execPath, MAIN], {
        cwd: folder,
        encoding: "utf8",
      });
    expect(shell("| (sleep 0.3; wc -l)").stdout.trim()).toBe("300000");
    expect(shell("| head -1")).toMatchObject({ stdout: "0\n", stderr: "" });
    if (existsSync("/dev/full"))
      expect(shell("> /dev/full")).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("the disk is full"),
      });
  });

  test.each(["solve life in", "show life in", "hunt life bits --input in"])(
    "`%s` refuses bad input with its line",
    async (line) => {
      const ended = await sandbox({ in: "1 2 1\n0\n1 1 1" }).run(...line.split(" "));
      expect(ended).toEqual({ status: 2, stdout: "", stderr: "gridbench: line 2: 1 cell where m is 2\n" });
    },
  );

  test("refuses a file past the limit", async () => {
    const box = sandbox({ huge: "" });
    truncateSync(box.path("huge"), 2 ** 30);
    expect((await box.run("solve", "life", "huge")).stderr).toContain("past the limit of 256 MB");
  });
});

test("gen ends quietly when its reader has seen enough", () => {
  const { stdout, stderr } = spawnSync(
    "sh",
    ["-c", '"$0" "$1" gen life --size 1e3 | head -1', process.execPath, MAIN],
    { encoding: "utf8" },
  );
  expect([stdout, stderr]).toEqual(["1000 1000 100000\n", ""]);
});

test("gen keeps to --range, in a format and in a grid", async () => {
  const box = sandbox({ "problem.format": "n:1..1e5\na:1..1e9[n]" });
  const list = await box.run("gen", "--range", "n=1..4", "--range", "a=7..8");
  expect(list.stdout).toMatch(/^4\n[78] [78] [78] [78]\n$/);
  const grid = await box.run("gen", "life", "--range", "n=1..2", "--range", "m=1..30", "--range", "p=5..6");
  expect(grid.stdout).toMatch(/^2 30 6\n(?:[01]{30}\n){2}(?:\d \d+ [56]\n){6}$/);
});

test("show draws each step, marks the cell, and crops", async () => {
  const box = sandbox({ in: "1 3 1\n001\n1 3 9\n" });
  expect((await box.run("show", "life", "in")).stdout).toContain(
    " 0 0[1]    1 1[1]    0 0[0]    1 1[1]    1 1[1]".replaceAll("    ", "   "),
  );
  execSync(`"${process.execPath}" "${MAIN}" gen flu > big`, { cwd: box.folder });
  const { stdout } = await box.run("show", "flu", "big", "--at", "50,100");
  expect(stdout).toContain("rows 44..55 and columns 83..100 of 100×100");
  expectFit(stdout);
});

describe("hunt", () => {
  test("shows, saves and replays a counterexample, and tries it first next time", async () => {
    const box = sandbox();
    const { status, stdout } = await box.run("hunt", "life", "uint32", "--seed", "3");
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^✗ wrong answer on case \d+ of seed 3.*step 0.*\[[01]\].*int32-overflow/s),
    ]);
    expectFit(stdout);
    const replay = /replay +gridbench (.*)/.exec(stdout)?.[1].split(" ") ?? [];
    expect((await box.run(...replay, "--no-explain")).status).toBe(1);
    expect(readdirSync(box.path("results/counterexamples"))).toEqual([
      expect.stringMatching(/\.in$/),
      expect.stringMatching(/\.out$/),
      expect.stringMatching(/\.timings$/),
    ]);
    expect(await box.json("hunt", "life", "uint32", "--no-explain")).toMatchObject({
      cases: life.samples.length + 1,
      source: "saved",
    });
  });

  test("never overwrites a saved file, even one that was edited", async () => {
    const box = sandbox();
    const { saved } = await box.json("hunt", "life", "int32", "--seed", "1");
    box.write(saved.path, "edited");
    expect((await box.json("hunt", "life", "int32", "--seed", "1")).saved.path).not.toBe(saved.path);
    expect(readFileSync(box.path(saved.path), "utf8")).toBe("edited");
  });

  test("--no-explain gives the counterexample, and claims no probes", async () => {
    const { status, stdout } = await sandbox().run("hunt", "life", "int32", "--seed", "1", "--no-explain");
    expect([status, stdout]).toEqual([1, expect.stringContaining("2147483649")]);
    expect(stdout).not.toMatch(/cause|when/);
  });

  test("leaves the finding on the screen when it cannot be saved", async () => {
    const { status, stdout } = await sandbox({ results: "a file in the way" }).run("hunt", "life", "int32");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/2147483649.*not saved/s)]);
  });

  test("gives one counterexample for a seed, on any number of jobs", async () => {
    const hunt = (jobs: string) =>
      sandbox().json(
        "hunt",
        "life",
        "byte-distance",
        "--seed",
        "5",
        "--range",
        "n=1..2",
        "--range",
        "t=1..1",
        "--jobs",
        jobs,
        "--no-explain",
      );
    const [one, four] = [await hunt("1"), await hunt("4")];
    expect(one.cases).toBeGreaterThan(36);
    expect([four.cases, four.counterexample]).toEqual([one.cases, one.counterexample]);
  });

  test("shards share a seed's cases out", async () => {
    const shard = (part: string) =>
      sandbox().json("hunt", "life", "bits", "--seed", "1", "--cases", "2e3", "--shard", part, ...SMALL);
    const [whole, ...parts] = await Promise.all(["1/1", "1/3", "2/3", "3/3"].map(shard));
    expect(parts.map(({ cases }) => cases)).toEqual([667, 667, 666]);
    // Each takes every third turn of each strategy, and passes over the inputs that it has had already.
    const patches = parts.reduce((sum, { coverage }) => sum + coverage.shapes.patches, 0);
    expect(Math.abs(patches - whole.coverage.shapes.patches)).toBeLessThanOrEqual(parts.length);
  });

  test("a pass says what it is worth", async () => {
    const { status, stdout } = await sandbox().run(
      "hunt",
      "--verbose",
      "life",
      "bits",
      "--cases",
      "500",
      ...SMALL,
    );
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/500 cases.*seed \d+.*corner-defect.*n 1\.\.40.*2\^53.*no proof/s),
    ]);
    expectFit(stdout);
  });
});

test("check passes, and says where naive was skipped", async () => {
  const { status, stdout } = await sandbox().run("check", "infection", "--seed", "1", "--cases", "300");
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/177,474 cases.*naive was skipped on \d+ large cases/s),
  ]);
  expectFit(stdout);
});

test("overflow finds where each solver parts from bigint", async () => {
  const { solvers } = await sandbox().json("overflow");
  const [int32, uint32, float64] = solvers;
  expect(solvers.map(({ smallest }: typeof int32) => smallest.p)).toEqual([
    "2147483648",
    "4294967296",
    "9007199254740993",
  ]);
  expect([int32.uniform[30], uint32.boundary[31], float64.uniform[52]]).toEqual([0, 0, 0]);
  expect(int32.overall).toBeCloseTo(0.25, 1);
  expect(uint32.overall).toBeLessThan(0.001);
  expect(uint32.boundary[40]).toBeGreaterThan(0.1);
});

describe("bench", () => {
  test("times, marks the wrong, and saves a run that names no host and no path", async () => {
    const box = sandbox();
    const args = [
      "bench",
      "life",
      "--size",
      "500",
      "--rounds",
      "1",
      "--shape",
      "corner-defect",
      "--solver",
      "naive,bits,int32,c++ bits",
      "--markdown",
      "t.md",
    ];
    const { status, stdout } = await box.start(args, { env: { CXX: "no-such-compiler" } }).ended;
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/✓ bits.*– naive +skipped.*✗ int32.*\d+% wrong.*no C\+\+ compiler/s),
    ]);
    expectFit(stdout);
    const [file] = readdirSync(box.path("results/runs"));
    const saved = readFileSync(box.path(`results/runs/${file}`), "utf8");
    expect(saved).not.toMatch(new RegExp(`"/|"${hostname()}"`));
    expect(readFileSync(box.path("t.md"), "utf8")).toContain("| ✓ bits |");
  });

  test.skipIf(!has("g++"))("the C++ baselines are right on every shape", async () => {
    const shapes = "random,checkerboard,sparse-defects,patches,one-source,maze,random-dense";
    const run = await sandbox().json(
      "bench",
      "--size",
      "333",
      "--rounds",
      "1",
      "--shape",
      shapes,
      "--solver",
      "c++ queue,c++ bits",
    );
    const states = run.workloads.flatMap(({ entries }: ReturnType<typeof runOf>["workloads"][0]) =>
      entries.map(({ result }) => result.state),
    );
    expect([run.status, new Set(states), states.length]).toEqual([0, new Set(["timed"]), 18]);
  });

  test.each([
    [1e-6, 1, "slower"],
    [1e6, 0, "faster"],
  ])("against a baseline of %d ms, exits %i", async (ms, status, verdict) => {
    const box = sandbox();
    const real = await box.json(
      "bench",
      "life",
      "--size",
      "10",
      "--rounds",
      "1",
      "--shape",
      "random",
      "--solver",
      "bits",
    );
    const baseline = runOf(entryOf("bits", ms));
    baseline.workloads[0] = {
      ...real.workloads[0],
      entries: [entryOf("bits", ms)],
    };
    box.write("old.json", JSON.stringify(baseline));
    expect(await box.json("bench", "--baseline", "old.json", "--rounds", "2")).toMatchObject({
      status,
      comparison: { changes: [{ verdict }] },
    });
  });

  test.skipIf(!has("gcc"))("ranks right programs beside solve, and leaves out a wrong one", async () => {
    const box = sandbox({ "right.c": fluInC(), "wrong.c": fluInC().replace("m - 1", "m") });
    const { status, stdout } = await box.run(
      "bench",
      "flu",
      "right.c",
      "wrong.c",
      "--rounds",
      "1",
      "--shape",
      "random,snake",
    );
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(
        /✗ wrong\.c +failed: wrong answer \(off-by-one\).*at its worst.*of 1 s.*right\.c.*gridbench solve/s,
      ),
    ]);
    expectFit(stdout);
  });
});
