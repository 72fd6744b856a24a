import type { TextField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { copyTable, placesOf, type Table } from "../../format/table.js";
import { type Candidates, finerChunks, type Shrinking } from "./pass.js";

/** One string or grid of an input. */
export interface Text {
  readonly field: TextField;
  readonly cells: Uint8Array;
  /** A copy of the input with other cells in their place. */
  with(cells: Uint8Array): Table;
}

export function textsOf(format: Format, input: Table): Text[] {
  return format.texts.flatMap((field) =>
    placesOf(input, field.owner).map(({ table, row }, occurrence) => ({
      field,
      cells: table.texts[field.slot][row],
      with(cells: Uint8Array): Table {
        const copy = copyTable(input);
        placesOf(copy, field.owner)[occurrence].table.texts[field.slot][row] = cells;
        return copy;
      },
    })),
  );
}

const FIRST_LETTERS = 3;

/** Moves cells towards the start of their alphabet: by chunks, then letter by letter, then one by one. */
export function* simplifyCells(shrinking: Shrinking): Candidates {
  const { format, effort } = shrinking;
  for (const [index, { cells }] of textsOf(format, shrinking.best).slice(0, effort).entries()) {
    let current = cells;
    function* attempt(simpler: Uint8Array): Candidates {
      if (Buffer.compare(simpler, current) >= 0) return;
      const text = textsOf(format, shrinking.best).at(index);
      if (text?.cells.length !== simpler.length || !(yield text.with(simpler))) return;
      current = textsOf(format, shrinking.best).at(index)?.cells ?? simpler;
    }

    for (const { from, count } of finerChunks(cells.length, effort)) {
      yield* attempt(current.slice().fill(0, from, from + count));
    }
    for (const letter of new Set(current)) {
      for (let lower = 0; lower < Math.min(letter, FIRST_LETTERS); lower++) {
        yield* attempt(current.map((cell) => (cell === letter ? lower : cell)));
      }
    }
    for (let cell = 0; cell < Math.min(current.length, effort); cell++) {
      if (current[cell] > 1) yield* attempt(current.with(cell, 1));
    }
  }
}
