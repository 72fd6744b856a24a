/** Finds what a package's tests miss, and adds a small set that catches it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { requireInside } from "../../foundation/confinement.js";
import { type Control, stopAfter, unlessInterrupted } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { freshSeed } from "../../foundation/random.js";
import { type Conclusion, guessesIn } from "../../judge/conclusion.js";
import { describeWarnings, type Warning } from "../../judge/findings/warnings.js";
import { isAccepted, type Package, type Submission } from "../../judge/package.js";
import { TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import { type AnswerSpread, LARGE_BYTES } from "../../stress/answer-spread.js";
import { PATIENT_SECONDS, type PackageJudge } from "../package-judge.js";
import { survivorsIn, type Verification, verify } from "../verify.js";
import { offerOwn, offerShapes } from "./candidates.js";
import { Consensus, type Dissent } from "./consensus.js";
import { addForSubtasks, addLimits, addRareAnswers } from "./gaps.js";
import { Hunts } from "./hunts.js";
import { Keeper } from "./keeper.js";
import { killMistakes, type MistakeStudy } from "./mistakes.js";
import { sourcesOf } from "./sources.js";
import type { Strengthening } from "./strengthening.js";
import { type AddedTest, TestSet } from "./test-set.js";
import { Timetable } from "./timetable.js";

export interface StrengthenOptions extends Control {
  readonly seed?: number;
  /** For all of it. */
  readonly seconds?: number;
  /** Each is a file and its arguments. The folder's own `gen.*` runs too. */
  readonly generators?: readonly string[];
}

export interface Strengthened {
  readonly conclusion: Conclusion;
  readonly seed: number;
  readonly added: AddedTest[];
  readonly dissents: Dissent[];
  /** The submissions that should fail, and passed every test before. */
  readonly survivedBefore: string[];
  /** How many of all the tests have each answer. */
  readonly answers: AnswerSpread["tally"];
  /** Null where no accepted submission can be mutated. */
  readonly study: MistakeStudy | null;
  /** Null after Ctrl-C. */
  readonly verification: Verification | null;
  readonly warnings: string[];
}

const DEFAULT_SECONDS = 120;
/** Of all the time, for one run of one accepted submission. */
const PATIENCE_SHARE = 0.08;
/** So many tests, or large ones, with nearly all the same answer let a constant through. */
const LEAST_ALIKE = { all: 10, large: 3 };

/** Until the end, all that matters is which submissions survive. */
const verifyBriefly = (
  packageJudge: PackageJudge,
  { signal, onProgress }: Control,
  setting?: Package,
): Promise<Verification> => verify(packageJudge, { signal, onProgress, stopsAtFailure: () => true }, setting);

export async function strengthen(
  packageJudge: PackageJudge,
  options: StrengthenOptions = {},
): Promise<Strengthened> {
  const { seed = freshSeed(), seconds = DEFAULT_SECONDS, generators = [], signal } = options;
  const { setting } = packageJudge;
  for (const { folder } of [setting.secret, ...setting.subtasks])
    requireInside(setting.path, join(setting.path, folder));
  const sources = await sourcesOf(packageJudge, seed, generators);
  const jury = await packageJudge.jury();
  const timetable = new Timetable(seconds, signal);
  const before = await verifyBriefly(packageJudge, options);
  const [refused] = before.invalid;
  if (refused && !jury.validator)
    throw new UserError(`${refused.test} is not valid, or else the rules are wrong, since ${refused.reason}`);

  const patience = Math.max(TIME_ALLOWANCE * before.timeLimit, PATIENCE_SHARE * seconds);
  const accepted = passingAccepted(setting, before);
  const consensus = new Consensus(packageJudge, accepted, Math.min(patience, PATIENT_SECONDS));
  const tests = new TestSet(packageJudge, consensus);
  const steps: Strengthening = { ...options, packageJudge, sources, consensus, tests, notHunted: new Map() };
  const canAnswer = await consensus.canAnswer();
  let study: MistakeStudy | undefined;
  /** With these, it means little that no wrong submission has survived. */
  const shortcomings = (): (Warning | false | undefined)[] => [
    !canAnswer && { kind: "answers-are-notes" },
    !sources.problem && !sources.goesBeyondFormat && tests.added.length === 0 && { kind: "nothing-to-vary" },
    ...sources.failures,
    consensus.outwaited,
    tests.spread().warning("tests", LEAST_ALIKE.all) ??
      tests.spread(LARGE_BYTES).warning("large tests", LEAST_ALIKE.large),
    tests.refusals.length > tests.added.length && {
      kind: "mostly-refused",
      count: tests.refusals.length,
      first: tests.refusals[0],
    },
    ...[...steps.notHunted].map(([name, reason]) => ({ kind: "not-hunted", name, reason }) as const),
  ];

  const verification = await unlessInterrupted(signal, async () => {
    if (canAnswer) {
      const soFar = await addLargeTests(steps, before, timetable);
      const hunts = sources.problem && new Hunts(steps, sources.problem, soFar.timeLimit);
      await hunts?.compareAccepted(timetable.secondsFor("accepted"));
      study = await killMistakes(steps, timetable, survivorsIn(soFar).length > 0);
      await killSurvivors(steps, timetable, hunts);
    }
    // The new tests reach only as far as the format's ranges do.
    const reservations = [guessesIn(jury), ...shortcomings()];
    const stopsAtFailure = stopAfter(timetable.secondsFor("verdict"));
    return verify(packageJudge, { ...options, reservations, stopsAtFailure }, tests.setting);
  });

  const isVouchedFor = jury.validity === "validator";
  // A validator that cannot be run here might refuse the input.
  const dissent = jury.validity === "unstated" && sources.problem ? "unconfirmed" : "failed";
  const isListed = existsSync(join(setting.path, "generators/generators.yaml"));
  return {
    conclusion: consensus.dissents.size > 0 ? dissent : (verification?.conclusion ?? "interrupted"),
    seed,
    added: tests.added,
    dissents: [...consensus.dissents.values()],
    survivedBefore: survivorsIn(before),
    answers: setting.interactor || !canAnswer ? [] : tests.spread().tally,
    study: study ?? null,
    verification: verification ?? null,
    warnings: describeWarnings([
      timetable.wasCut && { kind: "strengthening-cut" },
      steps.noMutants,
      ...shortcomings(),
      tests.isFull && { kind: "tests-full", count: tests.added.length },
      consensus.nearLimit > 0 && { kind: "left-out-near-limit", count: consensus.nearLimit },
      canAnswer && accepted.length === 1 && { kind: "one-accepted", name: accepted[0].name },
      !isVouchedFor &&
        (setting.validators.length > 0 || Boolean(setting.lacksValidator)) && { kind: "validator-not-run" },
      isListed && tests.added.length > 0 && { kind: "unlisted-tests", folder: setting.secret.folder },
    ]),
  };
}

function passingAccepted({ submissions }: Package, before: Verification): Submission[] {
  const accepted = submissions.filter(
    (submission) =>
      isAccepted(submission) &&
      before.submissions.some(({ name, isAsExpected }) => name === submission.name && isAsExpected),
  );
  if (accepted.length > 0) return accepted;
  throw new UserError("no accepted submission passes the tests that there are. `gridbench verify` shows why");
}

/** Gives the verdicts with those tests, which may have raised a time limit that the package does not state. */
async function addLargeTests(
  steps: Strengthening,
  before: Verification,
  timetable: Timetable,
): Promise<Verification> {
  const keeper = new Keeper(steps, before);
  timetable.beginSteps();
  await offerShapes(steps, keeper, timetable.start("shapes"));
  await offerOwn(steps, keeper, "own", timetable.start(steps.sources.problem ? "own" : "shapes"));
  await addRareAnswers(steps, timetable.start("rare"));
  await addLimits(steps, timetable.start("limits"));
  await addForSubtasks(steps, timetable.start("subtasks"));
  return verifyBriefly(steps.packageJudge, steps, steps.tests.setting);
}

async function killSurvivors(steps: Strengthening, timetable: Timetable, hunts?: Hunts): Promise<void> {
  const { packageJudge, sources, tests } = steps;
  const soFar = (): Promise<Verification> => verifyBriefly(packageJudge, steps, tests.setting);
  hunts?.endWithin(timetable.secondsFor("survivors"));
  // A test that kills one survivor may kill the next too.
  for (let waiting = tests.setting.submissions; hunts && waiting.length > 0; ) {
    const survivors = survivorsIn(await soFar());
    const [next, ...others] = waiting.filter(({ name }) => survivors.includes(name));
    if (next) await hunts.kill(next, timetable.secondsFor("survivors") / (1 + others.length));
    waiting = others;
  }
  const keeper = new Keeper(steps, await soFar());
  if (keeper.survivors.size === 0 || !sources.goesBeyondFormat) return;
  const isOver = timetable.start("survivors");
  await offerOwn(steps, keeper, "survivors", () => keeper.survivors.size === 0 || isOver());
}
