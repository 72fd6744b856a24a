/** Puts an input in order after its values have been drawn or edited: first its bounds and lengths, then its rules. */

import type { Random } from "../foundation/random.js";
import { DeadEnd, Fixer, type RepairStyle } from "./fixer.js";
import { type Item, type Repeat, variesByRow } from "./items.js";
import type { Format } from "./model.js";
import { Scope } from "./scope.js";
import { resized, type Table } from "./table.js";
import { clamp, contains, exactly, isEmpty } from "./values/ranges.js";

const PASSES = 40;

export class Repairer extends Fixer {
  constructor(
    private readonly format: Format,
    random: Random,
    style: RepairStyle,
  ) {
    super(new Scope(format.ranges), random, style, format.root);
  }

  /** Throws a `DeadEnd` where that cannot be done. */
  repairTable(repeat: Repeat, table: Table): void {
    for (let pass = 0; pass === 0 || !this.holdsOverTable(repeat, table); pass++) {
      if (pass === PASSES) throw new DeadEnd(this.line);
      this.spend(table.size / 2);
      const unchecked =
        table.size > 1 ? repeat.body.filter((item) => !this.keepsSteadyRange(item, table)) : repeat.body;
      if (unchecked.length === 0 && !this.format.rulesOf[repeat.id].some((rule) => rule.repairRound))
        continue;
      for (let row = 0; row < table.size; row++) {
        this.scope.enter(repeat, table, row);
        this.conform(repeat, unchecked);
        this.repairRound(repeat);
      }
    }
  }

  /** Repairs the table if need be, after which its rounds need another look. */
  holdsOverTable(repeat: Repeat, table: Table): boolean {
    if (table.size === 0) return true;
    this.round = repeat;
    const held = this.format.rulesOf[repeat.id].map((rule) => rule.repairTable?.(table, this));
    return !held.includes(false);
  }

  /** For a round that keeps its bounds and lengths already. */
  repairRound(repeat: Repeat): void {
    for (let pass = 0; pass < PASSES; pass++) {
      let isSettled = true;
      for (const rule of this.format.rulesOf[repeat.id]) {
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
        const value = scope.get(item);
        const range = item.role === "counter" ? exactly(BigInt(row + 1)) : scope.range(item);
        if (contains(range, value)) continue;
        if (isEmpty(range)) throw new DeadEnd(this.line);
        scope.set(item, clamp(value, range));
        scope.noteEdit(item.name);
      } else if (item.kind === "text") {
        const [[rows, columns], cells] = [scope.sides(item), scope.cells(item)];
        const length = rows * columns;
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
