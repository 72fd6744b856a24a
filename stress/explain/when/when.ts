/** When it fails: a rule is fitted to the probes so far, and believed only if fresh inputs on both sides agree. */

import { countValues } from "../../../generators/edits/repairs.js";
import { isWrong, type Probe, unlessOutOfTime } from "../../causes/prober.js";
import type { Survey } from "../survey.js";
import { type FittedRule, fitRule } from "./fit-rule.js";

export interface When {
  /** In the `where` notation. Null where the program is wrong on nearly everything. */
  readonly rule: string | null;
  readonly evidence: string;
}

const NEARLY_ALL = 0.9;
const MOST = 2 / 3;
const NEARLY_NONE = 0.04;
const LEAST_FRESH = 20;
const EACH_SIDE = 30;
const LEAST_EACH_SIDE = 8;
/** With fewer, a rule may only describe the counterexample. */
const LEAST_EXACT = 3;
const DRAWS = 600;
/** A rule that fresh inputs refute is fitted again, with those inputs too. */
const FITS = 2;

const wrongShare = (probes: Probe[]): number => probes.filter(isWrong).length / probes.length;
const tally = (probes: Probe[]): string => `${probes.filter(isWrong).length} of ${probes.length}`;

export async function findWhen(survey: Survey, constants: readonly bigint[]): Promise<When | undefined> {
  const { probes, prober } = survey;
  const apart = probes.filter(({ isNeighbour }) => !isNeighbour);
  // A small space, or a slow program, leaves too few of those.
  const fresh = apart.length >= LEAST_FRESH ? apart : probes.slice(1);
  if (
    fresh.length >= Math.max(LEAST_EXACT, survey.enough(LEAST_FRESH)) &&
    [fresh, apart].every((tried) => tried.length === 0 || wrongShare(tried) >= NEARLY_ALL)
  )
    return { rule: null, evidence: `it is wrong on nearly everything: ${tally(fresh)} fresh small inputs` };

  const fit = (allowsPairs: boolean): FittedRule | undefined => {
    const rule = fitRule({ format: prober.format, probes, constants, allowsPairs });
    return rule && separates(sidesOf(rule, probes)) ? rule : undefined;
  };
  for (let turn = 0; turn < FITS; turn++) {
    const rule = fit(true);
    if (!rule) return undefined;
    const when = await confirm(rule, survey);
    if (!when) continue;
    // Among hundreds of pairs, one fits by chance. A failure outside it shows that, and one condition may do as well.
    const plainer = !rule.isSingle && sidesOf(rule, probes)[1].some(isWrong) && fit(false);
    return (plainer && (await unlessOutOfTime(() => confirm(plainer, survey)))) || when;
  }
  return undefined;
}

function sidesOf(rule: FittedRule, probes: Probe[]): Probe[][] {
  return [true, false].map((side) => probes.filter(({ input }) => rule.holds(input.table) === side));
}

/** Runs fresh inputs on both sides of the rule. */
async function confirm(rule: FittedRule, survey: Survey): Promise<When | undefined> {
  const { probes, prober } = survey;
  const tested: Probe[] = [];
  for (const side of [true, false])
    tested.push(
      ...(await survey.run(await survey.draw(EACH_SIDE, DRAWS, ({ table }) => rule.holds(table) === side))),
    );

  const [inside, outside] = sidesOf(rule, tested);
  const [allInside, allOutside] = sidesOf(rule, probes);
  const where = rule.scope.parent ? "where it holds in some round" : "where it holds";
  const isEnough = Math.min(inside.length, outside.length) >= LEAST_EACH_SIDE;
  if (isEnough && separates([inside, outside]) && separates([allInside, allOutside]))
    return {
      rule: rule.text,
      evidence: `wrong on ${tally(inside)} fresh small inputs ${where}, and on ${tally(outside)} others`,
    };
  const isSurveyed = probes.length >= Math.max(LEAST_EXACT, survey.enough(LEAST_FRESH));
  const isOneValue = countValues(prober.failure.input.table) === 1;
  if (!isEnough && isSurveyed && fitsFewInputs(rule, [allInside, allOutside], isOneValue))
    return {
      rule: rule.text,
      evidence: `wrong on ${tally(allInside)} inputs tried ${where}, and on ${tally(allOutside)} others`,
    };
  return undefined;
}

/** A side may have few inputs in all, as `n == 1` has. The fewer there are, the better and plainer the rule must be. */
function fitsFewInputs({ isSingle }: FittedRule, [inside, outside]: Probe[][], isOneValue: boolean): boolean {
  const fewest = Math.min(inside.length, outside.length);
  const isExact = wrongShare(inside) === 1 && wrongShare(outside) === 0;
  if (!isSingle) return isExact && isOneValue && fewest >= LEAST_EACH_SIDE;
  if (isExact) return isOneValue || inside.length >= LEAST_EXACT;
  return fewest >= EACH_SIDE && separates([inside, outside]);
}

/** Most inputs inside it fail, and nearly all that fail are inside it. */
function separates([inside, outside]: Probe[][]): boolean {
  const [caught, missed] = [inside, outside].map((side) => side.filter(isWrong).length);
  return (
    wrongShare(inside) >= MOST &&
    wrongShare(outside) <= NEARLY_NONE &&
    caught >= NEARLY_ALL * (caught + missed)
  );
}
