/** A hunt's options, and the one place where they are given their defaults. */

import type { Range } from "../../problems/format/model.js";
import { freshSeed } from "../../problems/random.js";
import type { Limits } from "../../problems/statement.js";
import type { Control } from "../control.js";
import type { Shard } from "../search.js";

const DEFAULT_SECONDS = 10;
export const DEFAULT_SHRINK_SECONDS = 15;

export interface SearchOptions extends Control {
  /** A fresh one, if absent. */
  readonly seed?: number;
  readonly cases?: number;
  /** All cores, if absent. */
  readonly jobs?: number;
  readonly shard?: Shard;
}

export interface HuntOptions extends SearchOptions {
  /** How long to search. Without it and without `cases`: 10 s, and on until the largest sizes have run. */
  readonly seconds?: number;
  readonly shrinkSeconds?: number;
  /** Narrows integers of the format, by name. */
  readonly ranges?: Record<string, Range>;
  /** Replays this input, instead of searching. */
  readonly input?: string | Uint8Array;
  /** Earlier counterexamples, to try after the samples. Those that the format refuses are left out. */
  readonly saved?: readonly (string | Uint8Array)[];
  readonly limits?: Partial<Limits>;
  /** False leaves out the sanitized build of a C or C++ target. */
  readonly sanitize?: boolean;
  /** For the target's compiler. */
  readonly flags?: readonly string[];
  /** A solver's name, or a file. */
  readonly reference?: string;
  readonly generator?: string;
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
  Required<Pick<HuntOptions, "seed" | "shrinkSeconds" | "ranges" | "saved" | "sanitize">> & {
    readonly budget: SearchBudget;
  };

export function resolveOptions(options: HuntOptions): Settings {
  const {
    seed = freshSeed(),
    shrinkSeconds = DEFAULT_SHRINK_SECONDS,
    ranges = {},
    saved = [],
    sanitize = true,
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
  return { ...options, seed, shrinkSeconds, ranges, saved, sanitize, budget };
}
