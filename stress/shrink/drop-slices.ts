import type { IntegerField } from "../../format/items.js";
import { sizeFields } from "../../format/model.js";
import { valuesOf } from "../../format/table.js";
import { dropSlice } from "../../generators/edits/drop-slice.js";
import { type Candidates, chunkLength, chunksOf, type Shrinking } from "./pass.js";

export interface Dimension {
  readonly size: IntegerField;
  readonly occurrence: number;
  readonly length: number;
  /** How much of the length the range lets go. */
  readonly spare: number;
}

/** Lazy, since dropping a test changes which sizes there are inside the tests. */
export function* dimensionsOf(shrinking: Shrinking): Generator<Dimension> {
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
