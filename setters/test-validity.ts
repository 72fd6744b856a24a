/** Whether a test of a package is valid, and which limits it reaches. */

import { quoted } from "../foundation/errors.js";
import { onError } from "../foundation/unless-thrown.js";
import { guessesIn } from "../judge/conclusion.js";
import { FORMAT_FILE } from "../judge/folder/problem-folder.js";
import { refusalOf } from "../judge/helpers/helper-runs.js";
import { BrokenHelper } from "../judge/helpers/reference.js";
import type { Jury } from "../judge/jury.js";
import { readTest } from "../judge/known-tests.js";
import { formatLimits } from "./limits-reached.js";
import type { LoadedTest } from "./loaded-test.js";

export interface Validity {
  readonly refusal?: string;
  /** The texts of the format's limits. */
  readonly reached?: string[];
}

/** A guess in the format gives way to a package's own validator, where `hasWholeValidator`. */
export async function validityBefore(
  jury: Jury,
  test: LoadedTest,
  hasWholeValidator: boolean,
): Promise<Validity> {
  const { format } = jury;
  const { text, flags } = test.read();
  const reason = await refusalOf(jury, { text, flags }).catch(onError(BrokenHelper, (error) => error));
  if (reason instanceof BrokenHelper) return { refusal: reason.message };
  if (reason !== undefined)
    return { refusal: `the validator refuses it: ${reason.split("\n").at(-1) || "it gives no reason"}` };
  const { input, refusal } = await readTest({ name: test.name, input: text }, "sample", { format });
  if (refusal && hasWholeValidator && guessesIn(jury)) return {};
  if (refusal) return { refusal: `${FORMAT_FILE} refuses it: ${refusal.reason}` };
  const odd = oddToken(text, input.text);
  if (odd) return { refusal: `${quoted(odd)} is not written as a program would read it` };
  const { table } = input;
  const reached = format && table && formatLimits(format).filter((limit) => limit.isReachedBy(table));
  return { reached: reached?.map((limit) => limit.text) };
}

/** The format's reader also takes such as `1e3` and `007`. A real may have fewer decimals than are printed. */
function oddToken(given: string, printed: string): string | undefined {
  if (given === printed) return undefined;
  const [own, plain] = [given, printed].map((text) => text.trim().split(/\s+/));
  const short = (token = ""): string => (token.includes(".") ? token.replace(/\.?0*$/, "") : token);
  return own.find((token, at) => token !== plain[at] && short(token) !== short(plain[at]));
}
