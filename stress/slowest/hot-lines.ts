/** The lines on which a solution spends its time, by sampling one more run. */

import { realpathSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { basename } from "node:path";
import type { Case } from "../../generators/case.js";
import { programOf } from "../../judge/open.js";
import { originOf } from "../../judge/problem/plain-copy.js";
import { ticksIn } from "../../judge/programs/languages/sampling/v8.js";
import { scriptOf } from "../../judge/solutions.js";
import type { Climbing } from "./climb.js";
import type { Stopwatch, Timed } from "./stopwatch.js";

/** A quicker run is mostly start-up and reading, and is no one's problem. */
const SECONDS = { least: 0.25, most: 1.5 };
const LEAST = { samples: 20, share: 0.2 };
const MOST_LINES = 2;

export interface HotLine {
  readonly file: string;
  readonly line: number;
  readonly source: string;
  /** Of the samples, with the library calls that the line makes. */
  readonly share: number;
}

/** The line of each sample, which is 0 for one that lies in no line of the file. */
interface Samples {
  readonly file: string;
  readonly text: string;
  readonly lines: number[];
}

export async function hotLinesOf(
  slowest: Pick<Timed, "input" | "seconds">,
  climbing: Climbing,
): Promise<HotLine[]> {
  const runSeconds = slowest.seconds - climbing.startUpSeconds;
  if (runSeconds < SECONDS.least) return [];
  const samples = await sampled(climbing.stopwatch, slowest.input, Math.min(SECONDS.most, runSeconds));
  if (!samples || samples.lines.length < LEAST.samples) return [];
  const { file, text, lines } = samples;
  const shareOf = (line: number): number => lines.filter((other) => other === line).length / lines.length;
  return [...new Set(lines)]
    .map((line) => ({ file, line, source: text.split("\n")[line - 1]?.trim(), share: shareOf(line) }))
    .filter(({ source, share }) => source && share >= LEAST.share)
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_LINES);
}

async function sampled(stopwatch: Stopwatch, input: Case, seconds: number): Promise<Samples | undefined> {
  const { jury, target } = stopwatch;
  const runner = programOf(target);
  if (runner === target) {
    const lines = await runner.instrumented.sampledLines(input.text, seconds);
    return lines && { file: target.name, text: runner.program.source?.text ?? "", lines };
  }
  const script = scriptOf(jury.problem, target);
  if (!script) return undefined;
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await target.run(input, { seconds });
  const { profile } = await session.post("Profiler.stop");
  session.disconnect();
  const lines = ticksIn(profile, (url, line) => {
    const origin = originOf(url, line - 1, Number.MAX_SAFE_INTEGER);
    return origin.path === realpathSync(script.path) ? origin.line : 0;
  });
  return { file: basename(script.path), text: script.text, lines };
}
