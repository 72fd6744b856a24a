/** An edit may break a bound or a rule. Dropping an element, for instance, must adjust a total, a count or an index. */

import { DeadEnd, type RepairStyle } from "../../format/fixer.js";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import type { Repeat } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { Repairer } from "../../format/repair.js";
import { copyTable, rowHas, type Table } from "../../format/table.js";
import { magnitude } from "../../format/values/ranges.js";
import { InputError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";

/** A rule can be fixed in several ways, and only one of them may keep the failure. */
const VARIANTS = 4;
/** Past this, a repair that fails takes seconds. */
const MAX_VALUES_VARIED = 20_000;
const GENTLY: RepairStyle = { moves: "nearest", keepsSimple: true };

export interface Repaired {
  readonly table: Table;
  /** A rule changed values, so it may be no simpler than before. */
  readonly isChanged: boolean;
}

export function* repairsOf(format: Format, edited: Table): Generator<Repaired> {
  const values = countValues(edited);
  const hasRepairs = format.rules.some((rule) => rule.repairRound || rule.repairTable);
  for (let variant = 0; variant < (values > MAX_VALUES_VARIED ? 1 : VARIANTS); variant++) {
    const table = hasRepairs ? copyTable(edited) : edited;
    const repairer = new Repairer(format, new Random(`repair/${variant}`), GENTLY);
    repairer.allowFor(values);
    try {
      repairer.repairTable(format.root, table);
      yield { table, isChanged: hasRepairs };
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
    }
    if (repairer.edits === 0) return;
  }
}

/** The first repair that reads back. */
export function repaired(format: Format, edited: Table): Table | undefined {
  for (const { table } of repairsOf(format, edited)) {
    const input = readBack(format, table);
    if (input) return input;
  }
  return undefined;
}

/** The reader is the one judge of validity, so an edited table is valid when its print reads back. */
export function readBack(format: Format, table: Table): Table | undefined {
  return unlessThrown(InputError, () => readInput(format, printInput(format, table)));
}

export function countValues({ size, integers, texts, tables }: Table): number {
  const cells = texts.flat().reduce((total, { length }) => total + length, 0);
  return tables.flat().reduce((total, table) => total + countValues(table), size * integers.length + cells);
}

/** Smaller sizes first, and then values nearer to zero, from the start of the input on. Shrinking by this order must end. */
export function isSimpler(format: Format, a: Table, b: Table): boolean {
  const difference = countValues(a) - countValues(b);
  if (difference !== 0) return difference < 0;
  const [left, right] = [a, b].map((input) => weightsOf(format.root, input));
  for (const weight of left) {
    const other = right.next().value ?? 0n;
    if (weight !== other) return weight < other;
  }
  return false;
}

function* weightsOf({ body }: Repeat, table: Table): Generator<bigint, undefined> {
  for (let row = 0; row < table.size; row++) {
    for (const item of body.filter((other) => rowHas(other, table, row))) {
      if (item.kind === "repeat") yield* weightsOf(item, table.tables[item.slot][row]);
      else if (item.kind === "text") for (const cell of table.texts[item.slot][row]) yield BigInt(cell);
      else {
        const value = BigInt(table.integers[item.slot][row]);
        yield 2n * magnitude(value) + BigInt(value < 0n);
      }
    }
  }
}
