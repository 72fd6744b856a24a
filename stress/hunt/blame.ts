/** Before the target is accused: is the reference, or the machine, the one at fault? */

import { firstDifference } from "../judge/compare.js";
import type { Judgement } from "../judge/judge.js";
import { BrokenHelper, type Reference, unlessHelperBreaks } from "../judge/reference.js";
import { withoutStackOverflow } from "../programs/run/sanitizer.js";
import { requireReferencePrints } from "./helper-trials.js";
import type { HuntSetup } from "./setup.js";

const AGREEING_INPUTS = 12;

export async function requireTargetAtFault(setup: HuntSetup, failure: Judgement): Promise<void> {
  if (failure.verdict === "runtime-error") await ruleOutShortStack(setup, failure);
  if (failure.verdict !== "wrong-answer") return;
  await requireReferencePrints(setup);
  await ruleOutReference(setup, failure);
}

async function ruleOutShortStack(
  { program }: HuntSetup,
  { input, detail, stderr }: Judgement,
): Promise<void> {
  const stack = program?.shortStack;
  if (!stack || !/SIGSEGV|overflowed its stack|Maximum call stack/.test(`${detail} ${stderr}`)) return;
  if (withoutStackOverflow(await program.inspect(input)).length > 0) return;
  throw new BrokenHelper(
    `${program.name} may only have run out of stack. This machine's hard limit is ${stack.megabytes} MB, where a judge gives ${stack.wanted} MB. Raise it (see \`ulimit -H -s\`), or narrow the sizes with --range`,
    "",
    input.text,
  );
}

async function ruleOutReference(setup: HuntSetup, { input, expected }: Judgement): Promise<void> {
  const { reference, checker, leniency } = setup.judge.parts;
  if (!reference || reference.isFast || !expected) return;
  const atFault = (why: string): BrokenHelper =>
    new BrokenHelper(
      `the answers differ, but the reference ${reference.name} cannot be trusted here: ${why}`,
      "",
      input.text,
    );

  for (const { where, message } of withoutStackOverflow(await reference.runner.inspect?.(input))) {
    if (!(await isHarmless(setup, reference, where)))
      throw atFault(`the sanitizer reports ${where}: ${message}`);
  }
  const again = checker ? undefined : await reference.output(input);
  if (again && firstDifference(expected, again, leniency))
    throw atFault("its answer changes from run to run");
}

/** A line that is reported on most inputs where the two agree, as a hash that wraps would be, explains nothing. */
async function isHarmless(
  { judge, source }: HuntSetup,
  { runner }: Reference,
  place: string,
): Promise<boolean> {
  let [agreeing, reported] = [0, 0];
  for await (const input of source.trialInputs()) {
    const judgement = await unlessHelperBreaks(() => judge.run(input));
    if (judgement?.verdict !== "pass" || !judgement.isChecked) continue;
    if ((await runner.inspect?.(input))?.some(({ where }) => where === place)) reported++;
    if (++agreeing === AGREEING_INPUTS) break;
  }
  return agreeing >= 4 && reported >= 0.75 * agreeing;
}
