/** What a rule may speak of, in the words of the `where` notation: a value, the least of a list, a letter's count. */

import { numberedBy } from "../../../format/expressions/forms.js";
import {
  type Field,
  type IntegerField,
  isVisible,
  isWithin,
  lengthField,
  type Repeat,
  type TextField,
} from "../../../format/items.js";
import { type Format, sizeFields } from "../../../format/model.js";
import { nameInRules } from "../../../format/predicate.js";
import { placesOf, type Table } from "../../../format/table.js";

export interface Feature {
  /** The name in the format that it is of. */
  readonly name: string;
  readonly text: string;
  /** Of two rules that fit, the one that costs less is the plainer. */
  readonly cost: number;
  /** Where it is no number, the conditions on it, such as `op == "add"` and `op == "del"`. */
  readonly cases?: string[];
  /** Only numbers with the same decimals are compared with each other. */
  readonly decimals?: number;
  /**
   * A label, such as a vertex, has no arithmetic. A member is the least, the greatest or an end of a list, and a total
   * is its sum or a count.
   */
  readonly meaning?: "label" | "member" | "total";
}

const MAX_LETTERS = 6;

/** The whole input, and each `repeat`. */
export function scopesOf(repeat: Repeat): Repeat[] {
  return [
    repeat,
    ...repeat.body.flatMap((item) => (item.kind === "repeat" && !item.name ? scopesOf(item) : [])),
  ];
}

/** `examples` are failing inputs, whose letters are the ones worth counting. */
export function featuresOf(format: Format, scope: Repeat, examples: Table[]): Feature[] {
  const isRelated = ({ owner, name }: Field): boolean =>
    name !== "" && (isWithin(scope, owner) || isWithin(owner, scope));
  // A name that several alternatives have is one column.
  const integers = format.integers
    .filter(isRelated)
    .filter(({ name }, at, all) => all.findIndex((other) => other.name === name) === at);
  return [
    ...integers.flatMap((field) => integerFeatures(format, field, scope)),
    ...format.texts.filter(isRelated).flatMap((field) => textFeatures(field, scope, examples)),
  ];
}

function integerFeatures(format: Format, field: IntegerField, scope: Repeat): Feature[] {
  const { name, owner, spelling, unstated } = field;
  // An index beside its size, as in `n k`, counts something.
  const isIndex = field.role === "index" || (numberedBy(field)?.owner ?? owner) !== owner;
  const isLabel = isIndex && !sizeFields(format).some((size) => size.owner === owner);
  const number = (text: string, cost: number, meaning?: Feature["meaning"]): Feature => ({
    name,
    text,
    cost,
    meaning,
    decimals: spelling?.decimals,
  });
  const words = format.integers.flatMap((other) => (other.name === name && other.spelling?.words) || []);
  if (isVisible(field, scope))
    return [
      spelling?.isWord
        ? wordFeature(name, "", 1, words)
        : number(nameInRules(field), 1, isLabel ? "label" : undefined),
    ];
  if (unstated || spelling?.isWord) return [];
  // The least or the sum of the ends of some edges says nothing about the graph.
  if (isLabel && !owner.name) return [];
  const last = owner.count.variables[0]?.unstated?.of === "rounds" ? `len(${name})` : owner.count.text;
  const ends = owner.parent === scope && !field.alternative ? ["1", last] : [];
  return [
    number(`min(${name})`, 2, "member"),
    number(`max(${name})`, 2, "member"),
    number(`sum(${name})`, 3, "total"),
    ...ends.map((end) => number(`${name}[${end}]`, 3, "member")),
    ...orderFeatures(name),
  ];
}

function wordFeature(name: string, indices: string, cost: number, words: string[]): Feature {
  const text = name + indices;
  return { name, text, cost, cases: words.map((word) => `${text} == ${JSON.stringify(word)}`) };
}

function orderFeatures(name: string): Feature[] {
  return [`distinct(${name})`, `sorted(${name})`].map((text) => ({
    name,
    text,
    cost: 2,
    cases: [text, `not ${text}`],
  }));
}

function textFeatures(field: TextField, scope: Repeat, examples: Table[]): Feature[] {
  const { name, alphabet, owner, slot, rows, columns } = field;
  const seen = examples
    .flatMap((input) => placesOf(input, owner))
    .flatMap(({ table, row }) => [...table.texts[slot][row]]);
  const letters =
    alphabet.length <= MAX_LETTERS
      ? [...Array(alphabet.length).keys()]
      : [...new Set(seen)].slice(0, MAX_LETTERS);
  const counts = letters.map(
    (letter): Feature => ({
      name,
      text: `count(${name},${JSON.stringify(alphabet[letter])})`,
      cost: 3,
      meaning: "total",
    }),
  );
  if (!isVisible(field, scope)) return counts;
  const end = (indices: string): Feature => wordFeature(name, indices, 2, [...alphabet]);
  if (rows) return [...counts, end("[1][1]"), end(`[${rows.text}][${columns.text}]`)];
  return [
    ...counts,
    end("[1]"),
    end(`[${lengthField(field) ? `len(${name})` : columns.text}]`),
    ...orderFeatures(name),
  ];
}
