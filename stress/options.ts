import type { Range } from "../problems/format/model.js";
import type { Limits } from "../problems/statement.js";
import type { Shard } from "./search.js";

export interface SearchOptions {
  /** A fresh one, if absent. */
  readonly seed?: number;
  readonly cases?: number;
  /** All cores, if absent. */
  readonly jobs?: number;
  readonly shard?: Shard;
  /** Aborting it ends the run early, and keeps what was found. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  readonly phase: string;
  readonly done?: number;
  readonly total?: number;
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
