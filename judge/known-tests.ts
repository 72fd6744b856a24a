/** The inputs that come with a problem, or from the user: samples, saved counterexamples, and one to replay. */

import * as v from "valibot";
import { printInput } from "../format/io/print.js";
import { readInput } from "../format/io/read.js";
import type { Format } from "../format/model.js";
import { InputError, UserError } from "../foundation/errors.js";
import { toText, withLineFeeds } from "../foundation/text.js";
import type { Case, HelperFlags } from "../generators/case.js";
import { refusalOf, type Validator } from "./helpers/helper-runs.js";
import { BrokenHelper } from "./helpers/reference.js";
import { readAnswer } from "./output-text.js";
import { flag, textOrBytes } from "./problem/validation.js";

export const TEST = v.object({
  name: v.string(),
  input: textOrBytes,
  answer: v.optional(textOrBytes),
  /** It was saved when it could not count. */
  wasInDoubt: flag,
  /** It was saved from a replay, by which the user vouched for it. */
  isConfirmed: flag,
  /** It is tried even where the other saved inputs are deferred. */
  isUrgent: flag,
  /** One of the many tests of a package, which `verify` checks. So no helper is tried on it. */
  isSecret: flag,
  flags: v.optional(v.any() as v.GenericSchema<HelperFlags>),
});

/** An input with a name, such as a sample, and the answer that came with it. */
export type Test = v.InferOutput<typeof TEST>;

/** But for white space. */
export function hasSameInput(one: Pick<Test, "input">, other: Pick<Test, "input">): boolean {
  const [a, b] = [one, other].map(({ input }) => toText(input).trim().replace(/\s+/g, " "));
  return a === b;
}

export interface KnownTest {
  readonly name: string;
  readonly source: "input" | "sample" | "saved";
  /** As the format prints it. Where there is none, or it refuses the test, as it was given. */
  readonly input: Case;
  /** As it was given. */
  readonly text: string;
  readonly isSecret?: boolean;
  readonly refusal?: { readonly by: "format" | "validator"; readonly reason: string };
}

export async function readTest(
  { name, input: given, answer, isSecret, isConfirmed, flags }: Test,
  source: KnownTest["source"],
  { format, validator, onNote }: { format?: Format; validator?: Validator; onNote?: (note: string) => void },
): Promise<KnownTest> {
  const text = withLineFeeds(toText(given));
  let input: Case = {
    text,
    answer: answer === undefined ? undefined : readAnswer(answer),
    isSample: source === "sample",
    isGiven: source !== "saved" || isConfirmed,
    flags,
  };
  try {
    const table = format && readInput(format, given, source === "input" ? onNote : undefined);
    if (format && table) input = { ...input, table, text: printInput(format, table) };
  } catch (error) {
    if (!(error instanceof InputError) || source === "input") throw error;
    return { name, source, input, text, refusal: { by: "format", reason: error.message } };
  }
  const reason = isSecret ? undefined : await refusalOf({ validator }, input);
  const refusal = reason === undefined ? undefined : ({ by: "validator", reason } as const);
  return { name, source, input, text, isSecret, refusal };
}

/** A saved input may be out of date. Any other that is refused shows a mistake that would spoil the whole run. */
export function requireNoneRefused(tests: readonly KnownTest[]): void {
  for (const { name, source, text, refusal } of tests) {
    if (!refusal || source === "saved") continue;
    if (refusal.by === "format") throw new UserError(`the format refuses ${name}: ${refusal.reason}`);
    if (source === "input") throw new UserError(`the validator refuses this input\n${refusal.reason}`);
    throw new BrokenHelper("the validator refuses a sample", refusal.reason, text);
  }
}
