// A solver for life, with one bug: it turns p into a double.
export function solve({ rows, columns, cells, queryRows, queryColumns, querySteps }) {
  const neighbours = (cell) => {
    const found = [];
    if (cell >= columns) found.push(cell - columns);
    if (cell < (rows - 1) * columns) found.push(cell + columns);
    if (cell % columns > 0) found.push(cell - 1);
    if (cell % columns < columns - 1) found.push(cell + 1);
    return found;
  };

  // A cell starts to flip after as many steps as it lies from one that has a twin beside it.
  const start = new Int32Array(cells.length).fill(-1);
  const queue = [...cells.keys()].filter((cell) =>
    neighbours(cell).some((next) => cells[next] === cells[cell]),
  );
  for (const cell of queue) start[cell] = 0;
  for (const cell of queue)
    for (const next of neighbours(cell))
      if (start[next] < 0) {
        start[next] = start[cell] + 1;
        queue.push(next);
      }

  return Uint8Array.from([...querySteps], (p, query) => {
    const cell = (queryRows[query] - 1) * columns + queryColumns[query] - 1;
    if (start[cell] < 0 || p <= start[cell]) return cells[cell];
    const flips = (Number(p) - start[cell]) % 2;
    return cells[cell] ^ flips;
  });
}
