/** Shapes for any format with a grid. It does not say which symbol is a wall, so each shape tries the ways to read it. */

import { sharesSize } from "../../../format/expressions/forms.js";
import type { IntegerField } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { Scope } from "../../../format/scope.js";
import type { Table } from "../../../format/table.js";
import { clamp } from "../../../format/values/ranges.js";
import type { Random } from "../../../foundation/random.js";
import type { Layer, Shape, Shapes } from "../shape.js";
import { type Grid, gridIn } from "./grid.js";
import {
  byDistance,
  maze,
  OPEN,
  openGround,
  scatteredWalls,
  snake,
  type Terrain,
  withLastCornerOpen,
} from "./terrains.js";

/** Which symbols are open ground and wall, and those that each stand once, far apart. */
interface Reading {
  readonly open: number;
  readonly wall: number;
  readonly marks: number[];
}

const MOST_READINGS = 6;
const MOST_MARKS = 3;
const LIKELY = { open: ".0O_", wall: "#X*1x" };

/** The likeliest first. */
function readingsOf({ symbols }: Grid): Reading[] {
  const rank = (likely: string, at: number): number => {
    const place = likely.indexOf(symbols[at]);
    // A letter is more often a start or a goal than a kind of ground.
    return place >= 0 && symbols[at].length === 1 ? place : /[a-z]/i.test(symbols[at]) ? 20 : 10;
  };
  const all = [...symbols.keys()];
  const marksBeside = (...ground: number[]): number[] =>
    all.filter((at) => !ground.includes(at)).slice(0, MOST_MARKS);
  const cost = ({ open, wall }: Reading): number => rank(LIKELY.open, open) + rank(LIKELY.wall, wall);
  const readings = all
    .flatMap((open) =>
      all.flatMap((wall) => (wall === open ? [] : { open, wall, marks: marksBeside(open, wall) })),
    )
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, MOST_READINGS);
  const [{ open, wall }] = readings;
  // Where `.` and `#` stand, the one question is which of them is walked on.
  const isPlain = symbols[open] === "." && symbols[wall] === "#";
  return readings.filter((reading) => !isPlain || [open, wall].every((at) => !reading.marks.includes(at)));
}

export function gridShapesFor(format: Format): Shapes {
  const grid = gridIn(format);
  if (!grid) return {};
  const readings = readingsOf(grid);
  const shapeOf = (summary: string, terrain: Terrain, reading: Reading, sourceEvery?: number): Shape => {
    const laying = (choose: (random: Random) => Reading): Layer => ({
      rewrite: (input, random) =>
        layAll(format, grid, input, (rows, columns) =>
          laid(terrain(random, rows, columns), columns, choose(random), random, sourceEvery),
        ),
    });
    const [open, wall] = [reading.open, reading.wall].map((at) => `\`${grid.symbols[at]}\``);
    return {
      summary: summary.replace("OPEN", open).replace("WALL", wall),
      // One letter is the quickest to draw, and is painted over anyway.
      texts: (field) => (field.name === grid.name ? "first-letter" : undefined),
      ...laying(() => reading),
      varied: laying((random) => (random.oneIn(3) ? reading : random.pick(readings))),
    };
  };
  const [first, ...others] = readings;
  const snakeOf = (reading: Reading): Shape =>
    shapeOf("one corridor of OPEN between walls of WALL: the deepest", snake, reading);
  const withWallAsMark = { ...first, marks: [...first.marks, first.wall] };
  const laterSnakes = others.map(
    (reading): Shape => ({ ...snakeOf(reading), varied: undefined, defeats: "code" }),
  );
  const sources = "OPEN, with another symbol in one cell of 13: the widest frontier";
  return {
    snake: snakeOf(first),
    maze: shapeOf("a maze of OPEN, with walls of WALL", maze, first),
    "few-walls": shapeOf("OPEN, with WALL in one cell of four", scatteredWalls, first),
    "open-ground": shapeOf("OPEN throughout, with each other symbol once", openGround, withWallAsMark),
    "many-sources": shapeOf(sources, openGround, first, 13),
    ...Object.fromEntries(laterSnakes.map((shape, at) => [`snake-${at + 2}`, shape])),
  };
}

interface Laid {
  readonly cells: Uint8Array;
  /** Open cells that lie far apart. */
  readonly spots: number[];
}

function laid(
  terrain: Uint8Array,
  columns: number,
  { open, wall, marks }: Reading,
  random: Random,
  sourceEvery?: number,
): Laid {
  const order = byDistance(withLastCornerOpen(terrain, columns), columns);
  const spots = [0, 1, 0.5, 0.25].map((share) => order[Math.floor(share * (order.length - 1))]);
  const source = marks.length > 0 ? random.pick(marks) : wall;
  const cells = terrain.map((cell) =>
    cell !== OPEN ? wall : sourceEvery && random.oneIn(sourceEvery) ? source : open,
  );
  // The first takes the far end, since the top left corner may be where the problem starts.
  for (const [at, mark] of marks.entries()) cells[spots[at ^ 1]] = mark;
  return { cells, spots };
}

/** Lays each grid of an input anew. */
function layAll(
  format: Format,
  grid: Grid,
  input: Table,
  lay: (rows: number, columns: number) => Laid,
): void {
  const scope = new Scope(format.ranges);
  scope.someRound(input, grid.owner, () => {
    const [rows, columns] = [scope.count(grid.rows), scope.count(grid.columns)];
    if (rows * columns === 0) return false;
    const { cells, spots } = lay(rows, columns);
    grid.write(scope.placeIn(grid.owner), cells);
    for (const [at, field] of coordinatesOf(format, grid).entries()) {
      const spot = spots[(at >> 1) % spots.length];
      const offset = at % 2 ? spot % columns : Math.floor(spot / columns);
      scope.set(field, clamp(format.ranges[field.id].min + BigInt(offset), scope.range(field)));
    }
    return false;
  });
}

/** The names that give a start or a goal beside the grid: a row, its column, the next row, and so on. */
function coordinatesOf({ integers }: Format, { owner, rows, columns }: Grid): IntegerField[] {
  const indices = integers.filter((field) => field.owner === owner && field.role === "index");
  const arePairs = indices.length % 2 === 0;
  return arePairs && indices.every((field, at) => sharesSize(at % 2 ? columns : rows, field.high))
    ? indices
    : [];
}
