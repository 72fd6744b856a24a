/** Before a failure counts against the target, rules out the brute force and the machine. */

import { firstDifference } from "../../judge/compare.js";
import { requireReferencePrints } from "../../judge/helper-trials.js";
import { BrokenHelper, type Reference, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { endingIn, type Judgement, judge } from "../../judge/judge.js";
import { trialInputs } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import { withoutStackOverflow } from "../../judge/programs/languages/sanitizer.js";
import type { Hunting } from "../hunting.js";

const AGREEING_INPUTS = 12;

export async function ruleOutOthers(hunting: Hunting, failure: Judgement): Promise<void> {
  hunting.jury.shells.requireRoom();
  await ruleOutShortStack(hunting, failure);
  if (failure.verdict !== "wrong-answer") return;
  await requireReferencePrints(hunting.jury);
  await ruleOutReference(hunting, failure);
}

async function ruleOutShortStack({ target }: Hunting, failure: Judgement): Promise<void> {
  const [stack, ending] = [programOf(target)?.shortStack, endingIn(failure)];
  if (!stack || (ending?.signal !== "SIGSEGV" && ending?.named?.bug !== "stack-overflow")) return;
  if (withoutStackOverflow(await programOf(target)?.inspect(failure.input)).length > 0) return;
  throw new BrokenHelper(
    `${target.name} may only have run out of stack. This machine's hard limit is ${stack.megabytes} MB, where a judge gives ${stack.wanted} MB. Raise it (see \`ulimit -H -s\`), or narrow the sizes with --range`,
    "",
    failure.input.text,
  );
}

async function ruleOutReference(hunting: Hunting, { input, expected }: Judgement): Promise<void> {
  const { reference, checker, leniency } = hunting.jury;
  if (!reference || reference.isFast || !expected || (input.isSample && input.answer)) return;
  const distrust = `the answers differ, but ${reference.title} cannot be trusted here`;
  const untrusted = (why: string): BrokenHelper => new BrokenHelper(`${distrust}: ${why}`, "", input.text);
  for (const { location, message } of withoutStackOverflow(await reference.runner.inspect?.(input)))
    if (!(await isHarmless(hunting, reference, location)))
      throw untrusted(`the sanitizer reports ${location}: ${message}`);
  const again = checker ? undefined : await reference.attempt(input);
  if (again?.state === "answered" && firstDifference(expected, again.output, leniency))
    throw untrusted("its answer changes from run to run");
}

/** A line that is reported on most inputs where the two agree, as a hash that wraps would be, explains nothing. */
async function isHarmless({ jury, target }: Hunting, { runner }: Reference, place: string): Promise<boolean> {
  let [agreeing, reported] = [0, 0];
  for await (const input of trialInputs(jury)) {
    const judgement = await unlessHelperBreaks(() => judge(jury, target, input));
    if (judgement?.verdict !== "pass" || !judgement.isChecked) continue;
    if ((await runner.inspect?.(input))?.some(({ location }) => location === place)) reported++;
    if (++agreeing === AGREEING_INPUTS) break;
  }
  return agreeing >= 4 && reported >= 0.75 * agreeing;
}
