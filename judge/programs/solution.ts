import type { Case } from "../../generators/case.js";
import type { Cause, RuntimeBug } from "../findings/causes.js";

export type RunFailure = "runtime-error" | "time-limit" | "memory-limit" | "output-limit";

export type Outcome = (
  | {
      readonly state: "answered";
      readonly output: Buffer;
      readonly isForked?: boolean;
      /** An interactor has accepted it. */
      readonly isAccepted?: boolean;
    }
  | {
      /** Only an interactor can call an answer wrong by itself. */
      readonly state: RunFailure | "wrong-answer";
      readonly detail: string;
      readonly ending?: Ending;
      /** An interactor has said that the input is not a valid one. */
      readonly isSkipped?: boolean;
      /** It and an interactor each waited for the other. */
      readonly isDeadlock?: boolean;
    }
) & {
  /** The end of its standard error, and all of it. Few runs need the second, which takes a while to tidy. */
  readonly stderr?: string;
  wholeStderr?(): string;
  readonly seconds?: number;
  readonly wallSeconds?: number;
  /** That of the run, where its language has one and the program could depend on it. */
  readonly hashSeed?: number;
  readonly megabytes?: number;
  readonly dialogue?: string;
  /** Where the run itself has shown one, should it be wrong. */
  readonly cause?: Cause;
};

/** How a process failed. */
export interface Ending {
  readonly status: number;
  readonly signal?: string;
  readonly description: string;
  /** The end of its standard error. */
  readonly tail: string;
  /** A failed assertion is the program's own check, and no memory error, whatever words it quotes. */
  readonly isAssertion: boolean;
  readonly isException: boolean;
  readonly isOwnMistake: boolean;
  readonly isOutOfHeap: boolean;
  /** The innermost line of its source that a stack trace names. */
  readonly line?: number;
  /** The bug that its runtime names, and the line that does so. */
  readonly named?: { readonly bug: RuntimeBug; readonly line: string };
}

/** V8's words for a stack overflow. */
export const OUT_OF_STACK = /Maximum call stack/;

/** The exit status with which a reference or a checker says that an input is not a valid one. */
export const SKIP_STATUS = 77;

export interface RunOptions {
  /** Overrides how long it may run. */
  readonly seconds?: number;
  /** Measures peak memory, which costs an extra process. */
  readonly measure?: boolean;
  /** Reruns it alone before blaming it for time or memory. */
  readonly rerunsAlone?: boolean;
  /** Its time will be compared with that of other runs, so no other runtime is tried on passing a limit. */
  readonly keepsRuntime?: boolean;
  /** For an ordinary run, instead of the program's present one. */
  readonly hashSeed?: number;
}

/** What a sanitizer said about one line. */
export interface Report {
  /** Such as `mine.cpp:37`. */
  readonly location: string;
  readonly message: string;
  readonly bug?: RuntimeBug;
  /** It ended the run, as the address sanitizer does. */
  readonly isFatal: boolean;
  /** It came from within the library's sort. */
  readonly isInSort: boolean;
}

/** By their numbers, from 1. */
export interface TracedLines {
  readonly ran: ReadonlySet<number>;
  /** Those with code, in the functions that were entered. */
  readonly runnable: ReadonlySet<number>;
}

export interface LineTracer {
  readonly source: readonly string[];
  /** Whether it can trace at all. That may take a build. */
  isReady(): Promise<boolean>;
  /** Adds a run to the record, and gives its output. Gives nothing for a run that had to be stopped. */
  run(text: string, seconds: number): Promise<Buffer | undefined>;
  /** The lines of all the runs since the last call. */
  take(): Promise<TracedLines | undefined>;
}

/** Ways to run a program that show what it depends on. */
export type Variant = `${"zeroed" | "patterned"}-${"heap" | "stack"}` | "checked-comparators" | "32-bit-long";
export type VariantRun = { readonly stdout: Buffer; readonly bug?: RuntimeBug };

/** Anything that answers inputs: one of a problem's solvers, a module that exports `solve`, or a program. */
export interface Solution {
  readonly kind: "solver" | "module" | "program";
  /** The solver's name, or the file's whole path. */
  readonly id: string;
  /** As short as tells it from the others that were opened with it. */
  readonly name: string;
  /** The most that its runs so far have needed. */
  readonly usage: { readonly slowestSeconds: number; readonly peakMegabytes: number | null };
  run(input: Case, options?: RunOptions): Promise<Outcome>;
  /** Runs the input under sanitizers, where the language has them. */
  inspect?(input: Case, seconds?: number): Promise<Report[]>;
  /** Gives nothing where there can be no such variant. */
  runVariant?(input: Case, variant: Variant): Promise<VariantRun | undefined>;
  readonly tracer?: LineTracer;
}

/** This machine is not the judge, so only this many times its time limit counts against a target. */
export const TIME_ALLOWANCE = 2;

export function timedOut(seconds: number): Outcome {
  return { state: "time-limit", detail: `still running after ${Number(seconds.toFixed(2))} s` };
}
