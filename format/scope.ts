import {
  type Expression,
  type IntegerField,
  type Item,
  lengthField,
  type Repeat,
  type TextField,
} from "./items.js";
import { type Place, rowHas, store, type Table } from "./table.js";
import { AND, UNDEFINED } from "./values/operators.js";
import { maxOf, minOf, type Range } from "./values/ranges.js";
import { meaningOf } from "./values/spelling.js";

/** It names what this round's alternative does not have. */
export const ABSENT: Error = new Error("the name has no value in this round");

/** A term works its own value out. */
export interface Evaluated {
  evaluate(scope: Scope): bigint;
}

/** Where a walk over one input is: the present row of each repeat. Expressions read their values through it. */
export class Scope {
  /** The values of a rule's `for` variables, outermost first. */
  readonly counters: bigint[] = [];
  private readonly tables: Table[] = [];
  private readonly rows: number[] = [];
  private readonly edits = new Map<string, number>();
  private readonly memos = new Map<unknown, { source: unknown; edits: number; value: unknown }>();

  /** `ranges` are the widest, by the ids of the fields. */
  constructor(readonly ranges: readonly Range[]) {}

  enter({ id }: Repeat, table: Table, row: number): void {
    this.tables[id] = table;
    this.rows[id] = row;
  }

  /** Enters each row of the table in turn, and visits the items that it has. */
  walk(repeat: Repeat, table: Table, visit: (item: Item, row: number) => void): void {
    for (let row = 0; row < table.size; row++) {
      this.enter(repeat, table, row);
      for (const item of repeat.body) if (rowHas(item, table, row)) visit(item, row);
    }
  }

  /** Enters each round of the repeat in turn, until `visit` says yes. Says whether it did. */
  someRound(input: Table, repeat: Repeat, visit: () => boolean): boolean {
    const someRow = (table: Table): boolean => {
      for (let row = 0; row < table.size; row++) {
        this.enter(repeat, table, row);
        if (visit()) return true;
      }
      return false;
    };
    const { parent, slot } = repeat;
    if (!parent) return someRow(input);
    return this.someRound(input, parent, () =>
      someRow(this.tables[parent.id].tables[slot][this.rows[parent.id]]),
    );
  }

  /** One that stays in this round, and so keeps what it has worked out there. */
  copy(): Scope {
    return Object.assign(new Scope(this.ranges), { tables: [...this.tables], rows: [...this.rows] });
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

  cells({ owner, slot }: TextField): Uint8Array {
    return this.tables[owner.id].texts[slot][this.rows[owner.id]];
  }

  /** A length that the input does not state follows the cells. */
  setCells(field: TextField, cells: Uint8Array): void {
    const [{ id }, length] = [field.owner, lengthField(field)];
    this.tables[id].texts[field.slot][this.rows[id]] = cells;
    if (length) this.set(length, cells.length);
  }

  /** A string is a grid of one row. */
  sides({ rows, columns }: TextField): [rows: number, columns: number] {
    return [rows ? this.count(rows) : 1, this.count(columns)];
  }

  /** False where the present round takes another alternative. */
  has({ alternative }: Pick<Item, "alternative">): boolean {
    return !alternative || Number(this.get(alternative.selector)) === alternative.number;
  }

  /** Of the fields that share a name, the one that the present round has. */
  present(fields: readonly IntegerField[]): IntegerField {
    for (const field of fields) if (this.has(field)) return field;
    throw ABSENT;
  }

  evaluate(expression: Expression): bigint {
    switch (expression.kind) {
      case "constant":
        return expression.value;
      case "variable": {
        const field = this.present(expression.variables);
        return meaningOf(field, this.get(field));
      }
      case "operation": {
        const { operator, left, right } = expression;
        const first = this.evaluate(left);
        return operator === AND && first === 0n ? first : operator.apply(first, this.evaluate(right));
      }
      case "term":
        return (expression as Expression & Evaluated).evaluate(this);
    }
  }

  /** Gives nothing where the expression has no value, or names what the round lacks. */
  tryToEvaluate(expression: Expression): bigint | undefined {
    try {
      return this.evaluate(expression);
    } catch (error) {
      if (error === ABSENT || error === UNDEFINED) return undefined;
      throw error;
    }
  }

  count(length: Expression): number {
    return Number(this.evaluate(length));
  }

  range({ id, low, high }: IntegerField): Range {
    const { min, max } = this.ranges[id];
    return { min: maxOf(min, this.evaluate(low)), max: minOf(max, this.evaluate(high)) };
  }

  noteEdit(name: string): void {
    this.edits.set(name, (this.edits.get(name) ?? 0) + 1);
  }

  /** For when tables have been replaced, or a round takes another alternative. */
  forget(): void {
    this.memos.clear();
  }

  /** Works a value out once for as long as its source is the same object, and the name in it is not edited. */
  remember<Value>(key: unknown, source: unknown, name: string | undefined, compute: () => Value): Value {
    const edits = this.edits.get(name ?? "") ?? 0;
    const memo = this.memos.get(key);
    if (memo && memo.source === source && memo.edits === edits) return memo.value as Value;
    const value = compute();
    this.memos.set(key, { source, edits, value });
    return value;
  }
}
