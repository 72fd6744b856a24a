import * as bitTricks from "../../bit-tricks.js";
import { requireFit, viewOf } from "../../workspace.js";
import type { InfectionInput } from "../statement.js";
import type { Town } from "./tiles.js";
import * as tiles from "./tiles.js";

const { countBits } = bitTricks;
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
  // A column is a byte, and a shift counts modulo 32, so −side · 8 drops the columns past the grid's edge.
  //   side = 6:   −48 & 31 = 16   and   −1 >>> 16 = 00 00 ff ff, for the columns 4 and 5
  const inLastTile = (-1 >>> (-side << 3)) | 0;
  let people = 0;
  for (let column = 0, tile = firstTile | 0; column < side; column += 4, tile++) {
    const inGrid = column + 4 < side ? -1 : inLastTile;
    const even = packAlternateRows(band, column, 2 * side) & inGrid;
    const odd = packAlternateRows(band, column + side, 2 * side) & inGrid;
    // A byte of `even` has ill and healthy for the rows 6, 4, 2 and 0, and one of `odd` for 7, 5, 3 and 1.
    //   even   i6 h6 i4 h4 i2 h2 i0 h0        well   h7 h6 h5 h4 h3 h2 h1 h0
    //   odd    i7 h7 i5 h5 i3 h3 i1 h1        ill    i7 i6 i5 i4 i3 i2 i1 i0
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
