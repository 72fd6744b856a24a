/** A hunt's options, and the one place where they are validated and given their defaults. */

import * as v from "valibot";
import type { NamedRange } from "../../format/narrow.js";
import type { Control } from "../../foundation/control.js";
import type { Shard } from "../../foundation/lanes.js";
import { freshSeed } from "../../foundation/random.js";
import type { Limits } from "../../problems/statement.js";
import type { Test } from "../case.js";
import { COMMON_OPTIONS, callback, positive, validated, wholeNumber } from "../validation.js";

const DEFAULT_SECONDS = 10;
export const DEFAULT_SHRINK_SECONDS = 15;

const MAX_JOBS = 256;

export interface SearchOptions extends Control {
  /** A fresh one, if absent. */
  readonly seed?: number;
  readonly cases?: number;
  /** All cores, if absent. */
  readonly jobs?: number;
  readonly shard?: Shard;
}

export interface HuntOptions extends SearchOptions {
  /** How long to search. Without it and without `cases`: 10 s, and up to a minute until the largest sizes have run. */
  readonly seconds?: number;
  readonly shrinkSeconds?: number;
  /** Narrows fields of the format, by name. */
  readonly ranges?: Record<string, NamedRange>;
  /** Replays this input, instead of searching. */
  readonly input?: string | Uint8Array;
  /** The right answer to `input`, for when no reference gives one. */
  readonly answer?: string | Uint8Array;
  /** Tried first, on the reference too, which must get each one right. */
  readonly samples?: readonly Test[];
  /** Tried before even the samples. */
  readonly lastFailure?: string;
  /** Seeds for which the generator's input has failed before, to try first. */
  readonly savedSeeds?: readonly number[];
  /** Earlier counterexamples, to try after the samples. Those that the format refuses are left out. */
  readonly saved?: readonly (string | Uint8Array)[];
  readonly limits?: Partial<Limits>;
  /** False leaves out the sanitized build of a C or C++ target. */
  readonly sanitize?: boolean;
  /** False gives the verdict and the counterexample alone: no cause, no rule and no lines. */
  readonly explain?: boolean;
  /** For the target's compiler. */
  readonly flags?: readonly string[];
  /** A solver's name, or a file. */
  readonly reference?: string;
  /** A file, and any arguments for it, among which `{seed}` stands for the seed. */
  readonly generator?: string;
  /** With one, the problem's format describes the input that only the interactor sees. */
  readonly interactor?: string;
  readonly checker?: string;
  readonly validator?: string;
  /** The absolute or relative error allowed in real numbers. */
  readonly tolerance?: number;
  /** Hears of anything that the reader skipped in `input`. */
  readonly onNote?: (note: string) => void;
}

export interface SearchBudget {
  readonly cases: number;
  readonly seconds: number;
  /** Time does not end the search until every shape has run at the largest size. */
  readonly finishesOpening: boolean;
  readonly shard?: Shard;
}

export type Settings = Omit<HuntOptions, "cases" | "seconds" | "shard"> &
  Required<
    Pick<HuntOptions, "seed" | "shrinkSeconds" | "ranges" | "saved" | "savedSeeds" | "sanitize" | "explain">
  > & {
    readonly budget: SearchBudget;
  };

const file = v.optional(v.string());
const text = v.union([v.string(), v.instance(Uint8Array)]);
const bound = v.union([v.bigint(), v.number(), v.string()]);
const shard = v.pipe(
  v.object({ index: wholeNumber(1), count: wholeNumber(1) }),
  v.check(({ index, count }) => index <= count, "Expected an index from 1 to the count"),
);

const SCHEMA = v.object({
  ...COMMON_OPTIONS,
  cases: v.optional(
    v.union([wholeNumber(1), v.literal(Number.POSITIVE_INFINITY)], "Expected a whole number from 1"),
  ),
  jobs: v.optional(wholeNumber(1, MAX_JOBS)),
  shard: v.optional(shard),
  seconds: v.optional(positive),
  shrinkSeconds: v.optional(v.pipe(v.number(), v.minValue(0))),
  ranges: v.optional(v.record(v.string(), v.object({ min: bound, max: bound }))),
  input: v.optional(text),
  answer: v.optional(text),
  samples: v.optional(v.array(v.object({ name: v.string(), input: text, answer: v.optional(text) }))),
  lastFailure: v.optional(v.string()),
  saved: v.optional(v.array(text)),
  savedSeeds: v.optional(v.array(wholeNumber(0))),
  sanitize: v.optional(v.boolean()),
  explain: v.optional(v.boolean()),
  reference: file,
  generator: file,
  interactor: file,
  checker: file,
  validator: file,
  tolerance: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  onNote: callback,
});

export function resolveOptions(given: HuntOptions): Settings {
  const options: HuntOptions = validated("option", SCHEMA, given);
  const {
    seed = freshSeed(),
    shrinkSeconds = DEFAULT_SHRINK_SECONDS,
    ranges = {},
    saved = [],
    sanitize = true,
    explain = true,
  } = options;
  const { cases = Number.POSITIVE_INFINITY, seconds, shard } = options;
  const budget =
    options.input === undefined
      ? {
          cases,
          seconds: seconds ?? (Number.isFinite(cases) ? Number.POSITIVE_INFINITY : DEFAULT_SECONDS),
          finishesOpening: seconds === undefined,
          shard,
        }
      : { cases: 1, seconds: Number.POSITIVE_INFINITY, finishesOpening: false };
  return {
    ...options,
    savedSeeds: options.savedSeeds ?? [],
    seed,
    shrinkSeconds,
    ranges,
    saved,
    sanitize,
    explain,
    budget,
  };
}
