/** The directions are numbered: up, left, right and down. */
export const DIRECTIONS = 4;
export const OUTSIDE = -1;
const ROW_STEPS = [-1, 0, 0, 1];
const COLUMN_STEPS = [0, -1, 1, 0];

/** The next cell in a direction, or `OUTSIDE`. */
export function neighbour(
  row: number,
  column: number,
  direction: number,
  rows: number,
  columns: number,
): number {
  const nextRow = row + ROW_STEPS[direction];
  const nextColumn = column + COLUMN_STEPS[direction];
  const isInside = nextRow >= 0 && nextRow < rows && nextColumn >= 0 && nextColumn < columns;
  return isInside ? nextRow * columns + nextColumn : OUTSIDE;
}
