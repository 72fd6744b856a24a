/**
 * The last resort: a drop that only fails together with another change. Dropping a column moves a
 * cell one step nearer, so p must move by one too, and fewer numbers need to be larger to overflow.
 */

import { isConstant } from "../../format/expressions/expression.js";
import { type Format, valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { dropSlice, type Slice } from "../../generators/edits/drop-slice.js";
import { dimensionsOf } from "./drop-slices.js";
import { type Candidates, finerChunks, type Shrinking } from "./pass.js";
import { textsOf } from "./simplify-cells.js";

/** Beyond this many values, cells or positions, there are too many pairs to try. */
const FEW = 16;

export function* tradeOff(shrinking: Shrinking): Candidates {
  const { format, best } = shrinking;
  const slices = slicesOf(shrinking);
  for (const slice of slices.flatMap(acrossColumns)) if (yield dropSlice(format, best, slice)) return;
  for (const variant of variantsOf(format, best)) {
    for (const slice of slices) if (yield dropSlice(format, variant, slice)) return;
  }
}

function slicesOf(shrinking: Shrinking): (Slice & { length: number })[] {
  return [...dimensionsOf(shrinking)].flatMap(({ size, occurrence, length, spare }) =>
    finerChunks(length, length > FEW ? 2 : FEW)
      .filter(({ count }) => count <= spare)
      .map((chunk) => ({ size, occurrence, length, ...chunk })),
  );
}

/** In a square grid, the row and the column that go need not have the same number. */
function acrossColumns(slice: Slice & { length: number }): Slice[] {
  const places = slice.count === 1 && slice.length <= FEW ? slice.length : 0;
  return Array.from({ length: places }, (_, fromColumn) => ({ ...slice, fromColumn }));
}

function* variantsOf(format: Format, input: Table): Generator<Table> {
  for (const field of valueFields(format)) {
    const { min, max } = format.ranges[field.id];
    if (isConstant(field.high)) for (const end of [max, min]) yield withValues(input, field, () => end);
    const values = valuesOf(input, field);
    for (const [at, value] of values.length <= FEW ? values.entries() : []) {
      for (const nudged of [value + 1n, value - 1n].filter((to) => min <= to && to <= max)) {
        yield withValues(input, field, (old, index) => (index === at ? nudged : old));
      }
    }
  }
  for (const text of textsOf(format, input).slice(0, FEW)) {
    const letters = Math.min(3, text.field.alphabet.length);
    for (const [cell, letter] of text.cells.length <= FEW ? text.cells.entries() : []) {
      for (let other = 0; other < letters; other++)
        if (other !== letter) yield text.with(text.cells.with(cell, other));
    }
  }
}
