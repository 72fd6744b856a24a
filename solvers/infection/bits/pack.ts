import type { InfectionInput } from "../../../problems/infection.js";
import * as tricks from "../../bit-tricks.js";
import { requireFit, viewOf } from "../../workspace.js";
import type { Town } from "./tiles.js";
import * as tiles from "./tiles.js";

const { countBits } = tricks;
const { contagious, healthy } = tiles;

const EVEN_BITS = 0x55555555;

/** Fills the planes from the input. A cell's low bit is `healthy`, and its next bit is `ill`. */
export function packTown({ side, cells }: InfectionInput): Town {
  requireFit(side);
  const stride = ((side + 3) >> 2) + 1;
  const size = (((side + 7) >> 3) + 2) * stride;
  healthy.fill(0, 0, size);
  contagious.fill(0, 0, size);
  let people = 0;
  for (let top = 0; top < side; top += 8)
    people += packBand(bandAt(cells, side, top), side, (top / 8 + 1) * stride);
  return { stride, size, people };
}

/** Eight rows and the three cells that the last load runs over, padded with empty rooms at the grid's end. */
function bandAt(cells: Uint8Array, side: number, top: number): DataView {
  const length = 8 * side + 3;
  const band = cells.subarray(top * side, top * side + length);
  if (band.length === length) return viewOf(band);
  const padded = new Uint8Array(length);
  padded.set(band);
  return viewOf(padded);
}

function packBand(band: DataView, side: number, firstTile: number): number {
  const inLastTile = (-1 >>> (-side << 3)) | 0;
  let people = 0;
  for (let column = 0, tile = firstTile | 0; column < side; column += 4, tile++) {
    const inGrid = column + 4 < side ? -1 : inLastTile;
    const even = packAlternateRows(band, column, 2 * side) & inGrid;
    const odd = packAlternateRows(band, column + side, 2 * side) & inGrid;
    const well = (even & EVEN_BITS) | ((odd & EVEN_BITS) << 1);
    const ill = ((even >>> 1) & EVEN_BITS) | (odd & ~EVEN_BITS);
    healthy[tile] = well;
    contagious[tile] = ill;
    people += countBits(well | ill);
  }
  return people;
}

/** Four cells from each of four alternate rows, at two bits a cell. */
function packAlternateRows(band: DataView, cell: number, twoRows: number): number {
  const third = (cell + twoRows + twoRows) | 0;
  return (
    band.getInt32(cell, true) |
    (band.getInt32((cell + twoRows) | 0, true) << 2) |
    (band.getInt32(third, true) << 4) |
    (band.getInt32((third + twoRows) | 0, true) << 6)
  );
}
