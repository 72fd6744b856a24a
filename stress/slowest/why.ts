/** What makes the slowest input slow. One part of its shape is changed at a time, and only what cannot be changed is named. */

import { describeParts } from "../../generators/combinations/combinations.js";
import { type PartShape, partsOf } from "../../generators/combinations/parts.js";
import type { Shaped } from "../search/full-size.js";
import { search } from "../search/search.js";
import { type Candidate, type Climbing, drawsOf } from "./climb.js";

/** An input that takes this share of the time is about as slow. */
const AS_SLOW = 0.8;
/** For each part, its plain shape is tried, and so many others that are plainer than its own. */
const PLAINER = 2;

export interface Reason {
  /** The plainest input that is about as slow. */
  readonly plainest: Candidate;
  /** What it has been shown to be quicker without. It is empty where nothing has. */
  readonly why: string;
}

export async function findReason(slowest: Candidate, climbing: Climbing): Promise<Reason> {
  const { sampler, stopwatch, isOver } = climbing;
  const { format, shapes } = sampler.space;
  let plainest = slowest;
  const tryOut = async (change: Partial<Shaped>): Promise<"as slow" | "quicker" | "untested"> => {
    if (isOver.reason()) return "untested";
    const draws = drawsOf({ ...plainest, ...change }, climbing);
    const timed = (await search(draws, (draw) => stopwatch.time(draw, { isDecisive: false })))?.found;
    if (timed && timed.seconds < AS_SLOW * slowest.seconds) return "quicker";
    if (!timed || (slowest.isStopped && !timed.isStopped)) return "untested";
    plainest = timed;
    return "as slow";
  };

  const [plain] = Object.keys(shapes);
  const { shape } = slowest;
  const { values, texts, graphs, recall, alternative, summary } = shapes[shape];
  // As much of the named shape as can be said part by part.
  const patterns: unknown[] = [values, texts, graphs, recall, alternative].filter(Boolean);
  const byParts = partsOf(format).flatMap(
    (part) =>
      slowest.parts.find((own) => part.includes(own)) ??
      part.find(({ pattern }) => patterns.includes(pattern)) ??
      [],
  );
  const shapeMatters = shape !== plain && (await tryOut({ shape: plain, parts: byParts })) === "quicker";

  const matter: PartShape[] = [];
  for (const part of partsOf(format)) {
    const place = part.findIndex((own) => plainest.parts.includes(own));
    const others = plainest.parts.filter((other) => !part.includes(other));
    if (place < 1 || (await tryOut({ parts: others })) !== "quicker") continue;
    matter.push(...part);
    for (const plainer of part.slice(1, place).slice(0, PLAINER))
      if ((await tryOut({ parts: [...others, plainer] })) === "as slow") break;
  }
  const parts = describeParts(matter.filter((own) => plainest.parts.includes(own)));
  return { plainest, why: [shapeMatters && `${shape}: ${summary}`, parts].filter(Boolean).join(", with ") };
}
