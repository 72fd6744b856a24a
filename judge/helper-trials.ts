/** A pass means nothing unless the reference has something to say, and the checker is able to say no. */

import type { Case } from "../generators/case.js";
import { describeDifference, firstDifference, hasFewerTokens } from "./compare.js";
import { describeWarnings, type Warning } from "./findings/warnings.js";
import { conventionOf, type Helper } from "./helpers/convention.js";
import { writtenOnHearing } from "./helpers/helper-runs.js";
import { BRIEF_SECONDS, BrokenHelper, type Reference, unlessHelperBreaks } from "./helpers/reference.js";
import { answered, decide, differenceOf, isWrong } from "./judge.js";
import { isReplay, type Jury, trialInputs } from "./jury.js";
import type { KnownTest } from "./known-tests.js";
import type { Solution } from "./programs/solution.js";

/** Right answers that are spoilt in every way before a checker is given up on. */
export const SPOILT_ANSWERS = 8;
const MAX_OVERRUNS = 4;

type Inputs = Iterable<Case> | AsyncIterable<Case>;

/**
 * A brute force may print only what the checker reads from it. That shows where it prints less than another answer, which the checker
 * accepts beside it. It then stands in for the samples' answers too, since the checker reads only as much of each test.
 */
export async function withPartialJury(jury: Jury, solution?: Solution): Promise<Jury> {
  const { checker, reference } = jury;
  if (!checker || !reference || reference.isFast) return jury;
  let tried = 0;
  for await (const input of knownAndTrialInputs(jury)) {
    if (tried++ === SPOILT_ANSWERS) break;
    const own = await unlessHelperBreaks(() => reference.attempt(input, BRIEF_SECONDS));
    if (own?.state !== "answered") continue;
    const run = input.answer
      ? answered(input.answer)
      : await solution?.run(input, { seconds: BRIEF_SECONDS });
    const whole = run?.state === "answered" && run.output;
    if (!whole || !hasFewerTokens(own.output, whole)) continue;

    checker.hasPartialJury = true;
    checker.hasPartialJury =
      !(await checker.accepts(input, own.output, own.output)) &&
      (await checker.accepts(input, whole, own.output));
    if (!checker.hasPartialJury) continue;
    const unanswered = (known: Case): Case => ({ ...known, text: known.text, answer: undefined });
    return { ...jury, tests: jury.tests.map((test) => ({ ...test, input: unanswered(test.input) })) };
  }
  return jury;
}

/** A reference that gets a sample wrong is none. */
export async function trySamples(jury: Jury): Promise<void> {
  const { reference, checker, tests } = jury;
  const tryOne = async ({ name, input, refusal, isSecret }: KnownTest): Promise<void> => {
    if (!reference || refusal || isSecret || !input.isSample || !input.answer) return;
    const fails = (why: string): BrokenHelper =>
      new BrokenHelper(`${reference.title} fails the sample ${name}: ${why}`, "", input.text);
    const answer = await reference.attempt(input, BRIEF_SECONDS).catch((error) => {
      throw error instanceof BrokenHelper ? fails(error.message) : error;
    });
    if (answer.state === "skipped") throw fails("it skips it, as not valid");
    if (answer.state === "too-large") return;
    const judgement = await decide(jury, input, answer);
    // A new input gets no other answer than such an output, where a package's own answer files may hold anything.
    const mustServeAsAnswer = !isWrong(judgement) && checker && !checker.convention.isTestlib;
    if (mustServeAsAnswer && !(await checker.accepts(input, answer.output, answer.output)))
      throw new BrokenHelper(describeWarnings([{ kind: "answers-are-notes" }])[0]);
    if (!isWrong(judgement) || judgement.doubt) return;
    const difference = differenceOf(judgement);
    const advice =
      "Fix it. Or, if both answers are right, the problem needs a tolerance, or a checker, which `gridbench new checker.py` starts";
    throw fails(judgement.detail ?? `${difference && describeDifference(difference)}. ${advice}`);
  };
  for (const result of await Promise.allSettled(tests.map(tryOne)))
    if (result.status === "rejected") throw result.reason;
}

async function* knownAndTrialInputs(jury: Jury): AsyncGenerator<Case> {
  yield* jury.tests.flatMap(({ input, source, refusal }) => (refusal || source === "saved" ? [] : input));
  yield* trialInputs(jury);
}

/** Tries the checker on answers that are right, and on the same answers spoilt, until it has told two apart. */
export async function tryChecker(
  jury: Jury,
  solution?: Solution,
  inputs: Inputs = knownAndTrialInputs(jury),
): Promise<void> {
  const { checker, reference } = jury;
  if (!checker) return;
  const accepted: Buffer[] = [];
  for await (const input of inputs) {
    const expected =
      (await unlessHelperBreaks(async () => reference?.output(input, BRIEF_SECONDS))) ?? input.answer;
    const own =
      expected && !checker.hasPartialJury
        ? undefined
        : await solution?.run(input, { seconds: BRIEF_SECONDS });
    // Waiting for it on input after input would only put off its verdict.
    if (own?.state === "time-limit" && accepted.length === 0) return;
    const good = own?.state === "answered" ? own.output : expected;
    if (!good) continue;
    // With no reference, an exception may be the checker's or the program's doing. Judging will tell.
    const isAccepted = expected
      ? (await checker.check(input, good, expected)).state === "accepted"
      : await checker.accepts(input, good);
    if (!isAccepted) continue;
    if (!reference && accepted.length === 0)
      checker.lacksJury = !(await checker.accepts(input, good, Buffer.alloc(0)));
    // A checker that finds the spoilt answer better than the jury's fails, which is a no as well.
    for (const bad of spoilt(good, accepted)) if (!(await checker.accepts(input, bad, expected))) return;
    if (accepted.push(good) === SPOILT_ANSWERS) break;
  }
  if (accepted.length > 0) throw acceptsAll(`the checker ${checker.name}`, checker);
}

/** They keep the answer's form, since failing to parse one is not the same as checking it. */
function spoilt(good: Buffer, others: Buffer[]): Buffer[] {
  const text = good.toString("latin1");
  const number = /-?\d+/g;
  const changed = [
    text.replace(number, (digits) => String(BigInt(digits) + 1n)),
    text.replace(number, (digits) => String(-1_000_003n - BigInt(digits))),
    text.replace(/[^\s\d.-]/g, (character) => (character === "z" ? "y" : "z")),
    text.trim() ? text : "1\n",
  ].map((bad) => Buffer.from(bad, "latin1"));
  return [...changed, ...others.slice(-1)].filter((bad) => firstDifference(good, bad, {}));
}

/** A generator that ignores its seed either repeats itself, or cannot be replayed. */
export async function tryGenerator({ generator }: Jury): Promise<Warning | undefined> {
  if (!generator) return undefined;
  const [first, again, ...others] = await Promise.all(
    [1, 1, 2, 3, 4, 5, 6, 7].map((seed, at) => generator(seed, at === 0)),
  );
  const isRandom = first !== again;
  return isRandom || others.every((text) => text === first)
    ? { kind: "unseeded-generator", isRandom }
    : undefined;
}

/** Runs the reference on small inputs until it has shown something. Gives how many it got through. */
export async function tryReferenceUntil(
  jury: Jury,
  hasShown: (reference: Reference) => boolean,
): Promise<number> {
  const { reference } = jury;
  let [tried, overruns] = [0, 0];
  if (!reference || hasShown(reference)) return tried;
  for await (const input of knownAndTrialInputs(jury)) {
    const answer = await reference.briefly(input);
    if (answer?.state === "too-large") overruns++;
    // A sample's answer is the judge's, and took no run.
    else if (!(input.isSample && input.answer)) tried++;
    if (hasShown(reference) || overruns === MAX_OVERRUNS) break;
  }
  return tried;
}

/** An empty answer to some inputs is fine. A reference with no other most likely writes to a file. */
export async function requireReferencePrints(jury: Jury): Promise<void> {
  const { reference, checker } = jury;
  if (!reference || reference.isFast || checker) return;
  const tried = await tryReferenceUntil(jury, ({ hasPrinted }) => hasPrinted);
  if (reference.hasPrinted || tried <= 1 || (reference.hasSkipped && isReplay(jury))) return;
  throw new BrokenHelper(
    `${reference.title} printed nothing on any input, so there is nothing to compare. Programs must use standard input and output, or files that their source names`,
  );
}

/**
 * Tries the interactor as a checker is tried: on what a program has said to it, spoilt. Says whether it gives verdicts. One that
 * gives none must at least write down what it hears.
 */
export async function tryInteractor(
  jury: Jury,
  solution: Solution,
  interactor: Helper,
  inputs: Inputs = knownAndTrialInputs(jury),
): Promise<boolean> {
  let [tried, hasWritten] = [0, false];
  for await (const input of inputs) {
    if (tried++ === SPOILT_ANSWERS) break;
    const outcome = await solution.run(input, { seconds: BRIEF_SECONDS });
    // It can say no, or else the program has a verdict coming whatever the interactor does.
    if (outcome.state !== "answered") return true;
    const said = outcome.dialogue?.match(/(?<=^> ).*\n/gm)?.join("") ?? "";
    for (const bad of spoilt(Buffer.from(said), [])) {
      const written = await writtenOnHearing(jury.shells, interactor, input, bad);
      if (!written) return true;
      hasWritten ||= !written.equals(outcome.output);
    }
  }
  if (hasWritten || tried === 0) return !hasWritten;
  throw acceptsAll(`the interactor ${interactor.name}`, interactor);
}

function acceptsAll(title: string, helper: Pick<Helper, "convention">): BrokenHelper {
  return new BrokenHelper(
    `${title} accepts every answer, even with its numbers and words changed. It must exit with ${conventionOf(helper).rejections[0]} to reject one`,
  );
}
