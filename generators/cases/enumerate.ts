/** Goes through a format's inputs in order, simplest first. An input is the list of the choices that made it. */

import { DeadEnd } from "../../format/fixer.js";
import type { Field, IntegerField, Repeat, TextField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { Scope } from "../../format/scope.js";
import { blankTable, type Table } from "../../format/table.js";
import { clamp, exactly, maxOf, minOf, type Range, widthOf } from "../../format/values/ranges.js";
import { extentsOfField, product } from "../../format/volume.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { readBack } from "../edits/repairs.js";

/** The values that a field may take, by rank. There are `count` of them. */
export interface Choices {
  readonly count: bigint;
  at(rank: bigint): bigint;
}

export interface Enumerating {
  /** An input with more values and characters than this is left out. */
  readonly maxValues: number;
  /** Takes one pass, where the simplest need not come first. */
  readonly isAnyOrder?: boolean;
  /** All of the range, if absent. */
  options?(field: IntegerField, range: Range): Choices | undefined;
  letters?(field: TextField): number[];
}

/** From zero outwards: 0, 1, −1, 2 and so on, as far as the range has them. */
function simplestFirst(range: Range): Choices {
  const centre = clamp(0n, range);
  const [below, above] = [centre - range.min, range.max - centre];
  const both = minOf(below, above);
  const at = (rank: bigint): bigint => {
    if (rank > 2n * both) return above > below ? centre + (rank - both) : centre - (rank - both);
    return rank % 2n ? centre + (rank + 1n) / 2n : centre - rank / 2n;
  };
  return { count: maxOf(0n, widthOf(range)), at };
}

export class Enumerator {
  hasEnded = false;
  /** Every input has been given, with none left out for its size. */
  isComplete = false;
  private hasLeftOut = false;
  private readonly ranks: number[] = [];
  private readonly counts: number[] = [];
  /** Inputs come in bands, by the sum of their ranks. */
  private band = { above: -1, upTo: 0, hasMore: false };

  constructor(
    private readonly format: Format,
    private readonly limits: Enumerating,
  ) {
    if (limits.isAnyOrder) this.band.upTo = Number.POSITIVE_INFINITY;
  }

  /** Gives nothing at the end, or when so many steps have led to no valid input. */
  next(steps: number): Table | undefined {
    for (let step = 0; step < steps && !this.hasEnded; step++) {
      const table = this.build();
      const isNew = this.weight > this.band.above;
      this.advance();
      const valid = table && isNew && (this.format.rules.length > 0 ? readBack(this.format, table) : table);
      if (valid) return valid;
    }
    return undefined;
  }

  private get weight(): number {
    return this.ranks.reduce((sum, rank) => sum + rank, 0);
  }

  /** As an odometer does. */
  private advance(): void {
    const { ranks, counts, band } = this;
    for (let weight = this.weight; ranks.length > 0; weight -= ranks.pop() ?? 0) {
      if (ranks[ranks.length - 1] + 1 >= counts[ranks.length - 1]) continue;
      if (weight < band.upTo) {
        ranks[ranks.length - 1]++;
        return;
      }
      band.hasMore = true;
    }
    this.hasEnded = !band.hasMore;
    this.isComplete = this.hasEnded && !this.hasLeftOut;
    this.band = { above: band.upTo, upTo: band.upTo + 1 + (band.upTo >> 2), hasMore: false };
  }

  private build(): Table | undefined {
    const { format, limits, ranks, counts } = this;
    const scope = new Scope(format.ranges);
    let [chosen, values] = [0, 0];
    const choose = (count: number): number => {
      if (count === 0) throw new DeadEnd();
      counts[chosen] = count;
      ranks[chosen] ??= 0;
      return ranks[chosen++];
    };
    const spend = (count: number): void => {
      values += count;
      this.hasLeftOut ||= values > limits.maxValues;
      if (values > limits.maxValues) throw new DeadEnd();
    };

    const fill = (repeat: Repeat): Table => {
      const size = scope.count(repeat.count);
      spend(size * repeat.body.filter(({ kind }) => kind === "integer").length);
      if (size > limits.maxValues) spend(size);
      const table = blankTable(repeat, size);
      scope.walk(repeat, table, (item, row) => {
        if (item.kind === "repeat") table.tables[item.slot][row] = fill(item);
        else if (item.kind === "text") {
          const [[rows, columns], letters] = [scope.sides(item), limits.letters?.(item)];
          spend(rows * columns);
          const letter = (): number =>
            letters ? letters[choose(letters.length)] : choose(item.alphabet.length);
          table.texts[item.slot][row] = new Uint8Array(rows * columns).map(letter);
        } else {
          const range = item.role === "counter" ? exactly(BigInt(row + 1)) : scope.range(item);
          const { count, at } = limits.options?.(item, range) ?? simplestFirst(range);
          scope.set(item, at(BigInt(choose(Number(count)))));
        }
      });
      return table;
    };
    return unlessThrown(DeadEnd, () => fill(format.root));
  }
}

/** The logarithm of a bound on how many inputs there are. It leaves the rules out. */
export function bitsOfSpace({ integers, texts, ranges }: Format): number {
  const choices = (field: Field): number =>
    field.kind === "text" ? field.alphabet.length : Number(widthOf(ranges[field.id]));
  return [...integers.filter(({ role }) => role !== "counter"), ...texts]
    .map((field) => Number(product(extentsOfField(field), ranges, "max")) * Math.log2(choices(field)))
    .reduce((sum, bits) => sum + bits, 0);
}
