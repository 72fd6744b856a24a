/** An input's description in prose, as a list of steps. */

import { formatFormula, named } from "../formulas/formula.js";
import type { IsName } from "../formulas/parse.js";
import { type Layout, valuesIn } from "./layout.js";
import { type Step, StepReader } from "./step-reader.js";

const BRINGS_IN =
  /\b(?:contain|consist|follows?\b|^This is followed by|given|described?|represented|denoted|begins|starts|has\b|holds|there (?:is|are)|test case is|line is|lines? |first integer|following \S+ (?:\w+ )?integers|^Then\b)|^(?:in|on) (?:the )?\w+ .*lines?\b/i;
const ONLY_CONSTRAINS =
  /^(?:It(?: is|'s) (?:also )?guaranteed|Note|Please|You (?:can|may) assume|All\b|No\b|The (?:total )?(?:sum|length))/;
const MANY_TESTS = /number of (?:\w+ ){0,2}(?:tests|test ?cases|cases|sets|scenarios)|each test ?case/i;
/** A letter by itself is a name, but for the article. */
export const isLetter: IsName = (word, next) =>
  /^[A-Za-zα-ω]$/.test(word) &&
  (!/^[aAI]$/.test(word) ||
    !/^ (?!(?:and|or|is|are|of length|consist\w*|contains?|has|does|in)\b)[a-z`]{2}/.test(next));

export const bringsIn = (sentence: string): boolean =>
  BRINGS_IN.test(sentence) && !ONLY_CONSTRAINS.test(sentence);

const partsOf = (step?: Step): Layout => (step && "parts" in step ? step.parts : []);

/** `trustsBounds` takes any name that has bounds for a value, where it is first mentioned. */
export function stepsOf(sentences: string[], elsewhere: string[], trustsBounds: boolean): Step[] {
  // A longer word is a name where it stands between two bounds.
  const bounded = [
    ...[...sentences, ...elsewhere].join(" ").matchAll(/[≤<] ?([\p{L}, ]+?) ?(?=[≤<])/gu),
  ].flatMap(([, names]) => names.split(/, ?/));
  const reader = new StepReader(
    (word, next) => (word.length > 1 ? bounded.includes(word) : isLetter(word, next)),
    trustsBounds ? bounded : [],
  );
  for (const sentence of sentences.filter(bringsIn)) reader.read(sentence);
  // In "the next n lines contain p_1, …, p_n", the list is the repeat.
  const steps = reader.steps.map((step, at, all) =>
    "counts" in step && partsOf(all[at + 1])[0]?.kind === "rounds" ? { ...step, isOptional: true } : step,
  );
  const [first] = valuesIn(partsOf(steps[0]));
  if (!first) return steps;
  const tests = named(first.base);
  const isOfTests = MANY_TESTS.test(sentences.join(" "));
  if (!isOfTests)
    return steps.toSpliced(1, 0, { counts: [tests], isOfTests: true, isOptional: true, isDoubtful: true });
  const others = steps
    .slice(1)
    .filter((step) => "parts" in step || formatFormula(step.counts[0]) !== first.base);
  return [steps[0], { counts: [tests], isOfTests, isOptional: true }, ...others];
}
