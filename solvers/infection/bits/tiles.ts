/**
 * The rooms in tiles of 8 rows by 4 columns, a word each: byte c is column c, and bit r of it is
 * row r. A frontier is a thin line, and a squarish tile holds more of it than a piece of one row
 * would. Empty tiles lie all around, so every real tile has four neighbours.
 */
import { allocatePlane } from "../../workspace.js";

export const healthy: Int32Array = allocatePlane();
/** Those who have fallen ill, and have yet to pass it on. */
export const contagious: Int32Array = allocatePlane();
/** The tiles that are not 0 in `contagious`. */
export const active: Int32Array = allocatePlane();

export interface Outbreak {
  /** Still to come. */
  nights: number;
  /** The length of the list in `active`. */
  activeTiles: number;
}

export interface Town {
  /** From a tile to the one below it. */
  readonly stride: number;
  /** The tiles of a whole plane. */
  readonly size: number;
  /** How many rooms are not empty. */
  readonly people: number;
}

const TOP_ROW = 0x01010101;
const BOTTOM_ROW = TOP_ROW << 7;

/** The neighbours of some cells within their own tile. */
export function withinTile(cells: number): number {
  return ((cells << 1) & ~TOP_ROW) | ((cells >>> 1) & ~BOTTOM_ROW) | (cells << 8) | (cells >>> 8);
}

/** Their neighbours in the tiles around. */
export const inTileAbove = (cells: number): number => (cells & TOP_ROW) << 7;
export const inTileBelow = (cells: number): number => (cells >>> 7) & TOP_ROW;
export const inTileLeft = (cells: number): number => cells << 24;
export const inTileRight = (cells: number): number => cells >>> 24;
