/** Where it fails: the lines that failing inputs run, and that their nearest passing neighbours do not. */

import { countValues } from "../../../generators/edits/repairs.js";
import type { Evidence } from "../../../judge/findings/evidence.js";
import { isWrong } from "../../../judge/judge.js";
import type { Hunk } from "../../../judge/programs/mutations/edit.js";
import type { TracedLines } from "../../../judge/programs/runner.js";
import type { Probe } from "../../probes/probes.js";
import type { Survey } from "../../probes/survey.js";
import { hasCode } from "./unrun.js";

export interface Suspect {
  readonly file: string;
  readonly line: number;
  readonly source: string;
  /** What a small edit that mends every input tried makes of `source`, where one was found. It is empty where that is left out. */
  readonly edited: string | null;
  /** The whole of that edit, which may reach other lines too. */
  readonly diff: Hunk[];
  readonly evidence: Evidence;
}

export const MAX_SUSPECTS = 3;
const FAILING = 8;
const NEAREST = 16;
/** Others, so that a line is not blamed merely because the neighbours are all too small to reach it. */
const FARTHER = 16;
const LEAST_PASSING = 12;
/** With fewer, a line of a long program goes with the failures by chance. */
const LEAST_FAILING = 5;
const RUN_SECONDS = 2;

const timesRun = (traces: TracedLines[], line: number): number =>
  traces.filter(({ ran }) => ran.has(line)).length;

/** How many tokens the two do not share. */
function distance(a: Probe, b: Probe): number {
  const [left, right] = [a, b].map(({ input }) => input.text.split(/\s+/));
  return (
    Math.abs(a.input.text.length - b.input.text.length) / 4 +
    left.filter((token, at) => token !== right[at]).length +
    Math.max(0, right.length - left.length)
  );
}

export async function findSuspects({ probes: pool, all: probes }: Survey): Promise<Suspect[]> {
  const { failure, target } = pool.of;
  const { tracer, name } = target;
  const passes = comparable(probes).sort((a, b) => distance(failure, a) - distance(failure, b));
  if (!tracer || passes.length < LEAST_PASSING || !(await tracer.isReady())) return [];
  const trace = async (
    chosen: Probe[],
    isHopeless = (_: TracedLines[]): boolean => false,
  ): Promise<TracedLines[]> => {
    const traces: TracedLines[] = [];
    for (const { input, actual } of chosen) {
      if (isHopeless(traces)) return [];
      pool.checkTime();
      const output = await tracer.run(input.text, RUN_SECONDS);
      const lines = await tracer.take();
      // A run that went another way under tracing says nothing of this one.
      if (lines && output && (!actual || output.equals(actual))) traces.push(lines);
    }
    return traces;
  };

  await tracer.take();
  const [own] = await trace([failure]);
  if (!own) return [];
  // Mostly, the first few passes run every line that the counterexample does.
  const passing = await trace(
    [...passes.slice(0, NEAREST), ...spread(passes.slice(NEAREST), FARTHER)],
    (traces) => [...own.ran].every((line) => timesRun(traces, line) > 1),
  );
  if (passing.length < LEAST_PASSING) return [];
  const failing = [own, ...(await trace(spread(probes.slice(1).filter(isWrong), FAILING - 1)))];
  if (failing.length < LEAST_FAILING && countValues(failure.input.table) > 1) return [];
  return tellingLines(tracer.source, failing, passing).map(({ line, evidence }) => ({
    file: name,
    line,
    source: tracer.source[line - 1].trim(),
    edited: null,
    diff: [],
    evidence,
  }));
}

/** Where it always fails by one answer, the line that prints that answer is no clue. So the passes must print it too. */
function comparable(probes: Probe[]): Probe[] {
  const [wrong, passes] = [probes.filter(isWrong), probes.filter((probe) => !isWrong(probe))];
  const isSame = ({ actual }: Probe): boolean => Boolean(actual && wrong[0].actual?.equals(actual));
  const alike = wrong.every(isSame) ? passes.filter(isSame) : [];
  return alike.length >= LEAST_PASSING ? alike : passes;
}

/** Some of them, from all through the list. The first is always one. */
export function spread<Item>(items: Item[], count: number): Item[] {
  return items.length <= count
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

function tellingLines(
  source: readonly string[],
  failing: TracedLines[],
  passing: TracedLines[],
): Pick<Suspect, "line" | "evidence">[] {
  const common = [...failing[0].ran].filter(
    (line) => hasCode(source[line - 1]) && timesRun(failing, line) === failing.length,
  );
  const fewest = Math.min(...common.map((line) => timesRun(passing, line)));
  const telling = common.filter((line) => timesRun(passing, line) === fewest).sort((a, b) => a - b);
  if (telling.length > MAX_SUSPECTS || fewest > passing.length / (NEAREST + FARTHER)) return [];
  return telling.map((line) => ({
    line,
    evidence: { kind: "line", failing: failing.length, passing: passing.length, passingRan: fewest },
  }));
}
