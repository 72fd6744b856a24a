/** The plainest rule that best tells the failing tests from the passing ones: a condition, or two joined by `and` or `or`. */

import { ancestry, type Repeat } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { type Predicate, PredicateParser } from "../../../format/predicate.js";
import type { Scope } from "../../../format/scope.js";
import { memoized } from "../../../foundation/memoized.js";
import { isWrong } from "../../../judge/judge.js";
import type { FurtherTest } from "../../further-tests/further-tests.js";
import { type Condition, conditionsOn, edgesOf, type FeatureValues } from "./conditions.js";
import { featuresOf, scopesOf } from "./features.js";

/** It is said of an input where it holds in some test case or query. */
export interface FittedRule extends Predicate {
  readonly names: string[];
  readonly isSingle: boolean;
  /** Its words are few and its numbers are usual. */
  readonly isPlain: boolean;
  /** The further tests on its wrong side, and a little for its length. */
  readonly loss: number;
}

interface Candidate extends Condition {
  readonly predicate: Predicate;
}

interface Scored extends Candidate {
  readonly missed: number;
  readonly falseAlarms: number;
}

const MAX_FEATURES = 40;
const MAX_CONSTANTS = 6;
const EXAMPLES = 4;
const PAIRED = 24;
const LEAST_RELATED = 3;
const PLAIN_COST = 3.5;
const LOSS_PER_COST = 0.4;
/** A rule may take in some passing inputs, since a bug can go unseen by luck. It must not leave out failing ones. */
const LOSS_PER_MISS = 3;

/** A second fit tries most of the same conditions. */
const parsersOf = memoized((format: Format) =>
  memoized((scope: Repeat) => new PredicateParser(format, scope)),
);

const lossOf = ({ missed, falseAlarms, cost }: Scored): number =>
  LOSS_PER_MISS * missed + falseAlarms + LOSS_PER_COST * cost;

/** Some exception fits any few passes by chance. One on the same value, as for a leap year, can mean something. */
function mayPair(first: Condition, second: Condition): boolean {
  const hasException = [first, second].some(({ text }) => text.includes(" != "));
  return !hasException || new Set([...first.uses, ...second.uses]).size === 1;
}

export interface Fitting {
  readonly format: Format;
  /** The first is the counterexample, of which the rule must hold. */
  readonly tests: FurtherTest[];
  readonly constants: readonly bigint[];
  readonly allowsPairs: boolean;
}

export function fitRule(fitting: Fitting): FittedRule | undefined {
  const constants = fitting.constants.slice(0, MAX_CONSTANTS);
  const rules = scopesOf(fitting.format.root).flatMap(
    (scope) => fitWithin(scope, { ...fitting, constants }) ?? [],
  );
  return rules.sort((a, b) => a.loss - b.loss)[0];
}

function fitWithin(
  scope: Repeat,
  { format, tests, constants, allowsPairs }: Fitting,
): FittedRule | undefined {
  const examples = tests.filter(isWrong).slice(0, EXAMPLES);
  const features = featuresOf(
    format,
    scope,
    examples.map(({ input }) => input.table),
  )
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_FEATURES);
  const parser = parsersOf(format)(scope);
  const numbers = features.map(({ text, cases }) => (cases ? undefined : parser.number(text)));
  const valuesIn = (round: Scope): FeatureValues => numbers.map((number) => number?.(round));
  const labelled = tests.map((test) => {
    const rounds = parser.roundsOf(test.input.table);
    return { fails: isWrong(test), rounds, values: rounds.map(valuesIn) };
  });
  const failing = labelled.filter(({ fails }) => fails);
  const parsed = (condition: Condition): Candidate[] => {
    const predicate = parser.predicate(condition.text);
    return predicate ? [{ ...condition, predicate }] : [];
  };
  let leastLoss = Number.POSITIVE_INFINITY;
  /** Most candidates are soon seen to be neither the best nor half of a pair, and give nothing. */
  const scored = (candidate: Candidate, mayBePaired = false): Scored[] => {
    const score = { ...candidate, missed: 0, falseAlarms: 0 };
    for (const { fails, rounds } of labelled) {
      if (rounds.some(candidate.predicate.holdsIn) === fails) continue;
      score[fails ? "missed" : "falseAlarms"]++;
      const mayBeHalf = mayBePaired && Math.min(score.missed, score.falseAlarms) <= 1;
      if (!mayBeHalf && lossOf(score) > leastLoss) return [];
    }
    if (labelled[0].rounds.some(candidate.predicate.holdsIn)) leastLoss = Math.min(leastLoss, lossOf(score));
    return [score];
  };

  const [failingValues, passingValues] = [true, false].map((side) =>
    labelled.flatMap(({ fails, values }) => (fails === side ? values : [])),
  );
  const edges = features.map((_, at) =>
    edgesOf(
      failingValues.flatMap((values) => values[at] ?? []),
      passingValues.flatMap((values) => values[at] ?? []),
    ),
  );
  const held = failing.slice(0, EXAMPLES).flatMap(({ rounds, values }, at) =>
    rounds.slice(0, 2).flatMap((round, index) =>
      conditionsOn(features, values[index], { constants, edges, isShrunk: at === 0 })
        .flatMap(parsed)
        .filter(({ predicate }) => predicate.holdsIn(round)),
    ),
  );
  // Inputs beside the counterexample share its values, between which some relation is sure to hold.
  const isVaried = ({ uses: [first, second], predicate: { holdsIn } }: Candidate): boolean => {
    const seen = new Set<string>();
    const isEnough = (values: FeatureValues): boolean =>
      seen.add(`${values[first]} ${values[second]}`).size >= LEAST_RELATED;
    return (
      first === second ||
      failing.some(({ rounds, values }) => rounds.some((round, at) => holdsIn(round) && isEnough(values[at])))
    );
  };
  const singles = [...new Map(held.map((candidate) => [candidate.text, candidate])).values()]
    .filter(isVaried)
    .flatMap((single) => scored(single, allowsPairs));
  const pairs = (word: "and" | "or", isFit: (single: Scored) => boolean): Scored[] => {
    const best = singles
      .filter(isFit)
      .sort((a, b) => lossOf(a) - lossOf(b))
      .slice(0, allowsPairs ? PAIRED : 0);
    return best.flatMap((first, at) =>
      best
        .slice(at + 1)
        .filter((second) => mayPair(first, second))
        .flatMap((second) =>
          parsed({
            text: `${first.text} ${word} ${second.text}`,
            cost: first.cost + second.cost + 2,
            uses: [...first.uses, ...second.uses],
          }),
        )
        .flatMap((pair) => scored(pair)),
    );
  };
  const candidates: Scored[] = [
    ...singles,
    ...pairs("and", ({ missed }) => missed <= 1),
    ...pairs("or", ({ falseAlarms }) => falseAlarms <= 1),
  ];
  const [best] = candidates
    .filter(({ predicate: { holdsIn } }) => labelled[0].rounds.some(holdsIn))
    .sort((a, b) => lossOf(a) - lossOf(b));
  if (!best) return undefined;
  return {
    ...best.predicate,
    names: best.uses.map((at) => features[at].name),
    isSingle: singles.includes(best),
    isPlain: best.cost <= PLAIN_COST && !best.isArbitrary,
    loss: lossOf(best) + ancestry(scope).length / 10,
  };
}
