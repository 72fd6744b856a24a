/** Compares outputs by tokens. They stay bytes, so that no two different ones decode to the same text. */
import { quoted } from "../foundation/errors.js";
import { outputText } from "./output-text.js";

const REAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

export interface Difference {
  /** Counted from 0. */
  readonly index: number;
  readonly expected: string | undefined;
  readonly actual: string | undefined;
}

/** How two tokens may differ and still match. */
export interface Leniency {
  /** The absolute or relative error allowed in real numbers. */
  readonly tolerance?: number;
  /** The two errors, where they are not both the tolerance. */
  readonly errors?: { readonly absolute: number; readonly relative: number };
  readonly ignoreCase?: boolean;
}

/** A cursor over an output's tokens, which copies none of them. */
class Tokens {
  start = 0;
  end = 0;

  constructor(readonly bytes: Buffer) {}

  /** Moves to the next token, and says whether there is one. */
  next(): boolean {
    const { bytes } = this;
    let at = this.end;
    while (at < bytes.length && isBlank(bytes[at])) at++;
    this.start = at;
    while (at < bytes.length && !isBlank(bytes[at])) at++;
    this.end = at;
    return at > this.start;
  }

  equals({ bytes, start, end }: Tokens): boolean {
    if (end - start !== this.end - this.start) return false;
    for (let at = 0; at < end - start; at++)
      if (bytes[start + at] !== this.bytes[this.start + at]) return false;
    return true;
  }

  get text(): string | undefined {
    return this.end > this.start ? outputText(this.bytes.subarray(this.start, this.end)) : undefined;
  }
}

const isBlank = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

export function isEmptyOutput(output: Buffer): boolean {
  return !new Tokens(output).next();
}

export function* tokensOf(output: Buffer): Generator<string> {
  for (const tokens = new Tokens(output); tokens.next(); ) yield tokens.text ?? "";
}

function isMatch(want: Tokens, got: Tokens, leniency: Leniency): boolean {
  const { tolerance, ignoreCase } = leniency;
  return (
    want.equals(got) ||
    (tolerance !== undefined && isClose(want.text, got.text, leniency)) ||
    (Boolean(ignoreCase) && want.text?.toLowerCase() === got.text?.toLowerCase())
  );
}

export function firstDifference(
  expected: Buffer,
  actual: Buffer,
  leniency: Leniency,
): Difference | undefined {
  if (expected.equals(actual)) return undefined;
  const [want, got] = [new Tokens(expected), new Tokens(actual)];
  for (let index = 0; Number(want.next()) + Number(got.next()) > 0; index++)
    if (!isMatch(want, got, leniency)) return { index, expected: want.text, actual: got.text };
  return undefined;
}

export function describeDifference({ index, expected, actual }: Difference): string {
  const [want, got] = [expected, actual].map((token) => (token === undefined ? "absent" : quoted(token)));
  return `token ${index + 1} should be ${want}, and is ${got}`;
}

/** The tokens of both, respelt so that those which match are equal. */
export function comparableTokens(expected: Buffer, actual: Buffer, leniency: Leniency): [string[], string[]] {
  const { tolerance, ignoreCase } = leniency;
  const [want, got] = [expected, actual].map((output) =>
    [...tokensOf(output)].map((token) => (ignoreCase ? token.toLowerCase() : token)),
  );
  if (tolerance === undefined) return [want, got];
  return [want, got.map((token, at) => (isClose(want[at], token, leniency) ? want[at] : token))];
}

/** The share of the tokens that differ. */
export function differingShare(expected: Buffer, actual: Buffer, leniency: Leniency): number {
  const [want, got] = [new Tokens(expected), new Tokens(actual)];
  let [all, differing] = [0, 0];
  for (; Number(want.next()) + Number(got.next()) > 0; all++) if (!isMatch(want, got, leniency)) differing++;
  return differing / Math.max(1, all);
}

function isClose(expected = "", actual = "", { tolerance = 0, errors }: Leniency): boolean {
  const { absolute = tolerance, relative = tolerance } = errors ?? {};
  const [want, got] = [Number(expected), Number(actual)];
  if (!REAL.test(expected) || !REAL.test(actual) || !Number.isFinite(want)) return false;
  // The sliver keeps a difference of exactly the tolerance from failing by rounding.
  return Math.abs(want - got) <= (1 + 1e-9) * Math.max(absolute, relative * Math.abs(want));
}

export function asInteger(token: string | undefined): bigint | undefined {
  return token !== undefined && INTEGER.test(token) ? BigInt(token) : undefined;
}

export function hasFewerTokens(one: Buffer, other: Buffer): boolean {
  const [fewer, more] = [new Tokens(one), new Tokens(other)];
  while (fewer.next()) more.next();
  return more.next();
}
