/** What a name means in an expression. */

import { quoted } from "../../foundation/errors.js";
import { variable } from "../expressions/expression.js";
import { type Field, isCounter, isVisible, lengthField } from "../items.js";
import type { ExpressionContext } from "./context.js";
import type { Complaint } from "./line.js";
import { type Quantity, quantity } from "./quantity.js";

/** Within an alternative, its own field. A counter is known only inside its repeat. */
export function lookUp(context: ExpressionContext, name: string, complain: Complaint): Field[] {
  const { builder, owner, line, lines } = context;
  const known = (other: string): Field[] =>
    builder.named.get(other)?.filter((field) => !isCounter(field) || isVisible(field, owner)) ?? [];
  const fields = known(name);
  const own = fields.filter(({ alternative }) => alternative && alternative === context.alternative);
  if (fields.length > 0) return own.length > 0 ? own : fields;

  const declaration = new RegExp(`\\b${name}\\s*:`);
  const isOnThisLine = declaration.test(line.text.slice(line.at));
  const later = isOnThisLine ? line : lines.find(({ text }) => declaration.test(text));
  if (later)
    complain(
      `${name} is used before it is declared, on line ${later.number}; expected an earlier name. A \`where\` rule below both can relate them`,
    );
  const names = [...builder.named.keys()].filter((other) => !other.includes(".") && known(other).length > 0);
  const expected = names.length > 0 ? `an earlier integer (${names.join(", ")})` : "a number";
  return complain(`unknown name ${quoted(name)}; expected ${expected}`);
}

/** A string's name means its length. */
export function quantityOf(fields: Field[], complain: Complaint): Quantity {
  const integers = fields.flatMap((field) => (field.kind === "integer" ? field : (lengthField(field) ?? [])));
  const [first] = fields;
  if (fields.length === 1 && first.kind === "text" && integers.length === 0) return quantity(first.columns);
  if (integers.length < fields.length)
    complain(`${first.name} is a string of a stated length in several alternatives; expected that length`);
  if (integers.some(({ spelling }) => spelling?.isWord))
    complain(`${first.name} is a word; expected a number`);
  return quantity(variable(...integers), decimalsOf(integers, complain));
}

export function decimalsOf(fields: Field[], complain: Complaint): number {
  const all = fields.map((field) => (field.kind === "integer" && field.spelling?.decimals) || 0);
  if (new Set(all).size > 1) complain(`${fields[0].name} has different decimals in different alternatives`);
  return all[0];
}
