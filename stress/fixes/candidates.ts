/** The mutants that are worth a build of their own: those that the survey's tests do not kill, the likeliest first. */

import { isDeepStrictEqual } from "node:util";
import type { Cause } from "../../judge/findings/causes.js";
import { isWrong } from "../../judge/judge.js";
import type { Mutant } from "../../judge/programs/mutations/mutant.js";
import type { FurtherTest } from "../further-tests/further-tests.js";
import { type Survey, spread } from "../further-tests/survey.js";
import { MutantJudge } from "../mutants/mutant-judge.js";
import type { Exposure, Mutator } from "../mutants/mutator.js";
import { countWithin } from "../profile/profile.js";
import { search } from "../search/search.js";
import type { FixTrial } from "./fix-trial.js";

/** Of each kind. Every mutant is tried on the first few, which leaves few mutants for the rest. */
const SCREENED = { first: 4, all: 24 };
/** The likeliest mutants get about this much CPU time. */
const SCREENING_SECONDS = 5;
const AT_A_TIME = 96;
const BATCH = { most: 48, seconds: 0.1 };
/** The first runs of a server are slow. */
const ORIGINAL = { runs: 4, seconds: 2 };
/** Many mutants loop for ever, so on the counterexample a run gets little more than the program needs as it is. */
const SLOWDOWN = { onCounterexample: 3, elsewhere: 30, spareSeconds: 0.001 };
/** The odds that a mutant needs to get a build of its own, in a language that could afford only one. */
const WORTH_A_BUILD = 14;
const TINY_BYTES = 60;

interface Choosing {
  readonly survey: Survey;
  readonly mutator: Mutator;
  readonly trial: FixTrial;
  readonly cause?: Cause;
  oddsOf(mutant: Mutant): number;
  isWanted(mutant: Mutant): boolean;
}

/** Those that no switch can make come unscreened. */
export async function* candidates(choosing: Choosing): AsyncGenerator<Mutant> {
  const { survey, mutator, oddsOf, isWanted } = choosing;
  const likeliestFirst = (mutants: readonly Mutant[]): Mutant[] =>
    mutants.toSorted((a, b) => oddsOf(b) - oddsOf(a));
  const exposed = await expose(choosing);
  if (!exposed && !mutator.buildsFaithfully) return;
  const { builds } = mutator;
  const { input, expected } = survey.tests.of.failure;
  // No type is too narrow for a few small numbers, and no array too short, unless a cause says so.
  const isTiny = input.text.length < TINY_BYTES && !/\d{3}/.test(`${input.text} ${expected}`);
  const isIdle = (mutant: Mutant): boolean =>
    isTiny && Boolean(mutant.fixes) && oddsOf(mutant) === mutant.odds;
  const unswitched = likeliestFirst(exposed?.judge.runs.unswitched ?? mutator.mutants)
    .filter((mutant) => builds * oddsOf(mutant) >= WORTH_A_BUILD && !isIdle(mutant))
    .slice(0, builds);
  function* unswitchedDownTo(odds: number): Generator<Mutant> {
    while (unswitched.length > 0 && oddsOf(unswitched[0]) > odds && isWanted(unswitched[0]))
      yield* unswitched.splice(0, 1);
  }

  const switched = likeliestFirst(exposed?.judge.runs.mutants ?? []);
  yield* unswitchedDownTo(switched.length > 0 ? oddsOf(switched[0]) : 0);
  for await (const mutant of exposed ? survivors(switched, exposed, choosing) : []) {
    yield* unswitchedDownTo(oddsOf(mutant));
    if (isWanted(mutant)) yield mutant;
  }
  yield* unswitchedDownTo(0);
}

interface Exposed {
  readonly judge: MutantJudge;
  /** What one run takes, in milliseconds. */
  readonly cost: number;
  readonly batchSize: number;
}

/** The first way to run the mutants in which the original program fails. In any other, every mutant would seem to fix it. */
async function expose({ survey, mutator, cause }: Choosing): Promise<Exposed | undefined> {
  const { jury, failure, profile, cost: testCost } = survey.tests.of;
  const count = Math.max(2, countWithin(BATCH.seconds, testCost, ORIGINAL.runs));
  for (const exposure of exposuresOf(failure, cause)) {
    const runs = await mutator.runs(exposure);
    if (!runs) continue;
    const judge = new MutantJudge(jury, runs);
    const original = await runs.run(Array(count).fill(undefined), failure.input.text, ORIGINAL.seconds);
    const [{ output, seconds }, again] = original;
    if (seconds === undefined || (output && (await judge.isRight(failure, output)))) continue;
    // A program that starts a thread, or writes its answer to a file, can run only once in a process. Each run then costs what the first does.
    const canRunAgain = isDeepStrictEqual(output, again.output);
    const cost = await profile.cost("edit", () =>
      canRunAgain ? Math.min(...original.flatMap((run) => run.seconds ?? [])) : seconds,
    );
    return { judge, cost, batchSize: canRunAgain ? countWithin(BATCH.seconds, cost, BATCH.most) : 1 };
  }
  return undefined;
}

function exposuresOf({ verdict }: FurtherTest, cause?: Cause): (Exposure | undefined)[] {
  if (cause?.kind === "uninitialised") return [cause.isHeap ? "patterned-heap" : "patterned-stack"];
  if (verdict === "undefined-behaviour") return ["sanitized"];
  return cause?.kind === "sanitizer" ? [undefined, "sanitized"] : [undefined];
}

async function* survivors(
  mutants: Mutant[],
  { judge, cost, batchSize }: Exposed,
  { survey, trial, isWanted }: Choosing,
): AsyncGenerator<Mutant> {
  const surviving = async (all: Mutant[], tests: FurtherTest[]): Promise<Mutant[]> => {
    let left = all;
    await search(tests, async (test) => {
      survey.tests.checkTime();
      const slowdown = test === survey.tests.of.failure ? SLOWDOWN.onCounterexample : SLOWDOWN.elsewhere;
      const seconds = slowdown * (SLOWDOWN.spareSeconds + cost / 1000);
      left = (await judge.fatesOn(test, left, seconds, batchSize)).survived;
      return left.length === 0;
    });
    return left;
  };
  const judged = survey.all.filter((test) => trial.canJudge(test));
  const sides = [judged.filter((test) => isWrong(test)), judged.filter((test) => !isWrong(test))];
  const [failing, passing] = sides.map((side) => spread(side, SCREENED.all));
  const [firstFailing, firstPassing] = [failing.splice(0, SCREENED.first), passing.splice(0, SCREENED.first)];
  // A mutant can fix an input only if that input's run comes to it.
  let left = mutants;
  for (const { input } of firstFailing)
    left = left.filter(await judge.runs.reachedOn(input.text, ORIGINAL.seconds));
  left = left.slice(0, countWithin(SCREENING_SECONDS, cost, left.length));

  while (left.length > 0 && isWanted(left[0])) {
    for (const mutant of await surviving(left.splice(0, AT_A_TIME), [...firstFailing, ...firstPassing])) {
      if (!isWanted(mutant)) return;
      yield* await surviving([mutant], [...trial.refuting, ...failing, ...passing]);
    }
  }
}
