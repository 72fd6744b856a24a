/** What is asked of one run of a process. */
export interface RunRequest {
  readonly seconds: number;
  readonly megabytes?: number;
  readonly stdin?: string;
  /** A fork server that was started with other variables is replaced. */
  readonly env?: Record<string, string>;
  /** Names under which the input is to lie in the scratch folder as well. */
  readonly inputFiles?: readonly string[];
  /** The judge reads its answer from this file, and from nowhere else. */
  readonly answerFile?: string;
  /** Nothing but the watchdog will measure its peak memory. */
  readonly isWatchedClosely?: boolean;
}

export interface Execution {
  /** Why the watchdog stopped it, if it did. */
  readonly stopped?: "time" | "sleep" | "memory" | "output";
  /** As the shell reports it: 128 plus the signal's number, for a signal. */
  readonly status: number;
  /** CPU time, but no more than the wall-clock time, since a runtime's own threads run beside the program. */
  readonly seconds: number;
  readonly wallSeconds: number;
  /** The most that the watchdog saw. */
  readonly megabytes: number;
  readonly stdout: Buffer;
  readonly stderr: string;
  /** The file that looks most like its answer, where one was looked for. */
  readonly outputFile?: { readonly name: string; readonly content: Buffer };
  /** It ran in a copy of a server, so its time and memory are not what a judge would see. */
  readonly isForked?: boolean;
}
