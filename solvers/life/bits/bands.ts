/**
 * The binary digits of every cell's distance, from the top, 32 cells at a time.
 *
 * The dilated planes cut the distances 1, 2, 3, … into bands of one width. A cell is in the lower
 * half of its band exactly when a move of half that width, along some axis, reaches the band below.
 * So a pass halves the bands. Cells that near each other differ by one band at most, so a band's
 * number is kept modulo 4, as a Gray code in two planes:
 *
 *   band    0  1  2  3  4        Going down from an even band changes `high`,
 *   low     0  1  1  0  0        and from an odd one `low`.
 *   high    0  0  1  1  0        A band is odd where the two differ.
 *
 * Only changes and differences count, so the two planes may as well be inverted. That lets the first
 * two dilated planes at which a band ends serve as they are, once the later ones are folded in.
 */
import { dilateUntilFull, fullFrom } from "./dilation.js";
import type { BitLayout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { colours, extendRow, flipping, near, stack, wordAt } = layoutModule;

/** Each plane is known by where it starts in the stack. A `high` plane comes right after its `low` one. */
export interface Bands {
  /** No cell is farther than this. */
  readonly radius: number;
  /** The dilated planes at which the widest bands end. */
  readonly limits: readonly number[];
  /** The `low` plane for each width of band, from the widest down to 1. */
  readonly codes: readonly number[];
  /** The colours at any even step past the radius. */
  readonly lateColours: number;
}

/** The planes that one pass reads and writes, and half the width of the bands that it starts from. */
type Halving = Record<"code" | "next" | "withinHalf" | "half", number>;

/** With a `reach`, which some cell must lie beyond, only the cells that it marks as `near` get their true bands. */
export function findBands(layout: BitLayout, reach = Number.POSITIVE_INFINITY): Bands {
  const { rows, words, stride, size } = layout;
  const radii = dilateUntilFull(layout, reach);
  const radius = radii[radii.length - 1];
  const widest = radius - radii[radii.length - 2];
  const limits = radii.slice(0, -1).flatMap((other, plane) => (other >= widest ? plane * size : []));
  const full = (radii.length - 1) * size;
  const codes = [limits[0] ?? full];
  if (radius >= reach) near.set(stack.subarray(full, full + size));

  stack.fill(-1, full, Math.max(full, codes[0] + 2 * size));
  for (let band = 2; band < limits.length; band++) {
    for (let row = 0; row < rows; row++)
      if (fullFrom[row] * size > limits[band])
        toggleBeyond(limits[band], limits[band % 2], wordAt(stride, row, 0), words);
  }

  let free = full + 2 * size;
  for (let half = widest >> 1; half > 0; half >>= 1, free += 2 * size) {
    const halving = {
      code: codes[codes.length - 1],
      next: free,
      withinHalf: radii.indexOf(half) * size,
      half,
    };
    for (let row = 0; row < rows; row++) halveRow(layout, halving, row);
    codes.push(free);
  }
  findLateColours(codes[codes.length - 1], free, size);
  return { radius, limits, codes, lateColours: free };
}

function toggleBeyond(limit: number, plane: number, first: number, words: number): void {
  const toLimit = (limit - plane) | 0;
  for (let word = (plane + first) | 0, end = (word + words) | 0; word < end; word++)
    stack[word] ^= ~stack[(word + toLimit) | 0];
}

/** Writes a row of the next two planes. The first band has none below it, so its lower half is a dilated plane. */
function halveRow(layout: BitLayout, { code, next, withinHalf, half }: Halving, row: number): void {
  const { rows, words, stride } = layout;
  const size = layout.size | 0;
  const first = (code + wordAt(stride, row, 0)) | 0;
  const end = (first + words) | 0;
  const up = Math.imul(Math.min(half, row), stride);
  const down = Math.imul(Math.min(half, rows - 1 - row), stride);
  const toWithin = (withinHalf - code) | 0;
  const toNext = (next - code) | 0;
  const shift = half | 0;
  const back = (32 - half) | 0;
  extendRow(layout, end);
  extendRow(layout, end + size);
  let low = stack[first];
  let high = stack[first + size];
  let lowBefore = -(low & 1) | 0;
  let highBefore = -(high & 1) | 0;
  for (let word = first; word < end; word++) {
    const twin = (word + size) | 0;
    const lowAfter = stack[(word + 1) | 0];
    const highAfter = stack[(twin + 1) | 0];
    const lowChanges =
      (low ^ ((low << shift) | (lowBefore >>> back))) |
      (low ^ ((low >>> shift) | (lowAfter << back))) |
      (low ^ stack[(word - up) | 0]) |
      (low ^ stack[(word + down) | 0]);
    const highChanges =
      (high ^ ((high << shift) | (highBefore >>> back))) |
      (high ^ ((high >>> shift) | (highAfter << back))) |
      (high ^ stack[(twin - up) | 0]) |
      (high ^ stack[(twin + down) | 0]);
    const odd = low ^ high;
    const inLowerHalf = (odd & lowChanges) | (~odd & highChanges) | stack[(word + toWithin) | 0];
    stack[(word + toNext) | 0] = odd ^ ~inLowerHalf;
    stack[(twin + toNext) | 0] = odd;
    lowBefore = low;
    highBefore = high;
    low = lowAfter;
    high = highAfter;
  }
}

/** Bands of width 1 are numbered from the distance 1, so an even band is an odd distance. */
function findLateColours(code: number, to: number, size: number): void {
  const low = code | 0;
  const high = (code + size) | 0;
  const late = to | 0;
  const end = size | 0;
  for (let word = 0; word < end; word++) {
    const isOddDistance = ~((stack[(low + word) | 0] ^ stack[(high + word) | 0]) | flipping[word]);
    stack[(late + word) | 0] = colours[word] ^ isOddDistance;
  }
}

export function distanceInBands(
  { limits, codes }: Bands,
  size: number,
  word: number,
  column: number,
): number {
  if ((flipping[word] >>> column) & 1) return 0;
  // From the outside in, since the first two planes are as they were only within all the others.
  let band = limits.length;
  while (band > 0 && (stack[limits[band - 1] + word] >>> column) & 1) band--;
  for (let level = 1; level < codes.length; level++) {
    const low = codes[level] + word;
    band = 2 * band + (((stack[low] ^ stack[low + size]) >>> column) & 1);
  }
  return band + 1;
}
