/** Codeforces' style, in which the input is told. Prose does not say where a repeat ends, so each way is offered in turn. */

import { isDeepStrictEqual } from "node:util";
import { named } from "../formulas/formula.js";
import type { IsName } from "../formulas/parse.js";
import { isLetter } from "../formulas/sentence.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import { anonymousValue, type Layout, roundsOf, toldIn, valueNamed, valuesIn } from "./layout.js";
import { bringsIn } from "./mentions.js";
import { alternativesIn } from "./rows.js";
import { type Step, StepReader } from "./step-reader.js";

const MAX_LAYOUTS = 2000;
/** No English word stands among letters that commas set apart, or alone between "integers" and its meaning. */
const LISTED_NAMES =
  /(?<=integers:? )(?:(?=(?:[A-Za-z]+, ?)*[A-Za-z](?:_\S+)?(?:[,.]| —| ?\())(?:(?!the\b|and\b|where\b|each\b)[A-Za-z]+(?:_\w)?, ?)+[A-Za-z]+(?=[_.]| —| ?\()|[A-Za-z]{2,4}(?= — \p{sc=Han}))/gu;
const MANY_TESTS = /number of (?:\w+ ){0,2}(?:tests|test ?cases|cases|sets|scenarios)|each test ?case/i;

/** A wary reading takes only the names that are announced, a bold one also those with bounds, and an eager one all that it can. */
const DARINGS = ["bold", "wary", "eager"] as const;

const partsOf = (step?: Step): Layout => (step && "parts" in step ? step.parts : []);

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

function stepsOf(sentences: string[], elsewhere: string[], daring: (typeof DARINGS)[number]): Step[] {
  // A longer word is a name where it stands between two bounds, or in a list of names.
  const chains = [...sentences, ...elsewhere].join(" ").matchAll(/[≤<] ?([\p{L}, ]+?) ?(?=[≤<])/gu);
  const bounded = [...chains].flatMap(([, names]) => names.split(/, ?/));
  const listed = (sentences.join(" ").match(LISTED_NAMES) ?? []).flatMap((names) => names.split(/, ?/));
  const isEager = daring === "eager";
  const isName: IsName = (word, next) =>
    word.length > 1 ? bounded.includes(word) || listed.includes(word) : isLetter(word, next);
  const reader = new StepReader(isName, new Set(daring === "wary" ? [] : bounded), isEager);
  for (const sentence of sentences) if (bringsIn(sentence, isEager)) reader.read(sentence);
  // In "the next n lines contain p_1, …, p_n", the list is the repeat.
  const steps = reader.steps.map((step, at, all) =>
    "counts" in step && partsOf(all[at + 1])[0]?.kind === "rounds" ? { ...step, isOptional: true } : step,
  );
  const [first, ...rest] = valuesIn(partsOf(steps[0]));
  if (!first) return steps;
  const tests = named(first.base);
  const isOfTests = MANY_TESTS.test(sentences.join(" "));
  if (!isOfTests) {
    const repeats = steps.flatMap((step) => ("counts" in step ? step.counts : []));
    const lists = steps.flatMap(partsOf).flatMap((part) => (part.kind === "rounds" ? part.count : []));
    const counts = [...repeats, ...lists].map((count) => count.format());
    const unused = rest.flatMap(({ base }) => (counts.includes(base) ? [] : named(base)));
    const doubts = { isOfTests: true, isOptional: true, isDoubtful: true };
    return steps.toSpliced(1, 0, { counts: [], guesses: [tests], unused, ...doubts });
  }
  const others = steps
    .slice(1)
    .filter((step) => "parts" in step || (step.counts[0] ?? step.guesses?.[0])?.format() !== first.base);
  return [steps[0], { counts: [tests], isOfTests, isOptional: true }, ...others];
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
  const values = valuesIn(steps.flatMap(partsOf));
  const value = anonymousValue([..."abcd"].find((free) => !values.some(({ base }) => base === free)) ?? "z");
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
    for (const end of step.isOfTests ? ends.toReversed() : ends)
      for (const body of nestings(rest.slice(0, end)))
        for (const after of nestings(rest.slice(end))) yield [{ ...roundsOf(count, body), rivals }, ...after];
  }
  if (step.isOptional && !step.isDoubtful) yield* nestings(rest);
}
