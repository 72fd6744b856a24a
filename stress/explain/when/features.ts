/** What a rule may speak of, in the words of the `where` notation: a value, the least of a list, a letter's count. */

import { numberedBy } from "../../../format/expressions/forms.js";
import {
  ancestry,
  type Field,
  type IntegerField,
  isVisible,
  isWithin,
  lengthField,
  type Repeat,
  type TextField,
} from "../../../format/items.js";
import { type Format, sizeFields } from "../../../format/model.js";
import { type Place, rowHas, rowsIn, type Table } from "../../../format/table.js";
import { isDistinct, isSorted } from "../../../format/values/order.js";
import { maxOf, minOf } from "../../../format/values/ranges.js";
import { meaningOf } from "../../../format/values/spelling.js";

/** One round of a repeat, after the rounds that it lies in. The first is the whole input. */
export type RoundPlaces = readonly Place[];

export interface Feature {
  /** The name in the format that it is of. */
  readonly name: string;
  readonly text: string;
  /** Of two rules that fit, the one that costs less is the plainer. */
  readonly cost: number;
  /** A truth is 1 or 0. Only numbers with the same decimals are compared with each other. */
  readonly kind: "number" | "word" | "truth";
  readonly decimals?: number;
  /**
   * A label, such as a vertex, has no arithmetic. A member is the least, the greatest or an end of a list, and a total
   * is its sum or a count.
   */
  readonly meaning?: "label" | "member" | "total";
  format(value: bigint): string;
  /** Gives nothing where the round lacks it. */
  valueIn(round: RoundPlaces): bigint | undefined;
}

const MAX_LETTERS = 6;

/** The whole input, and each `repeat`. */
export function scopesOf(repeat: Repeat): Repeat[] {
  return [
    repeat,
    ...repeat.body.flatMap((item) => (item.kind === "repeat" && !item.name ? scopesOf(item) : [])),
  ];
}

const rowsBelow = ({ table, row }: Place, { slot }: Repeat): Place[] => rowsIn(table.tables[slot][row]);

export function roundsOf(input: Table, scope: Repeat): RoundPlaces[] {
  let rounds: RoundPlaces[] = [rowsIn(input)];
  for (const repeat of ancestry(scope))
    rounds = rounds.flatMap((round) =>
      rowsBelow(round[round.length - 1], repeat).map((place) => [...round, place]),
    );
  return rounds;
}

/** The rows of a repeat that a round lies in, or that lie in it. */
function placesIn(round: RoundPlaces, owner: Repeat): Place[] {
  const path = ancestry(owner);
  let places = [round[Math.min(path.length, round.length - 1)]];
  for (const repeat of path.slice(round.length - 1))
    places = places.flatMap((place) => rowsBelow(place, repeat));
  return places;
}

/** `examples` are failing inputs, whose letters are the ones worth counting. */
export function featuresOf(format: Format, scope: Repeat, examples: Table[]): Feature[] {
  const isRelated = ({ owner, name }: Field): boolean =>
    name !== "" && (isWithin(scope, owner) || isWithin(owner, scope));
  const integers = format.integers.filter(isRelated);
  const names = new Set(integers.map(({ name }) => name));
  const named = (name: string): IntegerField[] => integers.filter((field) => field.name === name);
  return [
    ...[...names].flatMap((name) => integerFeatures(format, named(name), scope)),
    ...format.texts.filter(isRelated).flatMap((field) => textFeatures(field, scope, examples)),
  ];
}

/** A name that several alternatives have is one column. */
function integerFeatures(whole: Format, fields: IntegerField[], scope: Repeat): Feature[] {
  const [field] = fields;
  const { name, owner, spelling, unstated } = field;
  const listIn = (round: RoundPlaces): bigint[] =>
    placesIn(round, owner).flatMap(({ table, row }) => {
      const present = fields.find((other) => other.owner === owner && rowHas(other, table, row));
      return present ? meaningOf(present, BigInt(table.integers[present.slot][row])) : [];
    });
  const format = (value: bigint): string =>
    spelling?.isWord
      ? JSON.stringify(Buffer.from(value.toString(16), "hex").toString())
      : spelling?.decimals
        ? spelling.format(value)
        : String(value);
  const kind = spelling?.isWord ? "word" : "number";
  // An index beside its size, as in `n k`, counts something.
  const isIndex = field.role === "index" || (numberedBy(field)?.owner ?? owner) !== owner;
  const isLabel = isIndex && !sizeFields(whole).some((size) => size.owner === owner);
  const feature = (
    text: string,
    cost: number,
    of: (list: bigint[]) => bigint,
    meaning: Feature["meaning"] = "member",
  ): Feature => ({
    name,
    meaning,
    text,
    cost,
    kind,
    decimals: spelling?.decimals,
    format,
    valueIn(round) {
      const list = listIn(round);
      return list.length > 0 ? of(list) : undefined;
    },
  });
  if (isVisible(field, scope)) {
    const itself = feature(unstated?.of === "string" ? `len(${name})` : name, 1, ([value]) => value);
    return [{ ...itself, meaning: isLabel ? "label" : undefined }];
  }
  if (unstated || kind === "word") return [];
  const isList = owner.parent === scope && !field.alternative;
  // The least or the sum of the ends of some edges says nothing about the graph.
  if (isLabel && !owner.name) return [];
  const ends = [
    feature(`${name}[1]`, 3, ([first]) => first),
    feature(`${name}[${owner.count.text}]`, 3, (list) => list[list.length - 1]),
  ];
  return [
    feature(`min(${name})`, 2, (list) => list.reduce(minOf)),
    feature(`max(${name})`, 2, (list) => list.reduce(maxOf)),
    feature(`sum(${name})`, 3, (list) => list.reduce((sum, value) => sum + value), "total"),
    ...(isList ? ends : []),
    ...orderFeatures(name, listIn),
  ];
}

function orderFeatures(name: string, listIn: (round: RoundPlaces) => (bigint | number)[]): Feature[] {
  const truth = (text: string, holds: (list: (bigint | number)[]) => boolean): Feature => ({
    name,
    text,
    cost: 2,
    kind: "truth",
    format: String,
    valueIn: (round) => BigInt(holds(listIn(round))),
  });
  return [truth(`distinct(${name})`, isDistinct), truth(`sorted(${name})`, isSorted)];
}

function textFeatures(field: TextField, scope: Repeat, examples: Table[]): Feature[] {
  const { name, alphabet, rows, columns } = field;
  const cellsIn = (round: RoundPlaces): Uint8Array => {
    const texts = placesIn(round, field.owner).map(({ table, row }) => table.texts[field.slot][row]);
    return texts.length === 1 ? texts[0] : Buffer.concat(texts);
  };
  const seen = examples.flatMap((input) => [...cellsIn(rowsIn(input))]);
  const letters =
    alphabet.length <= MAX_LETTERS ? [...alphabet].keys() : [...new Set(seen)].slice(0, MAX_LETTERS);
  const format = (letter: bigint | number): string => JSON.stringify(alphabet[Number(letter)]);
  const counts = [...letters].map(
    (letter): Feature => ({
      name,
      text: `count(${name},${format(letter)})`,
      cost: 3,
      kind: "number",
      meaning: "total",
      format: String,
      valueIn: (round) => BigInt(cellsIn(round).reduce((count, cell) => count + Number(cell === letter), 0)),
    }),
  );
  if (!isVisible(field, scope)) return counts;
  const end = (indices: string, at: number): Feature => ({
    name,
    text: name + indices,
    cost: 2,
    kind: "word",
    format,
    valueIn(round) {
      const cell = cellsIn(round).at(at);
      return cell === undefined ? undefined : BigInt(cell);
    },
  });
  if (rows) return [...counts, end("[1][1]", 0), end(`[${rows.text}][${columns.text}]`, -1)];
  return [
    ...counts,
    end("[1]", 0),
    end(`[${lengthField(field) ? `len(${name})` : columns.text}]`, -1),
    ...orderFeatures(name, (round) => [...cellsIn(round)]),
  ];
}
