import type { Expression } from "./expressions/expression.js";
import type { Format, IntegerField, Item, Range, Repeat } from "./model.js";
import { maxOf, minOf } from "./ranges.js";
import { type Place, store, type Table } from "./table.js";

/** Where a walk over one input is: the present row of each repeat. Expressions read their values through it. */
export class Scope {
  /** The values of a rule's `for` variables, outermost first. */
  readonly counters: bigint[] = [];
  private readonly tables: Table[] = [];
  private readonly rows: number[] = [];
  private readonly edits = new Map<string, number>();
  private readonly memos = new Map<object, { source: unknown; edits: number; value: unknown }>();

  constructor(readonly format: Format) {}

  enter({ id }: Repeat, table: Table, row: number): void {
    this.tables[id] = table;
    this.rows[id] = row;
  }

  placeIn({ id }: Repeat): Place {
    return { table: this.tables[id], row: this.rows[id] };
  }

  get({ owner, slot }: IntegerField): bigint {
    return BigInt(this.tables[owner.id].integers[slot][this.rows[owner.id]]);
  }

  set({ owner, slot }: IntegerField, value: bigint | number): void {
    store(this.tables[owner.id].integers[slot], this.rows[owner.id], value);
  }

  /** False where the present round takes another alternative. */
  has({ alternative }: Item): boolean {
    return !alternative || Number(this.get(alternative.selector)) === alternative.number;
  }

  count(length: Expression): number {
    return Number(length.evaluate(this));
  }

  range({ id, low, high }: IntegerField): Range {
    const { min, max } = this.format.ranges[id];
    return { min: maxOf(min, low.evaluate(this)), max: minOf(max, high.evaluate(this)) };
  }

  noteEdit(name: string): void {
    this.edits.set(name, (this.edits.get(name) ?? 0) + 1);
  }

  /** For when tables have been replaced, or a round takes another alternative. */
  forget(): void {
    this.memos.clear();
  }

  /** Works a value out once for as long as its source is the same object, and the name in it is not edited. */
  remember<Value>(key: object, source: unknown, name: string | undefined, compute: () => Value): Value {
    const edits = this.edits.get(name ?? "") ?? 0;
    const memo = this.memos.get(key);
    if (memo && memo.source === source && memo.edits === edits) return memo.value as Value;
    const value = compute();
    this.memos.set(key, { source, edits, value });
    return value;
  }
}
