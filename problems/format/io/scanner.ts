import { InputError } from "../../errors.js";
import { LINE_END, SPACE, toText } from "../../text.js";

export function isSpace(code: number): boolean {
  if (code < 128) return code === 32 || (code >= 9 && code <= 13);
  return SPACE.test(String.fromCharCode(code));
}

/** A cursor over the text of an input. Lines are only counted when there is an error to report. */
export class Scanner {
  at = 0;
  private endedAt = 0;
  private linesEnded = 0;

  readonly text: string;
  /** A byte for each character, for the fast paths. What is not ASCII stands as a byte that they leave alone. */
  readonly codes: DataView;

  constructor(source: string | Uint8Array) {
    this.text = toText(source);
    const bytes =
      typeof source !== "string" && source.length === this.text.length
        ? source
        : Buffer.from(this.text.replace(/[^\0-\x7f]/g, "\x80"), "latin1");
    this.codes = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Moves to the next word, and says whether there is one. */
  hasMore(): boolean {
    const { text } = this;
    let { at } = this;
    while (at < text.length && isSpace(text.charCodeAt(at))) at++;
    this.at = at;
    return at < text.length;
  }

  /** Notes that the format ends a line here. Only what may be empty needs to know. */
  endLine(lines = 1): void {
    this.linesEnded = (this.endedAt === this.at ? this.linesEnded : 0) + lines;
    this.endedAt = this.at;
  }

  /** Moves past the line ends that are due and no further, so that an empty line is seen. */
  startLine(): void {
    const { text } = this;
    for (
      let lines = this.endedAt === this.at ? this.linesEnded : 0;
      isSpace(text.charCodeAt(this.at));
      this.at++
    ) {
      if (!LINE_END.test(text[this.at])) continue;
      if (lines-- === 0) break;
      if (text.startsWith("\r\n", this.at)) this.at++;
    }
    this.linesEnded = 0;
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
