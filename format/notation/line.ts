import { FormatError, quoted } from "../../foundation/errors.js";
import { SPACE } from "../../foundation/text.js";

type Token = string | RegExp;

/** Compiling a pattern costs far more than trying it. */
const patterns = new Map<string, RegExp>();

function anchored(source: string): RegExp {
  const pattern = patterns.get(source) ?? new RegExp(`^(?:${source})`);
  patterns.set(source, pattern);
  return pattern;
}

/** A cursor over one line of a format. */
export class NotationLine {
  readonly indent: string;
  at = 0;

  constructor(
    readonly text: string,
    readonly number: number,
  ) {
    this.skipSpace();
    this.indent = [...text.slice(0, this.at).replace(/[\ufeff\u200b\u2060]/g, "")]
      .map((space) => (space === "\t" ? space : " "))
      .join("");
  }

  /** Nothing is left but a comment. */
  get ended(): boolean {
    return this.at === this.text.length || this.text[this.at] === "#";
  }

  /** What has been stepped over since that position. */
  since(start: number): string {
    return this.text.slice(start, this.at).trim();
  }

  /** Steps over the token and returns its text, if it comes next. */
  take(token: Token): string | undefined {
    const text = this.peek(token);
    if (text === undefined) return undefined;
    this.at += text.length;
    this.skipSpace();
    return text;
  }

  sees(token: Token): boolean {
    return this.peek(token) !== undefined;
  }

  /** Steps over a keyword, unless it is being declared as a name. */
  takeWord(word: string): boolean {
    // Every line is tried against every keyword, so most are spared making a pattern.
    if (!this.sees(word.slice(0, 2))) return false;
    return this.take(new RegExp(`${word.replace(" ", "\\s+")}\\b(?!\\s*:)`)) !== undefined;
  }

  expect(token: Token, what: string): string {
    return this.take(token) ?? this.expected(what);
  }

  expectEnd(): void {
    if (!this.ended) this.expected("the end of the line");
  }

  expected(what: string): never {
    const found = this.ended ? "the end of the line" : quoted(this.text.slice(this.at).split(SPACE)[0]);
    return this.mark()(`expected ${what}, found ${found}`);
  }

  /** Remembers the present column, for an error that only shows later. */
  mark(): Complaint {
    const column = this.at + 1;
    return (reason) => {
      throw new FormatError(this.number, column, reason);
    };
  }

  private peek(token: Token): string | undefined {
    if (typeof token === "string") return this.text.startsWith(token, this.at) ? token : undefined;
    return anchored(token.source).exec(this.text.slice(this.at))?.[0];
  }

  private skipSpace(): void {
    while (SPACE.test(this.text.charAt(this.at))) this.at++;
  }
}

export type Complaint = (reason: string) => never;
