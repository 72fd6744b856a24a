import { readInput } from "../../format/io/read.js";
import { UserError } from "../../foundation/errors.js";
import type { Size } from "../../generators/cases/workloads.js";
import { problems } from "../../solvers/catalog.js";
import { readSource } from "../files/read-source.js";
import { problemNamed } from "../load-problem.js";
import { say, warn } from "../render/terminal.js";
import { drawTimeline } from "../render/timeline.js";

const FRAMES = 8;

export async function run(name: string, file: string | undefined, { at }: { at?: Size }): Promise<void> {
  const problem = await problemNamed(name);
  const drawable = Object.keys(problems).filter((other) => problems[other].timeline);
  if (!problem.timeline)
    throw new UserError(`${name} has no grid to draw. Choose from: ${drawable.join(", ")}`);
  const input = problem.adapt(readInput(problem.format, await readSource(file), warn));
  const timeline = problem.timeline(input, 0);
  if (at && (at.rows > timeline.rows || at.columns > timeline.columns)) {
    throw new UserError(
      `--at ${at.rows},${at.columns} is outside the grid, which is ${timeline.rows}×${timeline.columns}`,
    );
  }
  const centre = at && (at.rows - 1) * timeline.columns + at.columns - 1;
  say(
    drawTimeline(timeline, FRAMES, centre),
    timeline.marksFocus ? "[ ] is the cell of the first query." : "",
  );
}
