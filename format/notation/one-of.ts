/** `one of`: an integer that is not printed says which of the lines below it a round has. */

import { applied, constant, lowestValue, shifted } from "../expressions/expression.js";
import { canSpell, type Expression, type IntegerField, type Item, isPrinted } from "../items.js";
import { MINUS } from "../values/operators.js";
import { contains } from "../values/ranges.js";
import { readValue } from "../values/spelling.js";
import type { FormatBuilder } from "./builder.js";
import type { Context } from "./context.js";
import { parseLine } from "./declaration.js";
import { quantity, scaled } from "./quantity.js";

export function parseOneOf(context: Context, indent: string): void {
  const { builder, line, lines, owner } = context;
  const complain = line.mark();
  const name = line.takeWord("as") ? line.expect(/[A-Za-z_]\w*/, "a name after `as`") : "";
  if (name) builder.declare({ owner, name, complain });
  line.expectEnd();

  const end = lines.findIndex((other) => other.indent !== indent);
  const below = lines.splice(0, end < 0 ? lines.length : end);
  const openings: Item[][] = [];
  const choices = { low: constant(1n), high: constant(BigInt(below.length)) };
  const selector = builder.addInteger({ owner, name, complain }, choices, { of: "alternative", openings });

  const alternatives = below.map((other, index) => {
    if (other.sees(/(?:repeat|where|sum|one)\s+[^:\s]/))
      other.mark()("an alternative is one line of fields; expected this after the `one of`");
    const first = owner.body.length;
    parseLine({ ...context, line: other, alternative: { selector, number: index + 1 } });
    return singleWords(owner.body.slice(first));
  });

  const needed = alternatives.map(() => 1);
  for (const [later, words] of alternatives.entries()) {
    if (words.length === 0)
      below[later].mark()("expected an alternative to start with a word or a single value");
    for (const [earlier, others] of alternatives.slice(0, later).entries()) {
      const at = words.findIndex((item, place) => others[place] && differ(item, others[place], builder));
      if (at < 0) {
        below[later].at = indent.length;
        below[later].mark()(
          `this can look like line ${below[earlier].number}; expected them to differ in a fixed word, or in ranges that do not overlap`,
        );
      }
      for (const index of [earlier, later]) needed[index] = Math.max(needed[index], at + 1);
    }
  }
  openings.push(...alternatives.map((words, index) => words.slice(0, needed[index])));
}

/** The items at the start of a line that are each one word of the input. */
function singleWords(items: Item[]): Item[] {
  const printed = items.filter(isPrinted);
  const end = printed.findIndex(({ kind }) => kind === "repeat");
  return end < 0 ? printed : printed.slice(0, end);
}

function differ(a: Item, b: Item, builder: FormatBuilder): boolean {
  const couldBe = (item: Item, word: string): boolean => {
    if (item.kind !== "integer") return item.kind === "text" && canSpell(item, word);
    const value = readValue(item, word);
    return value !== undefined && contains(builder.ranges[item.id], value);
  };
  for (const one of [a, b]) {
    const other = one === a ? b : a;
    const words = one.kind === "integer" && one.spelling?.words;
    if (words) return !words.some((word) => couldBe(other, word));
    const letters = other.kind === "text" ? other.alphabet : "0123456789";
    if (one.kind === "text") return ![...letters].some((letter) => one.alphabet.includes(letter));
  }
  if (a.kind !== "integer" || b.kind !== "integer") return false;
  const decimals = Math.max(a.spelling?.decimals ?? 0, b.spelling?.decimals ?? 0);
  const end = (field: IntegerField, which: "low" | "high"): Expression =>
    scaled(quantity(field[which], field.spelling?.decimals), decimals);
  const isAbove = (one: IntegerField, other: IntegerField): boolean =>
    lowestValue(shifted(applied(MINUS, end(one, "low"), end(other, "high")), -1n), builder.ranges) >= 0n;
  return isAbove(a, b) || isAbove(b, a);
}
