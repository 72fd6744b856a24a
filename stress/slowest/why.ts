/** What makes the slowest input slow. One part of its design is changed at a time, and only what cannot be changed is named. */

import type { Format } from "../../format/model.js";
import { type Combination, describeCombination } from "../../generators/combinations/combinations.js";
import { type InputPart, partsOf } from "../../generators/combinations/parts.js";
import type { Shape } from "../../generators/shapes/shape.js";
import type { Candidate, Climbing } from "./climb.js";
import { type Design, inputOf } from "./design.js";

/** An input that takes this share of the time is about as slow. */
const AS_SLOW = 0.8;
/** For each part, its plain shape is tried, and so many others that are plainer than its own. */
const PLAINER = 2;

/** For an input that a helper turns down. */
const DRAWS = 4;

export interface Reason {
  /** The plainest input that is about as slow. */
  readonly plainest: Candidate;
  /** What it has been shown to be quicker without. It is empty where nothing has. */
  readonly why: string;
}

export async function findReason(slowest: Candidate, { space, stopwatch, seed }: Climbing): Promise<Reason> {
  let plainest = slowest;
  const tryOut = async (
    change: Partial<Design>,
    draws = DRAWS,
  ): Promise<"as slow" | "quicker" | "untested"> => {
    const design = { ...plainest.design, seed: plainest.design.seed + DRAWS - draws, ...change };
    const timed = await stopwatch.time(inputOf(space, design, seed), { isConfirmed: false });
    if (!timed) return draws > 1 ? tryOut(change, draws - 1) : "untested";
    if (timed.seconds < AS_SLOW * slowest.seconds) return "quicker";
    if (slowest.isStopped && !timed.isStopped) return "untested";
    plainest = { ...timed, design };
    return "as slow";
  };

  const [plain] = Object.keys(space.shapes);
  const { shape, combination } = slowest.design;
  const byParts = new Map([...combinationFor(space.format, space.shapes[shape]), ...combination]);
  const shapeMatters =
    shape !== plain && (await tryOut({ shape: plain, combination: byParts })) === "quicker";

  const matter = new Set<InputPart>();
  for (const [part, own] of plainest.design.combination) {
    if (own === part.shapes[0]) continue;
    const others = [...plainest.design.combination].filter(([other]) => other !== part);
    if ((await tryOut({ combination: new Map(others) })) !== "quicker") continue;
    matter.add(part);
    for (const plainer of part.shapes.slice(1, part.shapes.indexOf(own)).slice(0, PLAINER))
      if ((await tryOut({ combination: new Map([...others, [part, plainer]]) })) === "as slow") break;
  }
  const parts = describeCombination(
    new Map([...plainest.design.combination].filter(([part]) => matter.has(part))),
  );
  const whole = shapeMatters ? `${shape}: ${space.shapes[shape].summary}` : "";
  return { plainest, why: [whole, parts].filter(Boolean).join(", with ") };
}

/** As much of a whole input's shape as can be said part by part. */
function combinationFor(format: Format, shape: Shape): Combination {
  return new Map(
    partsOf(format).flatMap((part) => {
      const wanted = part.of === "size" || part.of === "rules" ? undefined : shape[part.of];
      const same = wanted && part.shapes.find(({ pattern }) => pattern === wanted);
      return same ? [[part, same] as const] : [];
    }),
  );
}
