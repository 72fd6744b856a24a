const DIRECTIONS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
] as const;

/** The cells above, left of, right of and below a cell, as far as the grid has them. */
export function neighbours(cell: number, rows: number, columns: number): number[] {
  const found: number[] = [];
  for (const direction of DIRECTIONS) {
    const row = Math.floor(cell / columns) + direction[0];
    const column = (cell % columns) + direction[1];
    if (row >= 0 && row < rows && column >= 0 && column < columns) found.push(row * columns + column);
  }
  return found;
}
