import type { Random } from "../../foundation/random.js";
import { paintEach } from "../../generators/shapes/paint.js";
import type { Shape, Shapes } from "../../generators/shapes/shape.js";

function noise(random: Random, rows: number, columns: number): Uint8Array {
  const cells = new Uint8Array(rows * columns);
  for (let cell = 0, bits = 0; cell < cells.length; cell++) {
    if (cell % 32 === 0) bits = random.word();
    cells[cell] = (bits >>> cell) & 1;
  }
  return cells;
}

function checkerboard(random: Random, rows: number, columns: number): Uint8Array {
  const corner = random.below(2);
  return paintEach(rows, columns, (row, column) => (corner + row + column) & 1);
}

function withDefects(cells: Uint8Array, defects: Iterable<number>): Uint8Array {
  for (const cell of defects) cells[cell] ^= 1;
  return cells;
}

function sparseDefects(random: Random, rows: number, columns: number): Uint8Array {
  const count = Math.max(random.between(1, 2), Math.round((rows * columns) / 5000));
  const defects = new Set(Array.from({ length: count }, () => random.below(rows * columns)));
  return withDefects(checkerboard(random, rows, columns), defects);
}

function patches(random: Random, rows: number, columns: number): Uint8Array {
  const side = Math.max(3, Math.ceil(Math.max(rows, columns) / 10));
  const isNoisy = noise(random, 10, 10);
  const cells = noise(random, rows, columns);
  return paintEach(rows, columns, (row, column) =>
    isNoisy[10 * Math.floor(row / side) + Math.floor(column / side)]
      ? cells[row * columns + column]
      : (row + column) & 1,
  );
}

function diagonalSeam(random: Random, rows: number, columns: number): Uint8Array {
  const corner = random.below(2);
  return paintEach(rows, columns, (row, column) => (corner + row + column + Number(row > column)) & 1);
}

/** Noise where this holds, and a checkerboard elsewhere. */
const noiseWhere =
  (isNoisy: (down: number, across: number) => boolean): Shape["paint"] =>
  (random, rows, columns) => {
    const cells = noise(random, rows, columns);
    return paintEach(rows, columns, (row, column) =>
      isNoisy(row / rows, column / columns) ? cells[row * columns + column] : (row + column) & 1,
    );
  };

const halfRandom = noiseWhere((_, across) => across < 0.5);
const islands = noiseWhere((down, across) => (5 * down) % 1 < 0.5 && (5 * across) % 1 < 0.5);

/** Half of it is a checkerboard with a defect in every few cells, which is too many for a lattice, and too few to flip at once. */
function halfSpeckled(random: Random, rows: number, columns: number): Uint8Array {
  return paintEach(
    rows,
    columns,
    (row, column) => (row + column + Number(2 * column < columns && random.oneIn(60))) & 1,
  );
}

const shape = (summary: string, paint: Shape["paint"]): Shape => ({ summary, paint, values: "mixed" });

const worstCase = (summary: string, paint: Shape["paint"]): Shape => ({
  ...shape(summary, paint),
  defeats: "code",
});

export const lifeShapes: Shapes = {
  random: shape("every cell at random: about 2 steps deep", noise),
  "one-colour": shape("every cell flips at once", (random, rows, columns) =>
    new Uint8Array(rows * columns).fill(random.below(2)),
  ),
  checkerboard: shape("nothing ever flips", checkerboard),
  "corner-defect": shape("a checkerboard with one corner changed: the deepest", (random, rows, columns) =>
    withDefects(checkerboard(random, rows, columns), [0]),
  ),
  "sparse-defects": shape("a checkerboard with one cell in 5,000 changed", sparseDefects),
  patches: shape("squares of noise among squares of checkerboard", patches),
  "diagonal-seam": shape("two checkerboards, out of step along the diagonal", diagonalSeam),
  "half-random": worstCase("noise beside a checkerboard", halfRandom),
  "random-islands": worstCase("25 islands of noise in a checkerboard", islands),
  "half-speckled": worstCase("a checkerboard with one cell in 60 changed, in one half", halfSpeckled),
  "early-speckles": {
    ...worstCase("a checkerboard with one cell in 120 changed, at step 4", (random, rows, columns) =>
      paintEach(rows, columns, (row, column) => (row + column + Number(random.oneIn(120))) & 1),
    ),
    pins: () => ({ p: 4n }),
  },
};
