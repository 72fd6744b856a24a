/** The `where` rules that every one of some valid inputs keeps. Any of them may be one that the format does not state. */

import {
  type Alternative,
  ancestry,
  fieldsIn,
  type IntegerField,
  isCounter,
  isPrinted,
  measuredBy,
  type Repeat,
  type TextField,
} from "../format/items.js";
import type { Format } from "../format/model.js";
import { narrowFields } from "../format/narrow.js";
import { nameInRules, type Predicate, PredicateParser } from "../format/predicate.js";
import { type Table, valuesOf } from "../format/table.js";
import { maxOf, minOf } from "../format/values/ranges.js";
import type { Jury } from "../judge/jury.js";

/** The texts of some rules on one row of a repeat. `row` is that row's indices, and `index` is free for a `for` of their own. */
type Candidates = (row: string, index: string) => string[];

/** In a larger alphabet, a few samples lack most letters and digits by chance. */
const FEW_LETTERS = 4;
const COUNTS = ["> 0", "== 0", "<= 1", "== 1", "<= 2", "== 2", "== 3"];

/** `areMany` inputs show the letters too, as a generator's do and a few samples do not. */
export function inferConstraints(format: Format, inputs: Table[], areMany: boolean): Predicate[] {
  const integers = format.integers.filter((field) => field.name && !isCounter(field));
  const ownLine = ({ name, alternative }: IntegerField): Alternative | undefined =>
    format.named.get(name)?.length === 1 ? undefined : alternative;
  const candidates = [
    ...integers.flatMap((field) =>
      inEachRow(format, field.owner, ofValue(field, format.integers), ownLine(field)),
    ),
    ...integers.flatMap((field) =>
      field.owner.parent ? inEachRow(format, field.owner.parent, ofColumn(field)) : [],
    ),
    ...format.texts.flatMap((field) => inEachRow(format, field.owner, ofText(field, areMany))),
  ];
  // Alternatives that share a name give the same rules on its column.
  const different = new Map(
    candidates.map((rule) => [`${rule.owner.id} ${rule.alternative?.number} ${rule.text}`, rule]),
  );
  return [...different.values()].filter((rule) => inputs.length > 0 && inputs.every(rule.holdsInEveryRound));
}

/** They stand in for the rules that a format leaves out. A lost exponent is no such rule. */
export function constraintsOfSamples({ format, tests }: Jury): Predicate[] {
  const samples = tests.flatMap(({ input }) => (input.isGiven && input.table) || []);
  const lacksRules = format?.gaps.some(({ kind }) => kind === "rule" || kind === "guess");
  return format && lacksRules ? inferConstraints(format, samples, false) : [];
}

export function rangesSeen(format: Format, inputs: Table[]): Format {
  return narrowFields(format, (field) => {
    const values = inputs.flatMap((input) => valuesOf(input, field));
    return values.length > 0 ? { min: values.reduce(minOf), max: values.reduce(maxOf) } : undefined;
  });
}

/** No `where` line can stand within a list or a graph, so a rule on their rows stands outside, with a `for`. */
function inEachRow(
  format: Format,
  repeat: Repeat,
  candidates: Candidates,
  alternative?: Alternative,
): Predicate[] {
  const lists = ancestry(repeat).filter(({ name }) => name);
  const indices = [..."ijk"].map((letter) => {
    let name = letter;
    while (format.named.has(name)) name += letter;
    return name;
  });
  const rowAt = (depth: number): string => (depth > 0 ? `${rowAt(depth - 1)}[${indices[depth - 1]}]` : "");
  const name = fieldsIn(repeat).find((field) => field.name && isPrinted(field))?.name;
  const loops = lists.map((_, depth) => ` for ${indices[depth]} in 1..len(${name}${rowAt(depth)})`).join("");
  const parser = new PredicateParser(format, lists[0]?.parent ?? repeat, alternative);
  return candidates(rowAt(lists.length), indices[lists.length]).flatMap(
    // Its own `for` comes after those of the row, whose indices it names.
    (text) => parser.predicate(text.replace(/(?= for )|$/, loops)) ?? [],
  );
}

/** Its parity, and how it compares with each earlier field of its own row, or of the input as a whole. */
function ofValue(field: IntegerField, integers: readonly IntegerField[]): Candidates {
  const earlier = integers.filter(
    ({ id, name, owner }) => name && id < field.id && (owner === field.owner || !owner.parent),
  );
  return (row) => {
    const value = nameInRules(field, row);
    const others = earlier.map((other) => nameInRules(other, other.owner.parent ? row : ""));
    return [
      `${value} % 2 == 0`,
      `${value} % 2 == 1`,
      ...others.flatMap((other) => ["<=", ">=", "!="].map((relation) => `${other} ${relation} ${value}`)),
    ];
  };
}

/** Its order, and whether a list keeps within its length, as a permutation does. */
function ofColumn(field: IntegerField): Candidates {
  return (row, index) => {
    const list = (measuredBy(field) ?? field).name + row;
    const [own, next] = [index, `${index}+1`].map((at) => nameInRules(field, `${row}[${at}]`));
    const between = (relation: string): string =>
      `${own} ${relation} ${next} for ${index} in 1..len(${list})-1`;
    // The functions of a column of strings are of the strings, and not of their lengths.
    if (measuredBy(field)) return ["<=", ">=", "!="].map(between);
    return [
      `sorted(${list})`,
      `distinct(${list})`,
      ...[">=", "!="].map(between),
      ...(field.owner.name ? [`${own} <= len(${list}) for ${index} in 1..len(${list})`] : []),
    ];
  };
}

/** Order, symmetry, and how often each character occurs. */
function ofText({ name, alphabet }: TextField, takesEveryLetter: boolean): Candidates {
  const letters = [...alphabet].filter(
    (letter) => takesEveryLetter || alphabet.length <= FEW_LETTERS || /\W/.test(letter),
  );
  return (row, index) => {
    const text = name + row;
    return [
      `sorted(${text})`,
      `${text}[${index}] == ${text}[len(${text})+1-${index}] for ${index} in 1..len(${text})`,
      ...letters.flatMap((letter) =>
        COUNTS.map((count) => `count(${text},${JSON.stringify(letter)}) ${count}`),
      ),
    ];
  };
}
