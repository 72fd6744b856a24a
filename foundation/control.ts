/** How a caller stops a long task, and hears of its progress. */
export interface Control {
  /** Aborting it ends the run early, and keeps what was found. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  readonly phase: string;
  readonly done?: number;
  readonly total?: number;
}

/** Gives undefined for a task that Ctrl-C cut short, so that what was found before it can be kept. */
export async function unlessInterrupted<Result>(
  signal: AbortSignal | undefined,
  task: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await task();
  } catch (error) {
    if (signal?.aborted && error === signal.reason) return undefined;
    throw error;
  }
}

export function stopAfter(seconds: number, signal?: AbortSignal): () => boolean {
  const deadline = performance.now() + 1000 * seconds;
  return () => Boolean(signal?.aborted) || performance.now() > deadline;
}
