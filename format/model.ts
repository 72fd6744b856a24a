/** A parsed format. */

import type { Field, IntegerField, Repeat, TextField } from "./items.js";
import type { GraphPattern, Rule } from "./rule.js";
import type { Range } from "./values/ranges.js";

export interface Format {
  readonly root: Repeat;
  /** Every integer field, by id, in the order of the input. */
  readonly integers: readonly IntegerField[];
  readonly texts: readonly TextField[];
  /** The fields that expressions can name. Alternatives may share a name, and so may counters. */
  readonly named: ReadonlyMap<string, Field[]>;
  readonly rules: readonly Rule[];
  /** The same, by the id of their repeat. */
  readonly rulesOf: readonly (readonly Rule[])[];
  /** The widest range of each integer field, by id. Narrowing a format replaces this alone. */
  readonly ranges: readonly Range[];
  readonly settings: FormatSettings;
  /** What its comments admit that it leaves out. An input may break one of these. */
  readonly gaps: readonly Gap[];
}

/** One `# not stated` line. */
export interface Gap {
  readonly kind: "rule" | "guess" | "exponent" | "checker";
  readonly text: string;
}

/** How the draft of a format starts one such line, which a checker settles. */
export const CHECKER_NEEDED = "a checker is needed";
/** In such a line, these words say that a range or a layout may be far from the real one. */
export const IS_A_GUESS = "is a guess from the samples";
/** And these say that a bound such as 105 may be 10^5. */
export const LOST_EXPONENTS = "the copy has lost its exponents";
export const NOT_STATED = "# not stated:";

/** What a format may say of its problem, beside the input. */
export interface FormatSettings {
  seconds?: number;
  megabytes?: number;
  tolerance?: number;
  ignoreCase?: boolean;
  /** The judge has a program read and write files by name. */
  files?: JudgesFiles;
  /** The problem's page, which tells its judge. */
  url?: string;
}

/** One that is absent is a standard stream. */
export interface JudgesFiles {
  readonly input?: string;
  readonly output?: string;
}

/** A format may have settings alone, until its input is described. */
export const hasFields = ({ root }: Format): boolean => root.body.length > 0;

export const FILE_NAME = /\w[\w.-]*/;

export function sizeFields({ integers }: Format): IntegerField[] {
  return integers.filter(({ role }) => role === "size");
}

/** Values, indices and choices, of those that have more than one to take. */
export function valueFields({ integers, ranges }: Format): IntegerField[] {
  return integers.filter(
    ({ id, role }) =>
      role !== "size" && role !== "counter" && (role !== "choice" || ranges[id].min < ranges[id].max),
  );
}

/** Those that are printed as the integers that they hold. */
export function plainValueFields(format: Format): IntegerField[] {
  return valueFields(format).filter(({ spelling, unstated }) => !spelling && !unstated);
}

/** Whether any of its rules is met by repairing a round, as a `where` is. */
export const hasRoundRules = ({ rules }: Format): boolean => rules.some(({ repairRound }) => repairRound);

export function graphPatternsOf({ rules }: Format): GraphPattern[] {
  return [...new Set(rules.flatMap(({ graphPatterns = [] }) => graphPatterns))];
}
