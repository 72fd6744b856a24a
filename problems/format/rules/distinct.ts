import { constant, isConstant, shifted, solveFor } from "../expression.js";
import type { IntegerField } from "../model.js";
import type { Declaration, RuleSyntax } from "../notation/context.js";
import { parseLength, VALUES } from "../notation/parts.js";
import { ANY } from "../ranges.js";
import { DeadEnd, type Rule, type Sampler } from "../rule.js";
import { type Column, store } from "../table.js";

export const distinct: RuleSyntax = { word: "distinct", onList: distinctRule };

/** A distinct list of 1..n. */
export const permutation: RuleSyntax = {
  word: "perm",
  declare(declaration) {
    const { builder, owner, name, complain } = declaration;
    const count = parseLength(declaration);
    const list = builder.addRepeat(owner, count, VALUES, complain, name);
    const field = builder.addInteger(list, { name, low: constant(1n), high: count }, complain);
    builder.addRule(list, distinctRule(field, declaration));
    return "inline";
  },
};

function distinctRule(field: IntegerField, { builder, complain }: Declaration): Rule {
  const { name, slot, low, high, owner } = field;
  const { min, max } = builder.ranges[field.id];
  if (builder.interval(owner.count).min > max - min + 1n) {
    complain(`the range has only ${max - min + 1n} distinct values; expected a shorter list`);
  }
  return {
    checker: (_, fail) => (table) => {
      const seen = new Set<number | bigint>();
      return (row) => {
        const value = table.integers[slot][row];
        if (seen.has(value)) fail(`${name} has ${value} twice`);
        seen.add(value);
      };
    },
    narrows: isConstant(low)
      ? {
          fields: [...owner.count.variables],
          range: (size, domains) => {
            const { min, max } = domains[field.id];
            return solveFor(size, owner.count, { ...ANY, max: max - min + 1n }, domains);
          },
        }
      : undefined,
    requires: isConstant(low) ? [[owner.count, shifted(high, 1n - min)]] : [],
    constructs: { fields: [field], fill: (table, sampler) => fill(table.integers[slot], field, sampler) },
    followSlice(table, { sliceOf, dropRows, after }) {
      if (!sliceOf(owner.count) || !sliceOf(high)) return false;
      dropRows();
      closeRanks(table.integers[slot], after.range(field).min);
      return true;
    },
  };
}

function fill(column: Column, field: IntegerField, sampler: Sampler): void {
  const { range, next, uniform, arrange } = sampler.column(field);
  const choices = range.max - range.min + 1n;
  if (choices < column.length) throw new DeadEnd();
  if (choices <= 2 * column.length) {
    const offsets = sampler.random.shuffle(new Int32Array(Number(choices)).map((_, offset) => offset));
    for (let row = 0; row < column.length; row++) store(column, row, range.min + BigInt(offsets[row]));
  } else {
    const seen = new Set<number | bigint>();
    for (let row = 0; row < column.length; row++) {
      store(column, row, next());
      while (seen.has(column[row])) store(column, row, uniform());
      seen.add(column[row]);
    }
  }
  arrange(column);
}

function closeRanks(list: Column, lowest: bigint): void {
  const order = [...list.keys()].sort((a, b) => (list[a] < list[b] ? -1 : 1));
  for (const [rank, row] of order.entries()) store(list, row, lowest + BigInt(rank));
}
