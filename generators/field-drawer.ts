/** Draws the values of one field, by the shape's pattern for it, and within what the later fields leave possible. */

import { DeadEnd } from "../format/fixer.js";
import type { IntegerField, TextField } from "../format/items.js";
import type { ColumnDrawing, Drawing } from "../format/rule.js";
import type { Scope } from "../format/scope.js";
import { type Column, store } from "../format/table.js";
import { clamp, contains, exactly, isEmpty, minOf, type Range } from "../format/values/ranges.js";
import type { Random } from "../foundation/random.js";
import type { Feasibility } from "./feasibility.js";
import { patternFor, type Shape, sizeFor } from "./shapes/shape.js";
import { Values } from "./values/numbers.js";
import {
  columnDrawing,
  drawText,
  TEXT_PATTERNS,
  VALUE_PATTERNS,
  type ValuePattern,
} from "./values/patterns.js";

/** How far a size looks for a neighbour that the rules allow. */
const SIZE_SEARCH = 200n;

export type Filler = (row: number, isRetry: boolean) => void;

export class FieldDrawer implements Drawing {
  private span = 8;

  constructor(
    private readonly feasibility: Feasibility,
    readonly shape: Shape,
    readonly scope: Scope,
    readonly random: Random,
  ) {}

  column(field: IntegerField, pattern = this.patternOf(field), range = this.range(field)): ColumnDrawing {
    return columnDrawing(pattern, new Values(this.random, range, this.span));
  }

  private patternOf(field: IntegerField): ValuePattern {
    return patternFor(this.shape.values, field) ?? this.random.pick(VALUE_PATTERNS);
  }

  integerFiller(field: IntegerField, column: Column): Filler {
    const { scope, feasibility } = this;
    if (field.role === "counter") return (row) => store(column, row, row + 1);
    const pattern = this.patternOf(field);
    const isSteady = feasibility.isSteady(field);
    if (field.role === "size") {
      let range: Range | undefined;
      return (row, isRetry) => {
        if (!range || !isSteady) range = this.sizeRange(field);
        store(column, row, this.size(field, range, isRetry));
      };
    }

    const drawOne: Filler = (row, isRetry) =>
      store(column, row, this.column(field, isRetry ? "mixed" : pattern).next());
    const range = isSteady && field.owner.parent ? feasibility.range(field, scope) : undefined;
    const isDrawn = range !== undefined && !isEmpty(range);
    if (isDrawn) {
      const { next, arrange } = this.column(field, pattern, range);
      for (let row = 0; row < column.length; row++) store(column, row, next());
      arrange(column);
    }
    const fill: Filler = (row, isRetry) => (isRetry || !isDrawn ? drawOne(row, isRetry) : undefined);
    return field.unstated?.of === "alternative" ? this.alternativeFiller(field, fill, isSteady) : fill;
  }

  /** An alternative with an empty range is never taken. */
  private alternativeFiller(selector: IntegerField, draw: Filler, isSteady: boolean): Filler {
    const { scope, feasibility, shape, random } = this;
    const favourite = shape.alternative;
    let open: bigint[] | undefined;
    return (row, isRetry) => {
      if (!open || !isSteady) {
        const [{ min, max }, mayHold] = [scope.range(selector), feasibility.test(selector, scope)];
        open = Array.from({ length: Number(max - min) + 1 }, (_, step) => min + BigInt(step)).filter(
          (value) => mayHold(exactly(value)),
        );
      }
      if (open.length === 0) throw new DeadEnd(feasibility.lastLine);
      if (favourite?.selector === selector && !isRetry) scope.set(selector, favourite.number);
      else draw(row, isRetry);
      if (!open.includes(scope.get(selector))) scope.set(selector, random.pick(open));
    };
  }

  text(field: TextField): Uint8Array {
    const { random, scope, shape } = this;
    const [rows, columns] = scope.sides(field);
    this.span = Math.max(this.span, rows + columns);
    if (shape.paint) return shape.paint(random, rows, columns);
    const pattern = patternFor(shape.texts, field) ?? random.pick(TEXT_PATTERNS);
    return drawText(pattern, random, field.alphabet, rows * columns);
  }

  private sizeRange(field: IntegerField): Range {
    const { room } = this.shape;
    return room ? this.feasibility.within(room, field, this.range(field), this.scope) : this.range(field);
  }

  /** The nearest to the shape's that the rules allow, such as an even one. */
  private size(field: IntegerField, range: Range, isRetry: boolean): bigint {
    const chosen = clamp(sizeFor(this.shape, field, range) - (this.shape.shortBy ?? 0n), range);
    const wanted = isRetry
      ? range.min + this.random.belowBig(minOf(chosen + 2n, range.max) - range.min + 1n)
      : chosen;
    const mayHold = this.feasibility.test(field, this.scope);
    for (let step = 0n; step <= SIZE_SEARCH; step = step < 0n ? -step : -step - 1n) {
      const size = wanted + step;
      if (!contains(range, size) || !mayHold(exactly(size))) continue;
      if (field.sizes !== "repeat") this.span = Math.max(this.span, 2 * Number(size));
      return size;
    }
    throw new DeadEnd(this.feasibility.lastLine);
  }

  private range(field: IntegerField): Range {
    const range = this.feasibility.range(field, this.scope);
    if (isEmpty(range)) throw new DeadEnd(this.feasibility.lastLine);
    return range;
  }
}
