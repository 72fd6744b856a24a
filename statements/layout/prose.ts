/** Codeforces' style, in which the input is told. Prose does not say where a repeat ends, so each way is offered in turn. */

import { type Sections, sentencesOf } from "../text/sections.js";
import { alternativesIn } from "./alternatives.js";
import { type Layout, roundsOf, valuesIn } from "./layout.js";
import { stepsOf } from "./prose-steps.js";
import type { Step } from "./step-reader.js";

const MAX_LAYOUTS = 2000;

export function* proseLayouts({ input, legend, constraints }: Sections): Generator<Layout> {
  const steps = stepsOf(sentencesOf(input), [...constraints, ...legend]);
  const lastRepeat = steps.findLastIndex((step) => "counts" in step);
  const withQueries = (lines: string[]): Step[][] =>
    lastRepeat < 0
      ? []
      : [...alternativesIn(lines)].map((kinds) => [...steps.slice(0, lastRepeat + 1), { parts: [kinds] }]);
  const variants = [...withQueries(input), steps, ...withQueries(legend)];

  // What has no name may only be a second mention of something.
  for (const [at, step] of steps.entries())
    if ("parts" in step && valuesIn(step.parts).every(({ isAnonymous }) => isAnonymous))
      variants.push(steps.toSpliced(at, 1));
  for (const variant of variants) {
    let count = 0;
    for (const layout of nestings(variant)) {
      if (count++ === MAX_LAYOUTS) break;
      yield layout;
    }
  }
}

function* nestings([step, ...rest]: Step[]): Generator<Layout> {
  if (!step) return yield [];
  if ("parts" in step) {
    const line = step.parts.map((part, at) =>
      part.kind === "value" && at === step.parts.length - 1 ? { ...part, isLast: true } : part,
    );
    for (const layout of nestings(rest)) yield [...line, ...layout];
    return;
  }
  const ends = rest.flatMap((other, at) => ("parts" in other ? at + 1 : []));
  if (step.isDoubtful) yield* nestings(rest);
  for (const count of step.counts) {
    for (const end of step.isOfTests ? ends.toReversed() : ends) {
      for (const body of nestings(rest.slice(0, end)))
        for (const after of nestings(rest.slice(end))) yield [roundsOf(count, body), ...after];
    }
  }
  if (step.isOptional && !step.isDoubtful) yield* nestings(rest);
}
