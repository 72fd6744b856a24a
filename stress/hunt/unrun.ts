/** After a pass: the lines that no case ran, where a bug can still hide. */

import { stopAfter } from "../../foundation/control.js";
import type { Solution } from "../../judge/programs/solution.js";

export interface Unrun {
  readonly file: string;
  readonly from: number;
  readonly to: number;
}

export interface Traced {
  readonly unrun: Unrun[];
  /** How many cases were run again to find those. The rest were left when time ran out, or no line was left. */
  readonly traced: number;
}

const LARGE_BYTES = 20_000;
/** Most lines are run by these, and the rest by a few large ones, so those go first. */
const FIRST_SMALL = 200;
const FIRST_LARGE = 2;
/** The share of the search's time that this may take, or else a second. */
const TIME_SHARE = 0.1;

/** A brace by itself counts as code, since destructors run there. */
const hasCode = (line = ""): boolean => /[^\s{}();]/.test(line.replace(/\/\/.*/, ""));

export async function findUnrun(
  { tracer, name }: Solution,
  inputs: string[],
  searchSeconds: number,
): Promise<Traced> {
  if (!tracer || !(await tracer.isReady())) return { unrun: [], traced: 0 };
  const small = inputs.filter(({ length }) => length <= LARGE_BYTES);
  const large = inputs.filter(({ length }) => length > LARGE_BYTES).sort((a, b) => b.length - a.length);
  const ordered = [...small.splice(0, FIRST_SMALL), ...large.splice(0, FIRST_LARGE), ...small, ...large];
  const seconds = Math.max(1, TIME_SHARE * searchSeconds);
  const isOutOfTime = stopAfter(seconds);

  const [ran, runnable] = [new Set<number>(), new Set<number>()];
  const left = (): number[] =>
    [...runnable].filter((line) => !ran.has(line) && hasCode(tracer.source[line - 1]));
  let traced = 0;
  const isWorthMore = (): boolean => !isOutOfTime() && (traced === 0 || left().length > 0);
  for (let batch = 16; ordered.length > 0 && isWorthMore(); batch *= 4) {
    for (const text of ordered.splice(0, batch))
      if (!isOutOfTime() && (await tracer.run(text, seconds / 3))) traced++;
    const lines = await tracer.take();
    if (!lines) return { unrun: [], traced: 0 };
    for (const line of lines.ran) ran.add(line);
    for (const line of lines.runnable) runnable.add(line);
  }

  const unrun: Unrun[] = [];
  for (const line of left().sort((a, b) => a - b)) {
    const last = unrun.at(-1);
    const isJoined =
      last && ![...ran].some((other) => other > last.to && other < line && hasCode(tracer.source[other - 1]));
    if (isJoined) unrun[unrun.length - 1] = { ...last, to: line };
    else unrun.push({ file: name, from: line, to: line });
  }
  return { unrun, traced };
}
