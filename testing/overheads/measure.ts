/** What the tool itself costs: cases a second in a hunt, and the start-up of `solve`. Each is timed beside a yardstick. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { figure, times } from "../../bench/tables/figures.js";
import type { TextTable } from "../../bench/tables/table.js";
import { printInput } from "../../format/io/print.js";
import { median, pairedRatio } from "../../foundation/statistics.js";
import { generateWorkload } from "../../generators/cases/workloads.js";
import type { Problem } from "../../judge/problem/problem.js";
import { ShellPool } from "../../judge/programs/run/shell-pool.js";
import { hunt } from "../../stress/hunt/hunt.js";

const ROUNDS = 7;
const HUNT_SECONDS = 2;
const LOOP_CASES = 300;
const SMALL = { n: { min: 1n, max: 8n }, m: { min: 1n, max: 8n }, t: { min: 1n, max: 8n } };

/** The usual stress script, on programs built the usual way. */
const SHELL_LOOP = `i=0
while [ $i -lt ${LOOP_CASES} ]; do
  i=$((i + 1)); ./gen $i >in; ./brute <in >expected; ./right <in >actual; diff expected actual || exit 1
done`;

/** `examples` holds gen.cpp, brute.cpp and right.cpp for life. `solve` is the command that answers life. */
export async function measureOverheads(
  life: Problem,
  examples: string,
  solve: string[],
): Promise<TextTable[]> {
  const shells = new ShellPool({ workers: 1 });
  const cwd = shells.newFolder();
  const seconds = async (...command: string[]): Promise<number> => {
    const run = await shells.run({ command, cwd, seconds: 120 });
    if (run.status !== 0) throw new Error(`${command[0]} failed: ${run.stderr}`);
    return run.wallSeconds;
  };
  const casesPerSecond = async (target: string, jobs?: number): Promise<number> => {
    const result = await hunt(life, target, { seed: 1, seconds: HUNT_SECONDS, ranges: SMALL, jobs });
    if (result.verdict !== "pass") throw new Error(`${target} failed its hunt`);
    return result.cases / result.seconds;
  };

  try {
    for (const name of ["gen", "brute", "right"])
      await seconds("g++", "-O2", "-o", name, join(examples, `${name}.cpp`));
    writeFileSync(
      join(cwd, "life.in"),
      printInput(life.format, generateWorkload(life, life.shapes.random, undefined, "1")),
    );
    const right = join(examples, "right.cpp");
    const hunts = await sideBySide("Small cases of life", ["method", "cases/s"], {
      "a shell loop with diff": async () => LOOP_CASES / (await seconds("sh", "-c", SHELL_LOOP)),
      "hunt, C++, one case at a time": () => casesPerSecond(right, 1),
      "hunt, C++, by default": () => casesPerSecond(right),
      "hunt, the solver queue, one case at a time": () => casesPerSecond("queue", 1),
    });
    // Node reads any extra certificates as it starts, which would flatter the ratio.
    const bare = ["env", "-u", "NODE_EXTRA_CA_CERTS"];
    const starts = await sideBySide("A whole process", ["command", "ms"], {
      "node -e 0": async () => 1000 * (await seconds(...bare, process.execPath, "-e", "0")),
      "gridbench solve life, 1000×1000": async () => 1000 * (await seconds(...bare, ...solve, "life.in")),
    });
    return [hunts, starts];
  } finally {
    shells.close();
  }
}

async function sideBySide(
  title: string,
  headings: string[],
  measures: Record<string, () => Promise<number>>,
): Promise<TextTable> {
  const methods = Object.entries(measures).map(([name, measure]) => ({
    name,
    measure,
    samples: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++)
    for (const { measure, samples } of methods) samples.push(await measure());
  const rows = methods.map(({ name, samples }, index) => ({
    cells: [name, figure(median(samples)), index ? times(pairedRatio(samples, methods[0].samples)) : "1×"],
  }));
  const caption = `Medians of ${ROUNDS} interleaved rounds. A ratio is to the first row, with its 95% interval.`;
  return { title, headings: [...headings, "ratio"], wordColumns: 1, rows, caption };
}
