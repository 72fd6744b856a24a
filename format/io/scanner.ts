import { isAscii } from "node:buffer";
import { InputError } from "../../foundation/errors.js";
import { toText, withAsciiSpaces } from "../../foundation/text.js";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

const UNMARKED = "If this is UTF-16, it needs a byte-order mark. Or save it as UTF-8";

export const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);
export const isLineEnd = (code: number): boolean => code === LINE_FEED || code === CARRIAGE_RETURN;

/** A cursor over the bytes of an input. Lines are only counted when there is an error to report. */
export class Scanner {
  at = 0;
  private endedAt = 0;
  private linesEnded = 0;

  /** UTF-8, in which every space and line end is ASCII. */
  readonly bytes: Buffer;
  /** The same memory, for the fast paths, which read four bytes at a time. */
  readonly codes: DataView;

  constructor(source: string | Uint8Array) {
    // ASCII is in that form already, and a copy of it would add a quarter to the time of reading.
    const { buffer, byteOffset, length } =
      typeof source !== "string" && isAscii(source) ? source : Buffer.from(withAsciiSpaces(toText(source)));
    this.bytes = Buffer.from(buffer, byteOffset, length);
    this.codes = new DataView(buffer, byteOffset, length);
  }

  get bytesLeft(): number {
    return this.bytes.length - this.at;
  }

  /** Moves to the next word, and says whether there is one. */
  hasMore(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && isSpace(bytes[at])) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Notes that the format ends a line here. Only what may be empty needs to know. */
  endLine(lines = 1): void {
    this.linesEnded = (this.endedAt === this.at ? this.linesEnded : 0) + lines;
    this.endedAt = this.at;
  }

  /** Moves past the line ends that are due and no further, so that an empty line is seen. */
  startLine(): void {
    let lines = this.endedAt === this.at ? this.linesEnded : 0;
    for (; isSpace(this.bytes[this.at]); this.at++) {
      if (isLineEnd(this.bytes[this.at]) && lines === 0) break;
      if (this.endsLineAt(this.at)) lines--;
    }
    this.linesEnded = 0;
  }

  /** Where the word under the cursor ends. */
  wordEnd(): number {
    const { bytes } = this;
    let end = this.at;
    while (end < bytes.length && !isSpace(bytes[end])) end++;
    return end;
  }

  lineEnd(): number {
    const { bytes } = this;
    let end = this.at;
    while (end < bytes.length && !isLineEnd(bytes[end])) end++;
    return end;
  }

  textUpTo(end: number): string {
    return this.bytes.toString("utf8", this.at, end);
  }

  peekWord(): string {
    return this.textUpTo(this.wordEnd());
  }

  takeWord(): string {
    const end = this.wordEnd();
    const word = this.textUpTo(end);
    this.at = end;
    return word;
  }

  restOfLine(): string {
    return this.textUpTo(this.lineEnd());
  }

  lineAt(position: number): number {
    let line = 1;
    for (let at = 0; at < position; at++) if (this.endsLineAt(at)) line++;
    return line;
  }

  /** Throws for the line of this position or, past the last word, for the line of that word. */
  fail(reason: string, position = this.at): never {
    const last = this.bytes.findLastIndex((code) => !isSpace(code));
    const hint = this.bytes.subarray(0, 2).includes(0) ? `. ${UNMARKED}` : "";
    throw new InputError(this.lineAt(Math.min(position, last)), reason + hint);
  }

  /** A carriage return and a line feed are one line end, which the line feed completes. */
  private endsLineAt(at: number): boolean {
    const { bytes } = this;
    return bytes[at] === LINE_FEED || (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED);
  }
}
