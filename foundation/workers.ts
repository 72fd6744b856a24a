/** Shares work out: among workers here, and among shards on other machines. */

export interface Shard {
  /** Counted from 1. */
  readonly index: number;
  readonly count: number;
}

/** How many of a shard's positions lie below this one. */
export function positionsBelow(position: number, { index, count }: Shard = { index: 1, count: 1 }): number {
  return Math.max(0, Math.ceil((position - index + 1) / count));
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
