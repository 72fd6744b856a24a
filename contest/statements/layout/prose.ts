/** Codeforces' style, in which the input is told. Prose does not say where a repeat ends, so each way is offered in turn. */

import { isDeepStrictEqual } from "node:util";
import { named } from "../formulas/formula.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import { alternativesIn } from "./alternatives.js";
import { anonymousValue, type Layout, roundsOf, valueNamed, valuesIn } from "./layout.js";
import { DARINGS, stepsOf } from "./prose-steps.js";
import type { Step } from "./step-reader.js";

const MAX_LAYOUTS = 2000;

export function* proseLayouts(sections: Sections): Generator<Layout> {
  const { input, legend, constraints } = sections;
  const [sentences, bounds] = [sentencesOf(input), [...constraints, ...legend]];
  const readings: Step[][] = [];
  for (const daring of DARINGS) {
    const steps = stepsOf(sentences, bounds, daring);
    if (readings.some((other) => isDeepStrictEqual(other, steps))) continue;
    readings.push(steps);
    for (const variant of variantsOf(steps, sections)) yield* layoutsOf(variant);
  }
  for (const variant of readings.flatMap(withBodies)) yield* layoutsOf(variant);
}

function* layoutsOf(steps: Step[]): Generator<Layout> {
  let count = 0;
  for (const layout of nestings(steps)) {
    if (count++ === MAX_LAYOUTS) return;
    yield layout;
  }
}

function variantsOf(steps: Step[], { input, legend }: Sections): Step[][] {
  // What tells of one kind of query may look like a repeat of its own.
  const lastRepeats = new Set([
    steps.findLastIndex((step) => "counts" in step),
    steps.findLastIndex((step) => "counts" in step && !step.isDoubtful && !step.isOfTests),
  ]);
  lastRepeats.delete(-1);
  const withQueries = (lines: string[]): Step[][] =>
    [...alternativesIn(lines)].flatMap((kinds) =>
      [...lastRepeats].map((last) => [...steps.slice(0, last + 1), { parts: [kinds] }]),
    );
  const variants = [...withQueries(input), steps, ...withQueries(legend)];

  // What has no name may only be a second mention of something.
  for (const [at, step] of steps.entries())
    if ("parts" in step && valuesIn(step.parts).every(({ isAnonymous }) => isAnonymous))
      variants.push(steps.toSpliced(at, 1));
  return variants;
}

/** "The next n lines describe the roads" leaves it to the samples to show what a line has. */
function withBodies(steps: Step[]): Step[][] {
  const isEmpty = (step: Step, at: number): boolean =>
    "counts" in step && !step.isOptional && !("parts" in (steps[at + 1] ?? {}));
  if (!steps.some(isEmpty)) return [];
  const values = steps.flatMap((step) => ("parts" in step ? valuesIn(step.parts) : []));
  const value = anonymousValue(
    [..."abcd"].find((letter) => !values.some(({ base }) => base === letter)) ?? "z",
  );
  const lists = values.slice(0, 3).map(({ base }) => [roundsOf(named(base), [value], "spaces")]);
  // Nothing tells in which order the statement's names would come, so these take none of them.
  const [two, ...more] = [2, 3, 4].map((length) =>
    Array.from({ length }, (_, at) => valueNamed(named(`column${at + 1}`))),
  );
  const bodies = [[value], two, ...lists.toReversed(), ...more];
  return bodies.map((parts) =>
    steps.flatMap((step, at) =>
      isEmpty(step, at) && "counts" in step ? [step, { parts: toldIn(parts, step.sentence) }] : [step],
    ),
  );
}

const toldIn = (parts: Layout, sentence?: string): Layout =>
  parts.map((part) =>
    part.kind === "rounds" ? { ...part, body: toldIn(part.body, sentence) } : { ...part, sentence },
  );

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
  for (const count of [...step.counts, ...(step.guesses ?? [])]) {
    const rivals = step.counts.includes(count) ? [] : step.unused?.filter((other) => other !== count);
    for (const end of step.isOfTests ? ends.toReversed() : ends) {
      for (const body of nestings(rest.slice(0, end)))
        for (const after of nestings(rest.slice(end))) yield [{ ...roundsOf(count, body), rivals }, ...after];
    }
  }
  if (step.isOptional && !step.isDoubtful) yield* nestings(rest);
}
