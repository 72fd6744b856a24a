/** The plainest rule that best tells the failing probes from the passing ones: a condition, or two joined by `and` or `or`. */

import { ancestry, type Repeat } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import type { Table } from "../../../format/table.js";
import { isWrong } from "../../../judge/judge.js";
import type { Probe } from "../../probes/probes.js";
import { type Condition, conditionsOn, edgesOf, type FeatureValues } from "./conditions.js";
import { featuresOf, roundsOf, scopesOf } from "./features.js";

export interface FittedRule {
  readonly text: string;
  readonly names: string[];
  /** The rule holds of an input where it holds in some round of this. */
  readonly scope: Repeat;
  readonly isSingle: boolean;
  /** Its words are few and its numbers are usual. */
  readonly isPlain: boolean;
  /** The probes on its wrong side, and a little for its length. */
  readonly loss: number;
  holds(input: Table): boolean;
}

interface Scored extends Condition {
  readonly missed: number;
  readonly falseAlarms: number;
  readonly isSingle?: boolean;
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

const lossOf = ({ missed, falseAlarms, cost }: Scored): number =>
  LOSS_PER_MISS * missed + falseAlarms + LOSS_PER_COST * cost;

/** Some exception fits any few passes by chance. One on the same value, as for a leap year, can mean something. */
function mayPair(first: Condition, second: Condition): boolean {
  return !(first.isException || second.isException) || new Set([...first.uses, ...second.uses]).size === 1;
}

export interface Fitting {
  readonly format: Format;
  /** The first is the counterexample, of which the rule must hold. */
  readonly probes: Probe[];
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
  { format, probes, constants, allowsPairs }: Fitting,
): FittedRule | undefined {
  const examples = probes
    .filter(isWrong)
    .slice(0, EXAMPLES)
    .map(({ input }) => input.table);
  const features = featuresOf(format, scope, examples)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_FEATURES);
  const valuesIn = (input: Table, only?: readonly number[]): FeatureValues[] =>
    roundsOf(input, scope).map((round) =>
      features.map((feature, at) => (!only || only.includes(at) ? feature.valueIn(round) : undefined)),
    );
  const labelled = probes.map((probe) => ({ fails: isWrong(probe), rounds: valuesIn(probe.input.table) }));
  const scored = (condition: Condition): Scored => {
    let [missed, falseAlarms] = [0, 0];
    for (const { fails, rounds } of labelled) {
      if (rounds.some(condition.holds) === fails) continue;
      if (fails) missed++;
      else falseAlarms++;
    }
    return { ...condition, missed, falseAlarms };
  };

  const valuesWhere = (isFailing: boolean, feature: number): bigint[] =>
    labelled.flatMap(({ fails, rounds }) =>
      fails === isFailing ? rounds.flatMap((values) => values[feature] ?? []) : [],
    );
  const edges = features.map((_, feature) =>
    edgesOf(valuesWhere(true, feature), valuesWhere(false, feature)),
  );
  const conditions = examples.flatMap((input, at) =>
    valuesIn(input)
      .slice(0, 2)
      .flatMap((values) => conditionsOn(features, values, { constants, edges, isShrunk: at === 0 })),
  );
  // Inputs beside the counterexample share its values, between which some relation is sure to hold.
  const isVaried = ({ uses: [first, second], holds }: Condition): boolean => {
    if (first === second) return true;
    const failing = labelled.flatMap(({ fails, rounds }) => (fails ? rounds.filter(holds) : []));
    return new Set(failing.map((values) => `${values[first]} ${values[second]}`)).size >= LEAST_RELATED;
  };
  const singles = [...new Map(conditions.map((condition) => [condition.text, condition])).values()]
    .filter(isVaried)
    .map((condition) => ({ ...scored(condition), isSingle: true }));
  const pairs = (word: "and" | "or", isFit: (single: Scored) => boolean): Scored[] => {
    const best = singles
      .filter(isFit)
      .sort((a, b) => lossOf(a) - lossOf(b))
      .slice(0, allowsPairs ? PAIRED : 0);
    return best.flatMap((first, at) =>
      best
        .slice(at + 1)
        .filter((second) => mayPair(first, second))
        .map((second) =>
          scored({
            text: `${first.text} ${word} ${second.text}`,
            cost: first.cost + second.cost + 2,
            uses: [...first.uses, ...second.uses],
            holds:
              word === "and"
                ? (values) => first.holds(values) && second.holds(values)
                : (values) => first.holds(values) || second.holds(values),
          }),
        ),
    );
  };
  const candidates: Scored[] = [
    ...singles,
    ...pairs("and", ({ missed }) => missed <= 1),
    ...pairs("or", ({ falseAlarms }) => falseAlarms <= 1),
  ];
  const [best] = candidates
    .filter(({ holds }) => labelled[0].rounds.some(holds))
    .sort((a, b) => lossOf(a) - lossOf(b));
  if (!best) return undefined;
  return {
    text: best.text,
    names: best.uses.map((at) => features[at].name),
    scope,
    isSingle: Boolean(best.isSingle),
    isPlain: best.cost <= PLAIN_COST && !best.isArbitrary,
    loss: lossOf(best) + ancestry(scope).length / 10,
    holds: (input) => valuesIn(input, best.uses).some(best.holds),
  };
}
