/** When it fails: a rule is fitted to the further tests so far, and believed only if fresh inputs on both sides agree. */

import { countValues } from "../../../generators/edits/repairs.js";
import type { Evidence } from "../../../judge/findings/evidence.js";
import { isWrong } from "../../../judge/judge.js";
import { type FurtherTest, shareOf } from "../../further-tests/further-tests.js";
import type { Survey } from "../../further-tests/survey.js";
import { countWithin } from "../../profile/profile.js";
import { type FittedRule, fitRule } from "./fit-rule.js";

export interface When {
  /** In the `where` notation. Absent where the program is wrong on nearly everything. */
  readonly rule?: Pick<FittedRule, "text" | "names">;
  readonly evidence: Evidence;
}

const NEARLY_ALL = 0.9;
const MOST = 2 / 3;

const LEAST_FRESH = 20;
const EACH_SIDE = 30;
const LEAST_EACH_SIDE = 8;
/** With fewer, a rule may only describe the counterexample. */
const LEAST_EXACT = 3;
const DRAWS = 600;
const SIDE_SECONDS = 3;

const wrongShare = (tests: FurtherTest[]): number => tests.filter(isWrong).length / tests.length;

export async function findWhen(survey: Survey): Promise<When | undefined> {
  const { all: tests, apart } = survey;
  const { format, constants } = survey.tests.of;
  // A small space, or a slow program, leaves too few of those.
  const fresh = apart.length >= LEAST_FRESH ? apart : tests.slice(1);
  if (
    fresh.length >= Math.max(LEAST_EXACT, survey.enough(LEAST_FRESH)) &&
    [fresh, apart].every((tried) => tried.length === 0 || wrongShare(tried) >= NEARLY_ALL)
  )
    return { evidence: { kind: "nearly-everything", ...shareOf(fresh) } };

  // Among hundreds of pairs one fits by chance, so one condition goes first. The second fit has the inputs that refuted it too.
  for (const allowsPairs of [false, true]) {
    const rule = fitRule({ format, tests, constants: constants.numbers, allowsPairs });
    const when = rule && separates(rule, sidesOf(rule, tests)) && (await tested(rule, survey));
    if (when) return when;
  }
  return undefined;
}

function sidesOf(rule: FittedRule, tests: FurtherTest[]): FurtherTest[][] {
  return [true, false].map((side) =>
    tests.filter(({ input }) => rule.holdsInSomeRound(input.table) === side),
  );
}

/** Runs fresh inputs on both sides of the rule. */
async function tested(rule: FittedRule, survey: Survey): Promise<When | undefined> {
  const { all: tests } = survey;
  const { failure, cost } = survey.tests.of;
  const count = countWithin(SIDE_SECONDS, cost, EACH_SIDE);
  const tryFresh = (side: boolean): Promise<FurtherTest[]> =>
    survey.extend(count, DRAWS, ({ table }) => rule.holdsInSomeRound(table) === side);
  const fresh = [await tryFresh(true), await tryFresh(false)];
  const all = sidesOf(rule, tests);
  const shownBy = (sides: FurtherTest[][]): When => {
    const [inside, outside] = sides.map(shareOf);
    const isOfRounds = Boolean(rule.owner.parent);
    return { rule, evidence: { kind: "rule", inside, outside, isFresh: sides === fresh, isOfRounds } };
  };
  if (fresh.every(({ length }) => length >= LEAST_EACH_SIDE))
    return separates(rule, fresh) && separates(rule, all) ? shownBy(fresh) : undefined;
  const isSurveyed = tests.length >= Math.max(LEAST_EXACT, survey.enough(LEAST_FRESH));
  const isOneValue = countValues(failure.input.table) === 1;
  return isSurveyed && fitsFewInputs(rule, all, isOneValue) ? shownBy(all) : undefined;
}

/** A side may have few inputs in all, as `n == 1` has. The fewer there are, the better and plainer the rule must be. */
function fitsFewInputs(rule: FittedRule, [inside, outside]: FurtherTest[][], isOneValue: boolean): boolean {
  const fewest = Math.min(inside.length, outside.length);
  const isExact = wrongShare(inside) === 1 && wrongShare(outside) === 0;
  if (!rule.isSingle) return isExact && isOneValue && fewest >= LEAST_EACH_SIDE;
  if (isExact) return isOneValue || inside.length >= LEAST_EXACT;
  return fewest >= EACH_SIDE && separates(rule, [inside, outside]);
}

/** Most inputs inside it fail, and one failure outside refutes it. A loose fit of an elaborate rule is mostly a coincidence. */
function separates({ isPlain }: FittedRule, [inside, outside]: FurtherTest[][]): boolean {
  return wrongShare(inside) >= (isPlain ? MOST : NEARLY_ALL) && outside.length > 0 && !outside.some(isWrong);
}
