/** Runs numbered cases on several workers, and finds the lowest that fails, however the workers interleave. */
import { setImmediate } from "node:timers/promises";

export interface Shard {
  /** Counted from 1. */
  readonly index: number;
  readonly count: number;
}

export interface Hit<Found> {
  readonly position: number;
  readonly found: Found;
}

export interface Scanning<Found> {
  readonly workers: number;

  readonly shard?: Shard;
  /** Whether to stop short of this position. */
  isOver(position: number): boolean;
  /** Where the batch that starts at this position must end. At the next, if absent. */
  batchEnd?(position: number): number;
  /** Tries the positions in order, and stops at the first failure. */
  scan(positions: number[]): Promise<Hit<Found> | undefined>;
}

/** How many of a shard's positions lie below this one. */
export function positionsBelow(position: number, { index, count }: Shard = { index: 1, count: 1 }): number {
  return Math.max(0, Math.ceil((position - index + 1) / count));
}

export async function firstHit<Found>(job: Scanning<Found>): Promise<Hit<Found> | undefined> {
  const { workers, shard = { index: 1, count: 1 } } = job;
  let next = shard.index - 1;
  const ends: ({ position: number; error: unknown } | Hit<Found>)[] = [];

  const scanNextBatch = async (): Promise<boolean> => {
    const positions: number[] = [];
    if (ends.length > 0) return false;
    for (const end = job.batchEnd?.(next) ?? next + 1; next < end && !job.isOver(next); next += shard.count)
      positions.push(next);
    if (positions.length === 0) return false;
    try {
      const hit = await job.scan(positions);
      if (hit) ends.push(hit);
    } catch (error) {
      ends.push({ position: positions[0], error });
    }
    return true;
  };
  const worker = async (): Promise<void> => {
    // A scan may never touch the event loop, and Ctrl-C has to get through.
    while (await scanNextBatch()) await setImmediate();
  };

  // A target that fails on everything should not have to fail on every worker.
  await scanNextBatch();
  await Promise.all(Array.from({ length: workers }, worker));

  const [first] = ends.sort((a, b) => a.position - b.position);
  if (first && "error" in first) throw first.error;
  return first;
}

/** Gives a task every item, so many at a time, on several workers. */
export async function inBatches<Item>(
  items: readonly Item[],
  size: number,
  workers: number,
  task: (batch: Item[]) => Promise<void>,
): Promise<void> {
  const left = [...items];
  const worker = async (): Promise<void> => {
    while (left.length > 0) await task(left.splice(0, size));
  };
  await Promise.all(Array.from({ length: workers }, worker));
}
