import { constant, intervalOf, shifted, widthBetween } from "../expressions/expression.js";
import { compared } from "../expressions/logic.js";
import { DeadEnd, type Fixer, nextFirstAttempt, term } from "../fixer.js";
import { type Bounded, type Expression, type IntegerField, variesByRow } from "../items.js";
import type { Declaration, RuleSyntax } from "../notation/context.js";
import { parseLength, VALUES } from "../notation/parts.js";
import type { Drawing, Rule } from "../rule.js";
import { type Column, store } from "../table.js";
import { staysDistinct } from "../values/order.js";
import { minOf, widthOf } from "../values/ranges.js";
import { formatValue } from "../values/spelling.js";

export const distinct: RuleSyntax = { word: "distinct", onList: distinctRule };

/** A distinct list of 1..n, or of 0..n−1. */
export const permutation: RuleSyntax = {
  word: "perm",
  declare(declaration) {
    const { builder, line } = declaration;
    const count = parseLength(declaration);
    const list = builder.addRepeat(declaration, count, VALUES);
    const field = builder.addInteger(
      { ...declaration, owner: list },
      numbering(count, line.takeWord("from 0")),
    );
    builder.addRule(list, distinctRule(field, declaration));
    return "inline";
  },
};

export function numbering(count: Expression, isFromZero: boolean): Bounded {
  return isFromZero ? { low: constant(0n), high: shifted(count, -1n) } : { low: constant(1n), high: count };
}

function distinctRule(field: IntegerField, { builder, line, complain }: Declaration): Rule {
  const { name, slot, high, owner } = field;
  const choices = widthOf(builder.ranges[field.id]);
  if (builder.interval(owner.count).min > choices)
    complain(`the range has only ${choices} distinct values; expected a shorter list`);
  return {
    line: line.number,
    statement: { kind: "distinct", field },
    checker: (_, fail) => (table) => {
      const isNew = staysDistinct();
      return (row) => {
        const value = table.integers[slot][row];
        if (!isNew(value)) fail(`${name} has ${formatValue(field, value)} twice`);
      };
    },
    preconditions: [roomFor(field)],
    constructs: variesByRow(field)
      ? undefined
      : { fields: [field], fill: (table, drawing) => fill(table.integers[slot], field, drawing) },
    repairTable(table, fixer) {
      const column = table.integers[slot];
      const redraw = (row: number, attempt: number): void => {
        fixer.scope.enter(owner, table, row);
        fixer.redraw(field, attempt);
      };
      return makeDistinct(table.size, (row) => column[row], redraw, fixer);
    },
    followSlice(table, { sliceOf, dropRows, after }) {
      if (variesByRow(field) || !sliceOf(owner.count) || !sliceOf(high)) return false;
      dropRows();
      closeRanks(table.integers[slot], after.range(field).min);
      return true;
    },
  };
}

/** The list cannot be longer than its range, as that stands after any narrowing. */
function roomFor(field: IntegerField): Expression {
  const width = widthBetween(field);
  const room = term("width", {
    operands: [width],
    text: width.text,
    evaluate: (scope) => scope.evaluate(width),
    interval: (domains) => ({
      min: 0n,
      max: minOf(intervalOf(width, domains).max, widthOf(domains[field.id])),
    }),
  });
  return compared(field.owner.count, "<=", room);
}

/** Redraws each value that repeats another, and says whether there was none. */
export function makeDistinct(
  length: number,
  keyAt: (at: number) => unknown,
  redraw: (at: number, attempt: number) => void,
  fixer: Fixer,
): boolean {
  const isNew = staysDistinct();
  const repeated: number[] = [];
  // Another rule may need either of two equal values, so the first is not always the one that stays.
  const isBackwards = fixer.random.oneIn(2);
  for (let step = 0; step < length; step++) {
    const at = isBackwards ? length - 1 - step : step;
    if (!isNew(keyAt(at))) repeated.push(at);
  }
  // Enough for a list that must take every value of its range.
  let tries = 20 * length + 50;
  let attempt = 0;
  for (const at of repeated) {
    const first = nextFirstAttempt(attempt);
    attempt = first;
    do redraw(at, attempt++);
    while (!isNew(keyAt(at)) && tries-- > 0);
    fixer.spend(attempt - first);
  }
  return repeated.length === 0;
}

function fill(column: Column, field: IntegerField, drawing: Drawing): void {
  const { range, next, uniform, arrange } = drawing.column(field);
  const choices = widthOf(range);
  if (choices < column.length) throw new DeadEnd();
  if (choices <= 2 * column.length) {
    const offsets = drawing.random.shuffle(new Int32Array(Number(choices)).map((_, offset) => offset));
    for (let row = 0; row < column.length; row++) store(column, row, range.min + BigInt(offsets[row]));
  } else {
    const isNew = staysDistinct();
    for (let row = 0; row < column.length; row++) {
      store(column, row, next());
      while (!isNew(column[row])) store(column, row, uniform());
    }
  }
  arrange(column);
}

function closeRanks(list: Column, lowest: bigint): void {
  const order = [...list.keys()].sort((a, b) => (list[a] < list[b] ? -1 : 1));
  for (const [rank, row] of order.entries()) store(list, row, lowest + BigInt(rank));
}
