/** Chains such as `1 ≤ l, r ≤ n`, as relations between pairs. */

import { type Formula, isGeneric, Name } from "../formulas/formula.js";
import { pattern } from "../formulas/sentence.js";
import { type Block, fieldsNamed } from "../layout/fit.js";
import type { Claimed } from "./claim.js";
import type { ScopedSentence } from "./phrase.js";

export const CHAIN = pattern("FORMULA(?:(?: ?(?:[≤<≥>=≠]|,) ?| and )FORMULA)*");

interface Chain {
  readonly groups: Formula[][];
  readonly signs: string[];
}

/** A comma may join two names, as in `1 ≤ a, b ≤ n`, or two chains, as in `1 ≤ a ≤ n, b ≤ m`. */
export function chainsIn(text: string, sentence: ScopedSentence): Chain[] {
  const { fields } = sentence;
  const parts = text.split(/([≤<≥>=≠])/);
  const groups = parts.filter((_, at) => at % 2 === 0).map((part) => sentence.formulasIn(part));
  const signs = parts.filter((_, at) => at % 2 === 1);
  const isConstant = (formula: Formula): boolean => formula.names.length === 0;
  const placeOf = (formula?: Formula): number =>
    formula instanceof Name ? fields.indexOf(fieldsNamed(fields, formula)[0]) : -1;
  const depthOf = (formula: Formula): number => fields[placeOf(formula)]?.path.length ?? 0;
  const chains: Chain[] = [{ groups: [groups[0]], signs: [] }];
  for (const [at, sign] of signs.entries()) {
    const [chain, group, next] = [chains[chains.length - 1], groups[at + 1], signs[at + 1]];
    const isOneWay = [/^[≤<]+$/, /^[≥>]+$/].some((way) => way.test(sign + next));
    const isWhole =
      chain.signs.length > 0 &&
      isConstant(chain.groups[0][0]) &&
      !isConstant(groups[at + 2]?.[0] ?? group[0]) &&
      group.some((formula) => formula.kind === "call");
    // In `l ≤ a, b ≤ r` the ends come first in the input, and in `a < c, b < d` they do not.
    const isPairwise = placeOf(chain.groups[0][0]) >= 0 && placeOf(groups[at + 2]?.[0]) > placeOf(group[0]);
    // In `m ≤ n, ∑n ≤ 99`, a total starts a chain of its own. So does a value of a later round.
    const startsAnew =
      chain.signs.length > 0 &&
      group[0]?.kind === "name" &&
      (group.at(-1)?.kind === "call" || depthOf(group[0]) < depthOf(group[group.length - 1]));
    const spellings = chain.groups.flat().map((formula) => formula.format());
    const isNamedAgain = group.some((formula) => spellings.includes(formula.format()));
    const isTwoChains =
      !isOneWay || isWhole || startsAnew || isNamedAgain || isPairwise || group.some(isConstant);
    const splits = group.length > 1 && (next ? isTwoChains : isConstant(group[0]));
    chain.signs.push(sign);
    chain.groups.push(splits ? group.slice(0, 1) : group);
    if (splits && next) chains.push({ groups: [group.slice(1)], signs: [] });
  }
  return chains.filter((chain) => chain.signs.length > 0);
}

/** `1 ≤ i < j ≤ N` says only which rounds a sentence is about. */
export function isAboutRounds({ groups }: Chain, sentence: ScopedSentence): boolean {
  const formulas = groups.flat();
  const names = formulas.flatMap((formula) => formula.names);
  const subscripts = names
    .flatMap(({ indices }) => indices.flatMap((index) => index.names))
    .map(({ base }) => base);
  const hasCounter = groups.map((group) => group.some(({ names }) => names.some(sentence.isCounter)));
  // In `1 ≤ l ≤ r ≤ k`, the k is some value of the story's.
  if (hasCounter.some((has, at) => !has && hasCounter[at + 1] === false)) return false;
  return formulas.some((formula) => sentence.isCounter(formula) && !subscripts.includes(formula.text));
}

/** `2 ≤ i ≤ N` leaves out a round, unless the list starts there or the sentence speaks of neighbours. */
export function coversAllRounds({ groups, signs }: Chain, sentence: ScopedSentence): boolean {
  const names = sentence.namesIn(sentence.text);
  const blocks = sentence.named(sentence.text).flatMap(({ path }) => path);
  // A k of up to a billion is a value, and counts no rounds.
  if (groups.flat().some((formula) => (formula.constant ?? 0) > 1e6)) return false;
  if (blocks.length === 0) return true;
  const slack = Number(names.some(({ indices }) => indices.some(({ kind }) => kind === "call")));
  const [[low], [high]] = [groups[0], groups[groups.length - 1]];
  const [isLowStrict, isHighStrict] = [signs[0], signs.at(-1)].map((sign) => Number(sign === "<"));
  const start = isGeneric(low) ? 1 : (low.constant ?? Number.NaN) + isLowStrict;
  const spelling = (formula: Formula): string => formula.format(({ base }) => base.toLowerCase());
  const isEnd = (formula: Formula): boolean => spelling(formula.plus(isHighStrict)) === spelling(high);
  const covers = ({ count, first }: Block): boolean =>
    start <= first + slack &&
    (isGeneric(high) ||
      high.is("abs") ||
      [first, first - slack, Math.min(first, start)].some((from) => isEnd(count.plus(from - 1))));
  return signs.every((sign) => "≤<".includes(sign)) && blocks.some(covers);
}

/** Gives nothing if a name is unknown. */
export function claimsOfChain({ groups, signs }: Chain, sentence: ScopedSentence): Claimed {
  // A step further is worth stating only as a bound on a name.
  const isName = (formula: Formula): boolean =>
    (formula.is("abs") ? formula.operands[0] : formula) instanceof Name;
  const claimsOfPair = (left: Formula, between: string[], right: Formula): Claimed => {
    if (between.length === 1) return sentence.related(left, between[0], right);
    const sign = transitive(between);
    const claims = sign && [left, right].some(isName) ? sentence.related(left, sign, right) : [];
    return claims.map((claim) => (claim?.kind === "relation" ? { ...claim, isImplied: true } : claim));
  };
  return groups.flatMap((group, from) =>
    groups.slice(from + 1).flatMap((others, steps) => {
      const between = signs.slice(from, from + steps + 1);
      return group.flatMap((left) => others.flatMap((right) => claimsOfPair(left, between, right)));
    }),
  );
}

/** The strictest of some signs that all point one way. */
function transitive(signs: string[]): string | undefined {
  const all = signs.join("");
  return /^(?:[≤<=]+|[≥>=]+)$/.test(all) ? [..."<>≤≥="].find((sign) => all.includes(sign)) : undefined;
}
