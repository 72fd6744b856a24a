/** A pass means nothing unless the reference has something to say, and the checker is able to say no. */

import { quoted } from "../../foundation/errors.js";
import { requireReadable, type Test } from "../case.js";
import { firstDifference } from "../judge/compare.js";
import { type Checker, decide } from "../judge/judge.js";
import { BrokenHelper, SAMPLE_SECONDS, unlessHelperBreaks } from "../judge/reference.js";
import type { HuntSetup } from "./setup.js";

/** Right answers that are spoilt in every way before a checker is given up on. */
const SPOILT_ANSWERS = 8;

/** A sample that the format refuses, or that the reference gets wrong, shows a mistake that would spoil the whole hunt. */
export async function trySamples(
  { problem, judge }: HuntSetup,
  samples: readonly Test[] = [],
): Promise<void> {
  const { reference, checker, leniency } = judge.parts;
  const tryOne = async (sample: Test): Promise<void> => {
    const input = requireReadable(problem?.format, sample);
    if (!reference || !input.answer) return;
    const fails = (why: string): BrokenHelper =>
      new BrokenHelper(
        `the reference ${reference.name} fails the sample ${sample.name}: ${why}`,
        "",
        input.text,
      );
    const answer = await reference.attempt(input, SAMPLE_SECONDS).catch((error) => {
      throw error instanceof BrokenHelper ? fails(error.message) : error;
    });
    if (answer.state === "declined") throw fails("it declines it, as not valid");
    if (answer.state !== "answered") return;
    const { verdict, detail } = await decide(input, answer, { checker, leniency });
    if (verdict === "pass") return;
    const {
      index = 0,
      expected = "absent",
      actual = "absent",
    } = firstDifference(input.answer, answer.output, leniency) ?? {};
    throw fails(
      detail ??
        `token ${index + 1} should be ${quoted(expected)}, and is ${quoted(actual)}. If both are right, the problem needs a checker or a tolerance`,
    );
  };
  for (const result of await Promise.allSettled(samples.map(tryOne)))
    if (result.status === "rejected") throw result.reason;
}

/** Tries the checker on answers that are right, and on the same answers spoilt, until it has told two apart. */
export async function tryChecker({ judge, source }: HuntSetup): Promise<void> {
  const { checker, reference } = judge.parts;
  if (!checker) return;
  const accepted: Buffer[] = [];
  for await (const input of source.trialInputs()) {
    const expected = (await reference?.output(input)) ?? input.answer;
    const good = expected ?? (await judge.runUnchecked(input)).actual;
    if (!good) continue;
    // With no reference, an exception may be the checker's or the program's doing. The hunt will tell.
    const check = (output: Buffer): ReturnType<Checker["check"]> => checker.check(input, output, expected);
    const decision = await (expected ? check(good) : unlessHelperBreaks(() => check(good)));
    if (decision?.state !== "accepted") continue;
    for (const bad of spoilt(good, accepted)) {
      // A checker that finds the spoilt answer better than the jury's fails, which is a no as well.
      if ((await unlessHelperBreaks(() => check(bad)))?.state !== "accepted") return;
    }
    if (accepted.push(good) === SPOILT_ANSWERS) break;
  }
  if (accepted.length === 0) return;
  throw new BrokenHelper(
    `the checker ${checker.name} accepts every answer, even with its numbers and words changed. It must exit with 1 to reject one`,
  );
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
  return [...changed, ...others.slice(-1)].filter((bad) => firstDifference(good, bad));
}

/** An empty answer to some inputs is fine. A reference with no other most likely writes to a file. */
export async function requireReferencePrints({
  judge,
  source,
}: Pick<HuntSetup, "judge" | "source">): Promise<void> {
  const { reference, checker } = judge.parts;
  if (!reference || reference.isFast || reference.hasPrinted || checker) return;
  let tried = 0;
  for await (const input of source.trialInputs()) {
    await unlessHelperBreaks(() => reference.output(input));
    if (reference.hasPrinted) return;
    tried++;
  }
  if (tried === 1 || (reference.hasDeclined && source.isReplay)) return;
  throw new BrokenHelper(
    `the reference ${reference.name} printed nothing on any input, so there is nothing to compare. Programs must use standard input and output, or files that their source names`,
  );
}
