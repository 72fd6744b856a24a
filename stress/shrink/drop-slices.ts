/** Drops parts of lists, strings and grids. */

import { isConstant } from "../../format/expressions/expression.js";
import type { IntegerField } from "../../format/items.js";
import { type Format, sizeFields, valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { dropSlice, type Slice } from "../../generators/edits/drop-slice.js";
import { type Candidates, chunkLength, chunksOf, finerChunks, type Shrinking } from "./pass.js";
import { textsOf } from "./simplify-cells.js";

/** Beyond this many values, cells or positions, there are too many pairs to try. */
const FEW = 16;

interface Dimension {
  readonly size: IntegerField;
  readonly occurrence: number;
  readonly length: number;
  /** How much of the length the range lets go. */
  readonly spare: number;
}

/** Lazy, since dropping a test changes which sizes there are inside the tests. */
function* dimensionsOf(shrinking: Shrinking): Generator<Dimension> {
  const { ranges } = shrinking.format;
  for (const size of sizeFields(shrinking.format)) {
    const lengths = valuesOf(shrinking.best, size).slice(0, shrinking.effort).map(Number);
    for (const [occurrence, length] of lengths.entries()) {
      const spare = length - Number(ranges[size.id].min);
      if (spare > 0) yield { size, occurrence, length, spare };
    }
  }
}

/** Every size takes its turn at each coarseness, so a large input halves in all directions at once. */
export function* dropSlices(shrinking: Shrinking): Candidates {
  const { format, effort } = shrinking;
  for (const { size, occurrence, length, spare } of dimensionsOf(shrinking)) {
    yield dropSlice(format, shrinking.best, { size, occurrence, from: length - spare, count: spare });
  }
  for (let pieces = 2, canGoFiner = true; canGoFiner; ) {
    let isSmaller = false;
    canGoFiner = false;
    for (const { size, occurrence, length, spare } of dimensionsOf(shrinking)) {
      let left = spare;
      for (const { from, count } of chunksOf(length, chunkLength(length, pieces), effort)) {
        if (count > left || !(yield dropSlice(format, shrinking.best, { size, occurrence, from, count })))
          continue;
        left -= count;
        isSmaller = true;
      }
      canGoFiner ||= isSmaller || length > pieces;
    }
    if (!isSmaller) pieces *= 2;
  }
}

/**
 * The last resort: a drop that only fails together with another change. Dropping a column moves a
 * cell one step nearer, so p must move by one too, and fewer numbers need to be larger to overflow.
 */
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
