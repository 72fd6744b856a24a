/** The queue of a textbook BFS, and the distance of each cell that has entered it. */
export class SearchQueue {
  readonly distances: Int32Array;
  private readonly cells: Int32Array;
  private head = 0;
  private tail = 0;

  /** `unreached` stands for the distance of every other cell. */
  constructor(
    size: number,
    private readonly unreached: number,
  ) {
    this.distances = new Int32Array(size).fill(unreached);
    this.cells = new Int32Array(size);
  }

  isEmpty(): boolean {
    return this.head === this.tail;
  }

  /** Adds the cell, unless it has been reached before. */
  reach(cell: number, distance: number): void {
    if (this.distances[cell] !== this.unreached) return;
    this.distances[cell] = distance;
    this.cells[this.tail++] = cell;
  }

  take(): number {
    return this.cells[this.head++];
  }
}
