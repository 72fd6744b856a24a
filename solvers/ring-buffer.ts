/** A first-in, first-out queue of 32-bit integers, which wraps round its storage and doubles when full. */
export class RingBuffer {
  private slots = new Int32Array(16);
  /** The capacity is a power of two, so a position wraps with one AND. */
  private mask = 15;
  /** Both count up for ever, and are wrapped on use. */
  private head = 0;
  private tail = 0;

  get size(): number {
    return (this.tail - this.head) | 0;
  }

  get capacity(): number {
    return this.mask + 1;
  }

  /** Grows if it is too full for a cell's four neighbours. One check for four pushes keeps a BFS tight. */
  makeRoomForFour(): void {
    if (((this.tail - this.head + 3) | 0) > this.mask) this.grow();
  }

  /** Call `makeRoomForFour` first. */
  push(value: number): void {
    this.slots[this.tail & this.mask] = value;
    this.tail = (this.tail + 1) | 0;
  }

  shift(): number {
    const value = this.slots[this.head & this.mask];
    this.head = (this.head + 1) | 0;
    return value;
  }

  /** With the old slots in both halves, every position finds its value under the new mask too. */
  private grow(): void {
    const doubled = new Int32Array(2 * this.capacity);
    doubled.set(this.slots);
    doubled.set(this.slots, this.capacity);
    this.slots = doubled;
    this.mask = doubled.length - 1;
  }
}
