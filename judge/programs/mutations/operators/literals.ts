/** A number that is off by one, mistyped or too small, and a word that is misspelt. */

import { contentOf, integerOf } from "../../syntax/literals.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { type Code, isSize } from "../code.js";
import { type Mutant, replacing } from "../mutant.js";

/** From here on, a number is a modulus, a size or an infinity, and one more or less is seldom the slip. */
const LARGE = 1000n;
const MOST_ALIKE = 5;
const LEAST_CAPACITY = 50n;
const MOST_ROOM = 30_000_000n;
const SPARE_ROOM = 5n;

export function* nudgedNumber(node: SyntaxNode): Iterable<Mutant> {
  const [, digits, suffix] = (node.is("number") && /^(-?\d+)(n?)$/.exec(node.text)) || [];
  if (!digits || (node.isIn("return") && node.around("function")?.name?.text === "main")) return;
  const value = BigInt(digits);
  const operator = node.parent?.operator ?? "";
  // `n - 0` is better said by leaving the term out.
  const isTerm = node.isIn("binary", "unary") && /^[-+]$/.test(operator);
  // `n == -1` mostly just switches a branch off.
  const isSwitchedOff = value === 0n && /^[=!]==?$/.test(operator);
  const others = (...values: bigint[]): string[] =>
    values.filter((other) => !isTerm || other > 0n).map((other) => other + suffix);
  // Where `3 * n` will do for `2 * n`, it is mostly `2 * n + 1` that was meant.
  const odds = operator === "*" ? 1.2 : 2.5;
  yield* replacing(node, value < LARGE ? odds : 0.7, others(value + 1n), value > 2n ? "room" : undefined);
  yield* replacing(node, value < LARGE && !isSwitchedOff ? odds : 0.5, others(value - 1n));
  if (value < LARGE) yield* replacing(node, 0.25, others(value + 2n, value - 2n, value + 3n, 0n, -value));
}

/** Takes a constant whole, as in `1e9 + 7`. */
export function* otherConstant(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const value = integerOf(node);
  const { parent } = node;
  if (value === undefined || node.is("parentheses") || !parent) return;
  if (parent.lineage.some((outer) => outer.is("binary", "unary", "cast") && integerOf(outer) !== undefined))
    return;
  const [size, sign] = value < 0n ? [-value, "-"] : [value, ""];
  const digits = String(size).length;
  const alike = code.vocabulary.numbers
    .filter((other) => size > 3n && other !== size && Math.abs(String(other).length - digits) <= 1)
    .sort((a, b) => Math.abs(Number(a - size)) - Math.abs(Number(b - size)))
    .slice(0, MOST_ALIKE)
    .map((other) => sign + other);
  yield* replacing(node, size < LARGE ? 1.5 / Math.sqrt(alike.length) : 5, alike);

  const isStart = node.field === "value" || (parent.is("assignment") && parent.operator === "=");
  const infinities = code.dialect.infinities.map((infinity) => sign + infinity);
  if ((size >= 100n && !isSize(node)) || isStart)
    yield* size < LARGE ? replacing(node, 0.2, infinities) : replacing(node, 3, infinities, "width");
  if (isStart && value === 0n) yield* replacing(node, 0.2, [`-${infinities[0]}`]);
  if (value > 2n) yield* enlarged(node, value, code);
}

/** Arrays of one size mostly fall short together. */
function* enlarged(node: SyntaxNode, value: bigint, { nodes, vocabulary }: Code): Iterable<Mutant> {
  const isCapacity = isSize(node) || value >= LEAST_CAPACITY;
  const limits = vocabulary.limits.filter((limit) => isCapacity && limit >= value - 1n).slice(0, 2);
  const sizes = [...limits.map((limit) => limit + SPARE_ROOM), 2n * value, 10n * value, 100n * value];

  const alike = isSize(node) ? nodes.filter((other) => isSize(other) && other.text === node.text) : [node];
  const nameOf = (size: SyntaxNode): string | [] =>
    size.lineage.find(({ field }) => field === "declarator")?.name?.text ?? [];
  for (const [rank, size] of sizes.filter((each) => each <= MOST_ROOM || !isSize(node)).entries())
    for (const group of alike.length > 1 && alike[0] === node ? [[node], alike] : [[node]]) {
      const changes = group.map((each) => ({ node: each, text: String(size) }));
      yield {
        changes,
        odds: (isCapacity ? 2.5 : 0.5) / (1 + rank),
        fixes: "room",
        names: group.flatMap(nameOf),
      };
    }
}

export function* otherWord(node: SyntaxNode, { vocabulary }: Code): Iterable<Mutant> {
  const word = node.is("string", "character") ? contentOf(node).replace(/\\n$|\s+$/, "") : "";
  if (!/^[^\s%\\{]+$/.test(word)) return;
  const fits = (other: string): boolean =>
    !/[%\\"']/.test(other) &&
    (node.is("character") ? other.length === 1 : Math.abs(other.length - word.length) <= 2);
  const others = [...vocabulary.words, word.toLowerCase(), word.toUpperCase()].filter(fits);
  for (const other of others) {
    const startsAlike = word.length > 2 && other.slice(0, 2) === word.slice(0, 2);
    const isNear = startsAlike || other.toLowerCase() === word.toLowerCase();
    const odds = isNear ? (vocabulary.words.includes(other) ? 10 : 1) : 2 / others.length;
    yield* replacing(node, odds, [node.text.replace(word, () => other)]);
  }
}
