import { InputError } from "../errors.js";
import { LINE_END, SPACE } from "../text.js";
import { HIGH, LOW } from "./table.js";

const ZERO = 48;
const TWO_32 = 2 ** 32;

export function isSpace(code: number): boolean {
  if (code < 128) return code === 32 || (code >= 9 && code <= 13);
  return SPACE.test(String.fromCharCode(code));
}

/** A cursor over the text of an input. Lines are only counted when there is an error to report. */
export class Scanner {
  at = 0;

  constructor(readonly text: string) {}

  /** Moves to the next word, and says whether there is one. */
  hasMore(): boolean {
    const { text } = this;
    let { at } = this;
    while (at < text.length && isSpace(text.charCodeAt(at))) at++;
    this.at = at;
    return at < text.length;
  }

  peekWord(): string {
    let end = this.at;
    while (end < this.text.length && !isSpace(this.text.charCodeAt(end))) end++;
    return this.text.slice(this.at, end);
  }

  restOfLine(): string {
    const rest = this.text.slice(this.at);
    const end = rest.search(LINE_END);
    return end < 0 ? rest : rest.slice(0, end);
  }

  /**
   * The fast path for integers: takes up to 18 plain digits, if they lie in min..max, and leaves
   * anything else to the careful path. A `wide` value is stored exactly, as two 32-bit halves.
   */
  takeDigits(into: Int32Array, row: number, wide: boolean, min: number, max: number): boolean {
    const { text, at } = this;
    // Each part has at most nine digits, so neither ever leaves 32 bits.
    let head = 0;
    let tail = 0;
    let scale = 1;
    let end = at;
    for (; end < text.length; end++) {
      const digit = text.charCodeAt(end) - ZERO;
      if (digit < 0 || digit > 9) break;
      if (end - at < 9) head = head * 10 + digit;
      else if (end - at === 18) return false;
      else {
        tail = tail * 10 + digit;
        scale *= 10;
      }
    }
    if (end === at || (end < text.length && !isSpace(text.charCodeAt(end)))) return false;

    // Rounding can only move a value onto an end of the range, and never past it.
    const lower = (head & 0xffff) * scale + tail;
    const upper = (head >>> 16) * scale + Math.floor(lower / 0x10000);
    const rounded = upper * 0x10000 + (lower & 0xffff);
    if (rounded < min || rounded > max) return false;
    if (rounded >= TWO_32 && (rounded === min || rounded === max)) return false;

    if (wide) {
      into[2 * row + LOW] = (upper << 16) | (lower & 0xffff);
      into[2 * row + HIGH] = upper / 0x10000;
    } else into[row] = rounded;
    this.at = end;
    return true;
  }

  lineAt(position: number): number {
    const ends = new RegExp(LINE_END, "g");
    let line = 1;
    while (ends.test(this.text) && ends.lastIndex <= position) line++;
    return line;
  }

  /** Throws for the line of this position or, past the last word, for the line of that word. */
  fail(reason: string, position = this.at): never {
    throw new InputError(this.lineAt(Math.min(position, this.text.trimEnd().length - 1)), reason);
  }
}
