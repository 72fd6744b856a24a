export function paintEach(
  rows: number,
  columns: number,
  cellAt: (row: number, column: number) => number,
): Uint8Array {
  const cells = new Uint8Array(rows * columns);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) cells[cell++] = cellAt(row, column);
  }
  return cells;
}
