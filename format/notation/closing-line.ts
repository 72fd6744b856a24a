/** A repeat whose count is not stated ends at the line of fixed words that follows it, or at the end of the input. */

import { canSpell, fixedWordOf, type Item, isCounter, isPrinted, openingsOf } from "../items.js";
import type { FormatBuilder } from "./builder.js";
import type { Declaration } from "./context.js";
import { NotationLine } from "./line.js";

/** Also adds the rule that no round looks like that line. The context's owner is the repeat. */
export function closingLineOf(context: Declaration): string[] {
  const { builder, owner: repeat, complain } = context;
  const siblings = repeat.parent?.body ?? [];
  const after = siblings.slice(siblings.indexOf(repeat) + 1);
  const line = after.slice(0, after.findIndex(({ endsLine }) => endsLine) + 1);
  const words = line.flatMap((item) => (item.alternative ? [] : (fixedWordOf(item) ?? [])));
  const isLast = after.length === 0 && repeat.parent === builder.root;
  if (!isLast && (words.length === 0 || words.length < line.length)) {
    complain(
      "the input does not say where this repeat ends; expected it to come last, or a line of fixed words such as `0 0` after it",
    );
  }

  const alternatives = openingsOf(repeat.body.find((item) => !isCounter(item)));
  const rounds =
    alternatives.length > 0
      ? alternatives.map(([first]) => repeat.body.filter((item) => item.alternative === first.alternative))
      : [repeat.body];
  for (const [index, items] of rounds.entries()) {
    const printed = items.filter(isPrinted);
    if (mayBeEmpty(printed[0], builder))
      complain(
        "the repeated part may start with nothing, so its repetitions could not be counted; expected a value first",
      );
    const equations = words.length > 0 ? equationsFor(printed, words) : undefined;
    if (!equations) continue;
    if (equations.length === 0)
      complain("the repeated part starts with the words of the closing line; expected them to differ");
    const line = new NotationLine(`not (${equations.join(" and ")})`, context.line.number);
    const alternative = alternatives[index]?.[0].alternative;
    for (const rule of context.rules)
      if (rule.word === "where" && "line" in rule) rule.line({ ...context, line, alternative });
  }
  return words;
}

function mayBeEmpty(item: Item, builder: FormatBuilder): boolean {
  if (item.kind === "integer") return false;
  const lengths = item.kind === "text" ? [item.rows ?? item.columns, item.columns] : [item.count];
  return lengths.some((length) => builder.interval(length).min < 1n);
}

/** What would make a round start with these words. There is nothing where it never could. */
function equationsFor(items: Item[], words: string[]): string[] | undefined {
  const values = items.flatMap((item): { name: string; field: Item }[] => {
    if (item.kind !== "repeat")
      return [{ name: item.kind === "text" && item.rows ? `${item.name}[1]` : item.name, field: item }];
    const length = item.count.kind === "constant" ? Number(item.count.value) : 1;
    const field = item.body.findLast(({ name }) => name === item.name) ?? item;
    return words.slice(0, length).map((_, at) => ({ name: `${item.name}[${at + 1}]`, field }));
  });
  const equations: string[] = [];
  for (const [at, { name, field }] of values.slice(0, words.length).entries()) {
    const word = words[at];
    if (field.kind === "repeat" || field.alternative !== items[0].alternative) break;
    if (!canSpell(field, word)) return undefined;
    const isQuoted = field.kind === "text" || field.spelling?.isWord;
    if (name) equations.push(`${name} == ${isQuoted ? JSON.stringify(word) : word}`);
  }
  return equations;
}
