/** Parses one `name:…` of a format, and spells it out as integers, texts and repeats. */
import { quoted } from "../errors.js";
import { MAX_NUMBERS } from "../limits.js";
import { type FormatBuilder, isVisible } from "./builder.js";
import { readInteger } from "./integer.js";
import { type Bound, constant, type IntegerField, type Noun, type Repeat, shifted } from "./model.js";
import type { Complaint, NotationLine } from "./notation-line.js";

const NAME = /[A-Za-z_]\w*/;
/** `2e5`, or `2*10^5` as statements write it. */
const NUMBER = /[+-]?(?:10\^\d+|\d+(?:\.\d+)?(?:[eE]\+?\d+| ?[*·×] ?10\^\d+)?)/;
const VALUES: Noun = ["value", "values"];
const ROWS: Noun = ["row", "rows"];

export interface Context {
  readonly builder: FormatBuilder;
  readonly line: NotationLine;
  readonly owner: Repeat;
}

interface Declaration extends Context {
  readonly name: string;
  readonly complain: Complaint;
}

/** Returns whether the declaration stays on one line of the input, or takes lines of its own. */
export function parseDeclaration(context: Context): "inline" | "lines" {
  const declaration = parseName(context);
  const { line } = context;
  if (line.takeWord("perm")) return parsePermutation(declaration);
  if (line.takeWord("tree")) return parseGraph(declaration, true);
  if (line.takeWord("graph")) return parseGraph(declaration, false);
  if (line.take(/(?=")/) !== undefined) return parseText(declaration);
  return parseIntegers(declaration);
}

function parseName(context: Context): Declaration {
  const { line, builder } = context;
  const complain = line.mark();
  const name = line.expect(NAME, "a name, as in `n:1..100`");
  line.expect(/:/, `\`:\` after ${name}`);
  builder.declare(name, complain);
  return { ...context, name, complain };
}

function parseIntegers(declaration: Declaration): "inline" | "lines" {
  const { builder, line, name, complain } = declaration;
  const range = parseRange(declaration);
  const counts: Bound[] = [];
  while (counts.length < 2 && line.take(/(?=\[)/) !== undefined) counts.push(parseLength(declaration));

  let { owner } = declaration;
  if (counts.length === 2) owner = builder.addRepeat(owner, counts[0], ROWS, complain, name);
  if (counts.length > 0) {
    owner = builder.addRepeat(owner, counts[counts.length - 1], VALUES, complain, name);
    owner.endsLine = counts.length === 2;
    owner.sorted = line.takeWord("sorted");
    owner.distinct = line.takeWord("distinct");
    owner.sorted ||= line.takeWord("sorted");
  }
  builder.addInteger(owner, { name, ...range }, complain);
  const room = builder.hull(range.high).max - builder.hull(range.low).min + 1n;
  if (owner !== declaration.owner && owner.distinct && builder.hull(owner.count).min > room) {
    complain(`the range has only ${room} distinct values; expected a shorter list`);
  }
  return counts.length === 2 ? "lines" : "inline";
}

function parsePermutation(declaration: Declaration): "inline" {
  const { builder, owner, name, complain } = declaration;
  const count = parseLength(declaration);
  const list = builder.addRepeat(owner, count, VALUES, complain, name);
  list.distinct = true;
  builder.addInteger(list, { name, low: constant(1n), high: count }, complain);
  return "inline";
}

function parseGraph(declaration: Declaration, tree: boolean): "lines" {
  const { builder, line, owner, name, complain } = declaration;
  const vertices = parseLength(declaration);
  const count = tree ? shifted(vertices, -1n) : parseLength(declaration);
  builder.useAsSize(vertices, "list", complain);
  builder.limitSize(name, owner, [vertices], MAX_NUMBERS, complain);
  const edges = builder.addRepeat(owner, count, ["edge", "edges"], complain, name);
  edges.graph = { vertices, tree, connected: line.takeWord("connected") || tree };
  for (const end of ["u", "v"]) {
    builder.addInteger(edges, { name: `${name}.${end}`, low: constant(1n), high: vertices }, complain);
  }
  while (!line.ended) {
    if (line.take(/(?=\w+\s*:)/) === undefined) line.expected("`connected`, or an integer such as `w:1..9`");
    const weight = parseName({ builder, line, owner: edges });
    builder.addInteger(edges, { name: weight.name, ...parseRange(weight) }, weight.complain);
  }
  edges.body[edges.body.length - 1].endsLine = true;
  return "lines";
}

function parseText(declaration: Declaration): "inline" | "lines" {
  const { builder, line, owner, name, complain } = declaration;
  const complainOfAlphabet = line.mark();
  const spelling = line.expect(/"(?:[^"\\]|\\.)*"/, 'characters between two `"`').slice(1, -1);
  const text = { name, spelling, alphabet: expandAlphabet(spelling, complainOfAlphabet) };
  const first = parseTextLength(declaration);
  const second = line.take(/(?=\[)/) === undefined ? undefined : parseTextLength(declaration);

  if (second && first.high) complain("expected the number of rows to be stated, as in `[n][1..50]`");
  const length = second ?? first;
  if (!length.high) {
    builder.addText(owner, { ...text, rows: second && first.low, columns: length.low }, complain);
    return second ? "lines" : "inline";
  }
  if (builder.hull(length.low).min < 1n) complain("an empty string cannot be read; expected a length from 1");
  const holder = second ? builder.addRepeat(owner, first.low, ROWS, complain, name) : owner;
  const base = builder.addInteger(
    holder,
    { name, low: length.low, high: length.high, unstated: true },
    complain,
  );
  base.referenced = true;
  builder.addText(holder, { ...text, columns: { base, offset: 0n } }, complain);
  if (second) holder.body[1].endsLine = true;
  return second ? "lines" : "inline";
}

function expandAlphabet(spelling: string, complain: Complaint): string {
  if (!/^[!-~]+$/.test(spelling)) complain("expected printable ASCII characters, with no space among them");
  const codes = new Set<number>();
  for (const [, first, last = first] of spelling.matchAll(/\\?(.)(?:-\\?(.))?/g)) {
    if (first > last) complain(`the range ${first}-${last} is empty; put a plain \`-\` first or last`);
    for (let code = first.charCodeAt(0); code <= last.charCodeAt(0); code++) codes.add(code);
  }
  return String.fromCharCode(...[...codes].sort((a, b) => a - b));
}

function parseTextLength(context: Context): { low: Bound; high?: Bound } {
  context.line.expect(/\[/, "a length, as in `[n]`");
  const low = parseBound(context);
  const high = context.line.take(/\.\./) ? parseBound(context) : undefined;
  context.line.expect(/\]/, "`]`");
  return { low, high };
}

function parseLength(context: Context): Bound {
  const complain = context.line.mark();
  const { low, high } = parseTextLength(context);
  return high ? complain("only a string may leave its length unstated; expected a number or a name") : low;
}

function parseRange(context: Context): { low: Bound; high: Bound } {
  const low = parseBound(context);
  context.line.expect(/\.\./, "`..` between the ends of a range");
  return { low, high: parseBound(context) };
}

export function parseBound(context: Context): Bound {
  const { line, owner } = context;
  const complain = line.mark();
  const base = line.take(/(?=[A-Za-z_])/) === undefined ? undefined : parseReference(context);
  if (base && !isVisible(base, owner))
    complain(`${base.name} has many values here; expected a single integer`);
  if (base) base.referenced = true;
  const start = base ? 0n : parseNumber(line);
  const sign = line.take(/[+-]/);
  const offset = sign ? start + (sign === "-" ? -1n : 1n) * parseNumber(line) : start;
  if (line.take(/(?=[*/^(])/) !== undefined)
    complain("expected a number, a name, or a name plus or minus a number");
  return { base, offset };
}

export function parseReference({ builder, line }: Context): IntegerField {
  const complain = line.mark();
  const name = line.expect(NAME, "a name");
  const known = builder.integers.map((field) => field.name).filter((other) => !other.includes("."));
  const choices = known.length ? `an earlier integer (${known.join(", ")})` : "a number";
  return (
    builder.integers.find((field) => field.name === name) ??
    complain(`unknown name ${quoted(name)}; expected ${choices}`)
  );
}

export function parseNumber(line: NotationLine): bigint {
  const complain = line.mark();
  const word = line.expect(NUMBER, "a number or an earlier name");
  const value = readInteger(word.replace(/^([+-]?)10\^/, "$11e").replace(/ ?[*·×] ?10\^/, "e"));
  if (value === "huge") return complain(`${quoted(word)} is past the limit of a signed 64-bit integer`);
  return typeof value === "bigint" ? value : complain(`expected a whole number, found ${quoted(word)}`);
}
