/** Puts an input in order after its values have been drawn or edited: first its bounds and lengths, then its rules. */

import type { Random } from "../random.js";
import { meaningOf } from "./expressions/expression.js";
import {
  type IntegerField,
  type Item,
  isWithin,
  type Range,
  type Repeat,
  type TextField,
  variesByRow,
} from "./model.js";
import { clamp, contains, exactly, intersect, isEmpty, minOf } from "./ranges.js";
import { DeadEnd } from "./rules/rule.js";
import type { Scope } from "./scope.js";
import { resized, type Table } from "./table.js";

const PASSES = 40;
/** Effort is counted in values visited, so that giving up does not depend on the machine. */
const BASE_EFFORT = 20_000;
const EFFORT_PER_VALUE = 16;
/** Changing a size loses values, so the values get this many passes to themselves. */
const PASSES_BEFORE_SIZES = 4;

/** Later attempts at a value reach further. If each of many values started from the first, that would take quadratic time. */
export const nextFirstAttempt = (lastAttempt: number): number => Math.max(0, lastAttempt - 3);

export interface RepairStyle {
  /** A value that must move goes no further than it must, goes a little further, or goes anywhere. */
  readonly moves: "nearest" | "near" | "anywhere";
  /** Inequalities are met exactly at times, even where they hold already. */
  readonly seeksBoundaries?: boolean;
  /** A value that is redrawn stays small. */
  readonly keepsSimple?: boolean;
}

export class Repairer {
  /** How many values the rules have changed. */
  edits = 0;
  work = 0;
  pass = 0;
  /** Which operand to change first. */
  prefersLeft = false;
  /** Only what lies within this repeat's present round may change. */
  private round: Repeat;
  private line?: number;
  private effort = BASE_EFFORT;

  constructor(
    readonly scope: Scope,
    readonly random: Random,
    readonly style: RepairStyle,
  ) {
    this.round = scope.format.root;
  }

  /** Throws a `DeadEnd` where that cannot be done. */
  repairTable(repeat: Repeat, table: Table): void {
    for (let pass = 0; pass === 0 || !this.holdsOverTable(repeat, table); pass++) {
      if (pass === PASSES) throw new DeadEnd(this.line);
      this.spend(table.size / 2);
      const unchecked =
        table.size > 1 ? repeat.body.filter((item) => !this.keepsSteadyRange(item, table)) : repeat.body;
      if (unchecked.length === 0 && !repeat.rules.some((rule) => rule.repairRound)) continue;
      for (let row = 0; row < table.size; row++) {
        this.scope.enter(repeat, table, row);
        this.conform(repeat, unchecked);
        this.repairRound(repeat);
      }
    }
  }

  /** Mends the table if need be, after which its rounds need another look. */
  holdsOverTable(repeat: Repeat, table: Table): boolean {
    if (table.size === 0) return true;
    this.round = repeat;
    return repeat.rules.filter((rule) => rule.repairTable?.(table, this) === false).length === 0;
  }

  /** For a round that keeps its bounds and lengths already. */
  repairRound(repeat: Repeat): void {
    for (let pass = 0; pass < PASSES; pass++) {
      let isSettled = true;
      for (const rule of repeat.rules) {
        if (!rule.repairRound) continue;
        [this.round, this.pass, this.prefersLeft] = [repeat, pass, this.random.oneIn(2)];
        if (rule.repairRound(this)) continue;
        [isSettled, this.line] = [false, rule.line];
      }
      if (isSettled) return;
      this.conform(repeat);
    }
    throw new DeadEnd(this.line);
  }

  mayChange(field: IntegerField | TextField): boolean {
    if (!isWithin(field.owner, this.round)) return false;
    if (field.kind === "text") return true;
    return (
      field.role !== "counter" &&
      (field.role !== "size" || field.owner !== this.round || this.pass >= PASSES_BEFORE_SIZES)
    );
  }

  /** Brings the present value of a field within a target, or as near as its range allows. */
  move(field: IntegerField, target: Range): void {
    const current = this.scope.get(field);
    if (!this.mayChange(field) || contains(target, meaningOf(field, current))) return;
    const range = this.rangeOf(field);
    if (isEmpty(range)) return;
    const meanings = field.spelling?.meanings;
    if (meanings) {
      const places = [...meanings.keys()].filter(
        (at) => contains(range, BigInt(at)) && contains(target, meanings[at]),
      );
      if (places.length > 0) this.set(field, BigInt(this.pick(places)));
    } else {
      const allowed = intersect(range, target);
      this.set(field, isEmpty(allowed) ? clamp(target.min, range) : this.choose(allowed, current));
    }
  }

  redraw(field: IntegerField, attempt = this.pass): void {
    const range = this.rangeOf(field);
    if (this.mayChange(field) && !isEmpty(range)) this.set(field, this.draw(range, attempt));
  }

  set(field: IntegerField, value: bigint): void {
    this.scope.set(field, value);
    this.noteEdit(field.name);
    if (field.unstated?.of === "alternative") this.scope.forget();
  }

  noteEdit(name: string): void {
    this.edits++;
    this.scope.noteEdit(name);
  }

  /** A value of the range, for one that lies outside it. */
  choose(range: Range, current: bigint): bigint {
    const nearest = clamp(current, range);
    if (this.pass > 0 || this.style.moves === "nearest") return nearest;
    const { min, max } =
      this.style.moves === "near" ? intersect(range, { min: nearest - 3n, max: nearest + 3n }) : range;
    return min + this.random.belowBig(minOf(max - min + 1n, 2n ** 64n));
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return this.style.keepsSimple && this.pass === 0 ? choices[0] : this.random.pick(choices);
  }

  /** Any value of the range. A simple one strays further from zero with each attempt. */
  draw(range: Range, attempt: number): bigint {
    const simplest = clamp(0n, range);
    const reach = BigInt(attempt + 1);
    const { min, max } = this.style.keepsSimple
      ? intersect(range, { min: simplest - reach, max: simplest + reach })
      : range;
    const count = max - min + 1n;
    return min + (count < 2 ** 32 ? BigInt(this.random.below(Number(count))) : this.random.belowBig(count));
  }

  /** The input has this many more values, each of which may need some work. */
  allowFor(values: number): void {
    this.effort += EFFORT_PER_VALUE * values;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > this.effort) throw new DeadEnd(this.line);
  }

  /** The round's own sizes may only fall, since a larger one could break a cap. */
  private rangeOf(field: IntegerField): Range {
    const range = this.scope.range(field);
    return field.role === "size" && field.owner === this.round
      ? { min: range.min, max: this.scope.get(field) }
      : range;
  }

  /** Most columns have one range for all their rows, and are within it. */
  private keepsSteadyRange(item: Item, table: Table): boolean {
    if (item.kind !== "integer" || item.role === "counter" || variesByRow(item)) return false;
    const column = table.integers[item.slot];
    const range = this.scope.range(item);
    const [min, max] = item.wide ? [range.min, range.max] : [Number(range.min), Number(range.max)];
    for (let row = 0; row < column.length; row++) if (column[row] < min || column[row] > max) return false;
    return true;
  }

  private conform(repeat: Repeat, items = repeat.body): void {
    const { scope } = this;
    const { table, row } = scope.placeIn(repeat);
    for (const item of items) {
      if (!scope.has(item)) continue;
      if (item.kind === "integer") {
        const [value, range] = [
          scope.get(item),
          item.role === "counter" ? exactly(BigInt(row + 1)) : scope.range(item),
        ];
        if (contains(range, value)) continue;
        if (isEmpty(range)) throw new DeadEnd(this.line);
        scope.set(item, clamp(value, range));
        scope.noteEdit(item.name);
      } else if (item.kind === "text") {
        const length = (item.rows ? scope.count(item.rows) : 1) * scope.count(item.columns);
        const cells = table.texts[item.slot][row];
        if (cells.length === length) continue;
        this.spend(length / 4);
        table.texts[item.slot][row] = new Uint8Array(length).map((_, at) => cells[at % cells.length]);
        scope.noteEdit(item.name);
      } else {
        const [size, tables] = [scope.count(item.count), table.tables[item.slot]];
        if (tables[row].size !== size) {
          this.spend(size);
          tables[row] = resized(item, tables[row], size);
          scope.forget();
        }
        this.repairTable(item, tables[row]);
      }
    }
  }
}
