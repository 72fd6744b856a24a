import { readInput } from "../format/io/read.js";
import type { Format } from "../format/model.js";
import { type NamedRange, narrow } from "../format/narrow.js";
import type { Table } from "../format/table.js";

export interface Limits {
  readonly seconds: number;
  readonly megabytes: number;
}

export const DEFAULT_LIMITS: Limits = { seconds: 2, megabytes: 256 };

/** The limits, with those that are given in their place. */
export function withLimits({ seconds, megabytes }: Limits, given: Partial<Limits> = {}): Limits {
  return { seconds: given.seconds ?? seconds, megabytes: given.megabytes ?? megabytes };
}

/** What a judge would publish about a problem: its input, its output, its limits and its samples. */
export interface Statement<Input, Answer> {
  readonly name: string;
  readonly summary: string;
  /** With the suite's own wide ranges. */
  readonly format: Format;
  /** The same, narrowed to what a submission has to handle. */
  readonly judgeFormat: Format;
  readonly judgeRanges: Record<string, NamedRange>;
  readonly limits: Limits;
  readonly samples: readonly string[];
  /** Gives the values of an input the names that solvers know them by. */
  adapt(input: Table): Input;
  /** Reads a string or bytes, and throws an error that names the line. */
  parse(source: string | Uint8Array): Input;
  /** The judge's output. */
  print(answer: Answer): string;
}

export function defineStatement<Input, Answer>(
  declared: Omit<Statement<Input, Answer>, "judgeFormat" | "parse">,
): Statement<Input, Answer> {
  return {
    ...declared,
    judgeFormat: narrow(declared.format, declared.judgeRanges),
    parse: (source) => declared.adapt(readInput(declared.format, source)),
  };
}
