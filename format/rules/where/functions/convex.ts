/** `convex(x,y)`: the rows are the corners of a strictly convex polygon, anticlockwise. */

import type { Random } from "../../../../foundation/random.js";
import { EITHER, FALSE } from "../../../expressions/logic.js";
import type { Fixer } from "../../../fixer.js";
import type { Expression } from "../../../items.js";
import type { Scope } from "../../../scope.js";
import { greatestCommonDivisor } from "../../../values/operators.js";
import { ascending, magnitude, maxOf, minOf } from "../../../values/ranges.js";
import { allOf, type Sequence, sequenceOf, sideBySide, termOver } from "../sequence.js";
import type { View } from "../view.js";

type Vector = readonly [x: bigint, y: bigint];

/** A polygon is a part of the corners of one with so many times more, whose sides are a part of so many times more directions. */
const SURPLUSES = [1, 1, 2, 4];

const cross = ([ax, ay]: Vector, [bx, by]: Vector): bigint => ax * by - ay * bx;

/** Those that point up, or straight to the right. A polygon's sides go through these and then through the others. */
const isUpward = ([x, y]: Vector): boolean => y > 0n || (y === 0n && x > 0n);

function isConvex(corners: Vector[]): boolean {
  const sides = corners.map(([x, y], at): Vector => {
    const [nextX, nextY] = corners[(at + 1) % corners.length];
    return [nextX - x, nextY - y];
  });
  const turns = sides.map((side, at) => [side, sides[(at + 1) % sides.length]]);
  // A pentagram turns left throughout too, but goes round twice.
  const laps = turns.filter(([side, next]) => !isUpward(side) && isUpward(next)).length;
  return laps === 1 && turns.every(([side, next]) => cross(side, next) > 0n);
}

/** The shortest upward vectors, no two of them parallel. */
function directions(count: number): Vector[] {
  const found: Vector[] = [[1n, 0n]];
  for (let length = 1n; found.length < count; length++)
    for (let x = 1n - length; x < length; x++)
      if (greatestCommonDivisor(x, length) === 1n) found.push([x, length - magnitude(x)]);
  return found.slice(0, count);
}

/** With its lowest x and y at 0. It is the smallest that this way gives, unless `isVaried`. */
function drawPolygon(count: number, random: Random, isVaried: boolean): Vector[] {
  const surplus = (): number => (isVaried ? random.pick(SURPLUSES) : 1);
  const half = Math.ceil(count / 2) * surplus();
  const upward = random
    .shuffle(directions(half * surplus()))
    .slice(0, half)
    .sort((a, b) => ascending(0n, cross(a, b)))
    .map(([x, y]): Vector => {
      const factor = BigInt(random.between(1, surplus()));
      return [x * factor, y * factor];
    });

  let [x, y] = [0n, 0n];
  const all = [1n, -1n].flatMap((sign) =>
    upward.map(([dx, dy]): Vector => {
      [x, y] = [x + sign * dx, y + sign * dy];
      return [x, y];
    }),
  );
  const kept = random.shuffle(Int32Array.from(all.keys())).slice(0, count).sort();
  const first = isVaried ? random.below(count) : 0;
  const corners = Array.from(kept, (_, at) => all[kept[(first + at) % count]]);
  const [left, bottom] = [0, 1].map((axis) => corners.map((corner) => corner[axis]).reduce(minOf));
  return corners.map(([cornerX, cornerY]) => [cornerX - left, cornerY - bottom]);
}

/** Over about the stretch that its drawn values cover, so that small values give a small polygon. Gives nothing where there is no room. */
function placed(offsets: bigint[], column: Sequence, fixer: Fixer): bigint[] | undefined {
  const drawn = allOf(column);
  const [range, width] = [column.range(0), offsets.reduce(maxOf)];
  if (width > range.max - range.min) return undefined;
  const [low, high] = [drawn.reduce(minOf), drawn.reduce(maxOf)];
  const scale = fixer.style.keepsSimple ? 1n : maxOf(1n, (high - low) / maxOf(1n, width));
  const start = minOf(low, range.max - scale * width);
  return offsets.map((offset) => start + scale * offset);
}

export function convexOf(views: View[]): Expression {
  const columnsIn = (scope: Scope): Sequence[] => sideBySide(views.map((view) => sequenceOf(view, scope)));
  return termOver("convex", views, {
    evaluate(scope) {
      const [xs, ys] = columnsIn(scope);
      return BigInt(isConvex(Array.from({ length: xs.length }, (_, at) => [xs.get(at), ys.get(at)])));
    },
    interval: (domains) => (views[0].volume(domains).max < 3n ? FALSE : EITHER),
    aimAt(target, fixer) {
      const columns = columnsIn(fixer.scope);
      const { length } = columns[0];
      for (const isVaried of target.min === 1n && length >= 3 ? [!fixer.style.keepsSimple, false] : []) {
        fixer.spend(length);
        const polygon = drawPolygon(length, fixer.random, isVaried);
        const offsetsOn = (axis: number): bigint[] => polygon.map((corner) => corner[axis]);
        const axes = columns.map((column, axis) => placed(offsetsOn(axis), column, fixer));
        if (!axes.every((values) => values !== undefined)) continue;
        for (const [axis, values] of axes.entries())
          for (const [at, value] of values.entries()) columns[axis].set(at, value, fixer);
        return;
      }
    },
  });
}
