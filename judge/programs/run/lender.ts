/** Lends shells or servers to tasks, in the order in which they ask. The last one back goes out first, as it is the warmest. */
export class Lender<Item> {
  readonly idle: Item[] = [];
  private readonly waiting: { count: number; grant(items: Item[]): void }[] = [];

  /** The task gets one of them, and the others stay unused meanwhile. */
  async lend<Result>(count: number, task: (item: Item) => Promise<Result>): Promise<Result> {
    const items = await new Promise<Item[]>((grant) => {
      this.waiting.push({ count, grant });
      this.add();
    });
    try {
      return await task(items[0]);
    } finally {
      this.add(...items);
    }
  }

  add(...items: Item[]): void {
    this.idle.push(...items);
    while (this.waiting.length > 0 && this.waiting[0].count <= this.idle.length) {
      const [{ count, grant }] = this.waiting.splice(0, 1);
      grant(this.idle.splice(-count));
    }
  }
}
