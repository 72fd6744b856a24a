/** A file that stands for a standard stream of a fork server's runs. Truncation is slow, so it is put off where it can be. */

import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";

const MAX_NEW_BYTES = 4 * 2 ** 20;
const MAX_OLD_BYTES = 2 ** 16;

export class StreamFile {
  private readonly descriptor: number;
  /** As we last left it. */
  private size = 0;

  constructor(path: string) {
    this.descriptor = openSync(path, "w+");
  }

  get hasFlooded(): boolean {
    return fstatSync(this.descriptor).size - this.size > MAX_NEW_BYTES;
  }

  replace(text: string): void {
    const size = writeSync(this.descriptor, text, 0);
    if (size < this.size) ftruncateSync(this.descriptor, size);
    this.size = size;
  }

  /** What has been appended since the last call, unless that is too much, or the file has been cut short. */
  take(): Buffer | undefined {
    const count = fstatSync(this.descriptor).size - this.size;
    if (count < 0 || count > MAX_NEW_BYTES) return undefined;
    const content = Buffer.allocUnsafe(count);
    if (count > 0) this.size += readSync(this.descriptor, content, 0, count, this.size);
    if (this.size > MAX_OLD_BYTES) this.replace("");
    return content;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
