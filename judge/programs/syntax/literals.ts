/** The numbers and the strings that a program spells out. */

import type { SyntaxNode } from "./node.js";

const MAX_EXPONENT = 64n;

const FOLDS: Record<string, (a: bigint, b: bigint) => bigint | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => (b >= 0n && b <= MAX_EXPONENT && a < 2n ** MAX_EXPONENT ? a ** b : undefined),
  "<<": (a, b) => (b >= 0n && b <= MAX_EXPONENT ? a << b : undefined),
};

/** The integer that a literal stands for, or an expression of literals such as `(int) 1e9 + 7`. */
export function integerOf(node: SyntaxNode): bigint | undefined {
  if (node.is("number")) return integerSpelt(node.text);
  const isNegation = node.is("unary") && node.operator === "-";
  if (!isNegation && !node.is("parentheses", "cast", "binary")) return undefined;
  const { parts } = node;
  const last = parts.length > 0 ? integerOf(parts[parts.length - 1]) : undefined;
  if (last === undefined || !node.is("binary")) return last && isNegation ? -last : last;
  const first = integerOf(parts[0]);
  return first === undefined ? undefined : FOLDS[node.operator]?.(first, last);
}

function integerSpelt(literal: string): bigint | undefined {
  const text = literal.replace(/['_]/g, "").replace(/(?:[iu](?:\d+|size)|[ul]+|n)$/i, "");
  if (/^0x[\da-f]+$/i.test(text)) return BigInt(text);
  const [, whole, fraction = "", exponent = "0"] = /^(-?\d+)(?:\.(\d*))?(?:e\+?(\d\d?))?$/i.exec(text) ?? [];
  if (!whole) return undefined;
  const digits = BigInt(whole + fraction) * 10n ** BigInt(exponent);
  const scale = 10n ** BigInt(fraction.length);
  return digits % scale === 0n ? digits / scale : undefined;
}

/** What stands between the quotes of a string or a character. */
export function contentOf({ text }: SyntaxNode): string {
  return /^\w*("""|'''|["'])(.*)\1$/s.exec(text)?.[2] ?? "";
}
