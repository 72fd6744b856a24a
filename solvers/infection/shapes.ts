import type { Random } from "../../foundation/random.js";
import { paintEach } from "../../generators/shapes/paint.js";
import type { Shape, Shapes } from "../../generators/shapes/shape.js";
import { EMPTY, HEALTHY, ILL } from "./statement.js";

type Painter = (random: Random, side: number) => Uint8Array;

function scatter(random: Random, side: number, ill: number, empty: number): Uint8Array {
  const cells = new Uint8Array(side * side);
  for (let cell = 0; cell < cells.length; cell++) {
    const roll = random.fraction();
    cells[cell] = roll < ill ? ILL : roll < ill + empty ? EMPTY : HEALTHY;
  }
  return cells;
}

function illAt(cells: Uint8Array, cell: number): Uint8Array {
  cells[cell] = ILL;
  return cells;
}

/** With one more ill person, so that a small town has any. */
function town(ill: number, empty: number): Painter {
  return (random, side) => illAt(scatter(random, side, ill, empty), random.below(side * side));
}

function oneSource(random: Random, side: number): Uint8Array {
  const cells = scatter(random, side, 0, 0.25);
  const middle = side >> 1;
  // A way out, so that no seed walls the source in.
  cells.fill(HEALTHY, middle * side + middle, middle * side + Math.min(side, middle + 16));
  return illAt(cells, middle * side + middle);
}

function snake(_: Random, side: number): Uint8Array {
  const isOpen = (row: number, column: number): boolean =>
    row % 2 === 0 || column === (row % 4 === 1 ? side - 1 : 0);
  return illAt(
    paintEach(side, side, (row, column) => (isOpen(row, column) ? HEALTHY : EMPTY)),
    0,
  );
}

/** Carved depth first, which gives long corridors. */
function maze(random: Random, side: number): Uint8Array {
  const cells = illAt(new Uint8Array(side * side).fill(EMPTY), 0);
  const ways = new Int32Array(4);
  for (const path = [0]; path.length > 0; ) {
    const cell = path[path.length - 1];
    let count = 0;
    if (cell >= 2 * side && cells[cell - 2 * side] === EMPTY) ways[count++] = -side;
    if (cell + 2 * side < cells.length && cells[cell + 2 * side] === EMPTY) ways[count++] = side;
    if (cell % side >= 2 && cells[cell - 2] === EMPTY) ways[count++] = -1;
    if ((cell % side) + 2 < side && cells[cell + 2] === EMPTY) ways[count++] = 1;
    if (count === 0) path.pop();
    else {
      const way = ways[random.below(count)];
      cells[cell + way] = cells[cell + 2 * way] = HEALTHY;
      path.push(cell + 2 * way);
    }
  }
  return cells;
}

function walledRooms(random: Random, side: number): Uint8Array {
  const period = Math.max(3, Math.round(Math.sqrt(side)));
  const cells = town(0.7 / period ** 2, 0)(random, side);
  for (let wall = period - 1; wall < side; wall += period) {
    for (let along = 0; along < side; along++)
      cells[wall * side + along] = cells[along * side + wall] = EMPTY;
  }
  return cells;
}

/** A frontier that moves along a diagonal has few cells in each tile. */
function staircases(random: Random, side: number): Uint8Array {
  const cells = paintEach(side, side, (row, column) =>
    (row + column) % 3 === 0 && !random.oneIn(100) ? EMPTY : HEALTHY,
  );
  for (let source = 0; source < side; source++) illAt(cells, random.below(side * side));
  return cells;
}

const toTheEnd = (): number => 1e18;

function shape(summary: string, paint: Painter, day: (side: number) => number): Shape {
  return { summary, paint, values: "mixed", pins: (side) => ({ m: BigInt(Math.ceil(day(side))) }) };
}

/** The deep shapes stop while the illness still spreads, so that no solver can ignore the days. */
export const infectionShapes: Shapes = {
  random: shape("1% ill and 25% empty, to the end", town(0.01, 0.25), toTheEnd),
  "random-dense": shape("10% ill and 15% empty, on day 4", town(0.1, 0.15), () => 4),
  "random-sparse": shape("0.1% ill and 40% empty, on day 50", town(0.001, 0.4), () => 50),
  "one-source": shape("one ill in the middle, and 25% empty", oneSource, (side) => 0.9 * side),
  snake: shape("one corridor through every other row: the deepest", snake, (side) => 0.4 * side * side),
  maze: shape("a maze, with one ill in its corner", maze, (side) => 0.05 * side * side),
  "walled-rooms": shape("sealed rooms, about half with someone ill", walledRooms, toTheEnd),
  "nobody-ill": shape("nothing ever spreads", (random, side) => scatter(random, side, 0, 0.25), toTheEnd),
  staircases: {
    ...shape("diagonal corridors, with about one ill in each", staircases, (side) => side),
    defeats: "code",
  },
};
