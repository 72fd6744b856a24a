import type { Overflow } from "../../bench/runs/run.js";
import { studyOverflow } from "../../bench/studies/overflow.js";
import { overflowTables } from "../../bench/tables/summary.js";
import { life } from "../../solvers/catalog.js";
import { paint } from "../render/colours.js";
import { withProgress } from "../render/progress.js";
import { drawTable } from "../render/table.js";
import { say, sayJson } from "../render/terminal.js";
import { wrap } from "../render/text.js";

const BLOCKS = " ▁▂▃▄▅▆▇█";
const STEPS = BLOCKS.length - 1;
const HEIGHT = 2;
const TOP_SHARE = 0.5;
const MARGIN = 14;
const TICKS = [1, 8, 16, 24, 32, 40, 48, 54, 60];

export async function run({ seed = 1, json }: { seed?: number; json?: boolean }): Promise<void> {
  const study = await withProgress((onProgress) => studyOverflow(life, { seed, onProgress }));
  if (json) return sayJson(study);
  say(
    drawChart(study, "uniform", "p uniform"),
    drawChart(study, "boundary", "p just past a power of two or a multiple of 2^32"),
    ...overflowTables(study).map(drawTable),
    wrap(
      `Against the bigint solver, on 1000×1000 grids (${study.grids.join(" and ")}), with seed ${seed}. Wrapping keeps the parity of p, so int32 is wrong only when p turns negative, and then only half the time.`,
    ),
  );
}

function drawChart({ solvers }: Overflow, kind: "uniform" | "boundary", title: string): string {
  const rows = solvers.flatMap((solver) =>
    Array.from({ length: HEIGHT }, (_, row) => {
      const floor = (HEIGHT - 1 - row) * STEPS;
      const bars = solver[kind].map((share) => {
        // Any wrong answer at all gets a sliver.
        const steps = Math.max(Math.sign(share), Math.round((share / TOP_SHARE) * HEIGHT * STEPS));
        return steps === 0 && floor === 0
          ? paint.dim("·")
          : paint.red(BLOCKS[Math.min(STEPS, Math.max(0, steps - floor))]);
      });
      const label = row === 0 ? `${100 * TOP_SHARE}% ` : solver.name.padEnd(MARGIN);
      return (label.padStart(MARGIN) + bars.join("")).trimEnd();
    }),
  );
  const axis = TICKS.reduce((line, tick) => line.padEnd(MARGIN + tick - 1) + tick, "bits of p");
  return [paint.bold(`Wrong answers, for ${title}`), ...rows, paint.dim(axis)].join("\n");
}
