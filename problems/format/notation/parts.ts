/** The parts that declarations and rules are made of: names, numbers, bounds and lengths. */

import { quoted } from "../../errors.js";
import { constant, type Expression, shifted, variable } from "../expression.js";
import { readInteger } from "../io/integer.js";
import { type IntegerField, isVisible, type Noun } from "../model.js";
import type { Context, Declaration } from "./context.js";
import type { NotationLine } from "./line.js";

const NAME = /[A-Za-z_]\w*/;
/** `2e5`, or `2*10^5` as statements write it. */
const NUMBER = /[+-]?(?:10\^\d+|\d+(?:\.\d+)?(?:[eE]\+?\d+| ?[*·×] ?10\^\d+)?)/;

export const VALUES: Noun = ["value", "values"];

export function parseName(context: Context): Declaration {
  const { line, builder } = context;
  const complain = line.mark();
  const name = line.expect(NAME, "a name, as in `n:1..100`");
  line.expect(/:/, `\`:\` after ${name}`);
  builder.declare(name, complain);
  return { ...context, name, complain };
}

export function parseTextLength(context: Context): { low: Expression; high?: Expression } {
  context.line.expect(/\[/, "a length, as in `[n]`");
  const low = parseBound(context);
  const high = context.line.take(/\.\./) ? parseBound(context) : undefined;
  context.line.expect(/\]/, "`]`");
  return { low, high };
}

export function parseLength(context: Context): Expression {
  const complain = context.line.mark();
  const { low, high } = parseTextLength(context);
  return high ? complain("only a string may leave its length unstated; expected a number or a name") : low;
}

export function parseRange(context: Context): { low: Expression; high: Expression } {
  const low = parseBound(context);
  context.line.expect(/\.\./, "`..` between the ends of a range");
  return { low, high: parseBound(context) };
}

export function parseBound(context: Context): Expression {
  const { line, owner } = context;
  const complain = line.mark();
  const base = line.sees(NAME) ? parseReference(context) : undefined;
  if (base && !isVisible(base, owner))
    complain(`${base.name} has many values here; expected a single integer`);
  const start = base ? 0n : parseNumber(line);
  const sign = line.take(/[+-]/);
  const offset = sign ? start + (sign === "-" ? -1n : 1n) * parseNumber(line) : start;
  if (line.sees(/[*/^(]/)) complain("expected a number, a name, or a name plus or minus a number");
  return base ? shifted(variable(base), offset) : constant(offset);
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
