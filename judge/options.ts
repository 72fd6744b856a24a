/** What opens a jury, besides its problem. */

import * as v from "valibot";
import type { FormatSettings } from "../format/model.js";
import type { Progress } from "../foundation/control.js";
import { TEST, type Test } from "./known-tests.js";
import type { Package } from "./package.js";
import { callback, flag, LIMITS, listOf, strings, textOrBytes, wholeNumber } from "./problem/validation.js";

const MAX_JOBS = 256;

const file = v.optional(v.string());
const tests = v.optional(listOf<Test>(TEST));
const bound = v.union([v.bigint(), v.number(), v.string()]);

export const JURY_OPTIONS = {
  /** Every command takes one. It is a fresh one, if absent. */
  seed: v.optional(wholeNumber(0)),
  /** A solver's name, or a file. */
  reference: file,
  /** A file, and any arguments for it, among which `{seed}` stands for the seed. */
  generator: file,
  /** With one, the problem's format describes the input that only the interactor sees. */
  interactor: file,
  checker: file,
  validator: file,
  /** Its limits, its validators and its way of comparing answers hold where no other option sets them. */
  package: v.optional(v.any() as v.GenericSchema<Package>),
  /** Those that a folder gives, instead of the problem's own. */
  settings: v.optional(v.any() as v.GenericSchema<FormatSettings>),
  /** The absolute or relative error allowed in real numbers. */
  tolerance: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  limits: LIMITS,
  /** Narrows fields of the format, by name. */
  ranges: v.optional(v.record(v.string(), v.object({ min: bound, max: bound }))),
  /** For the solutions' compilers. */
  flags: strings,
  /** The scripts among the solutions that export `solve`, though they may be programs too. */
  modules: strings,
  /** The saved inputs take no part in a search, so that its seed alone decides it. They are tried before it gets a ✓. */
  defersSaved: flag,
  /** True adds a sanitized build of each C or C++ program. */
  sanitize: flag,
  /** All cores, if absent. */
  jobs: v.optional(wholeNumber(1, MAX_JOBS)),
  /** Tried on the reference too, which must get each one right. */
  samples: tests,
  /** Earlier counterexamples. Those that are not valid any more are left out. */
  saved: tests,
  /** The one input to judge, instead of all the others. */
  input: v.optional(textOrBytes),
  /** The right answer to `input`, for when no reference gives one. */
  answer: v.optional(textOrBytes),
  /** Aborting it ends the run early, and keeps what was found. */
  signal: v.optional(v.instance(AbortSignal)),
  onProgress: callback<(progress: Progress) => void>(),
  /** Hears of anything that the reader skipped in `input`. */
  onNote: callback<(note: string) => void>(),
  /** Hears of the user's headers and modules that each program is made of. */
  onDependencies: callback<(paths: readonly string[]) => void>(),
};

export interface JuryOptions extends v.InferInput<v.ObjectSchema<typeof JURY_OPTIONS, undefined>> {
  /** The solutions get debug builds. */
  readonly isDebug?: boolean;
}
