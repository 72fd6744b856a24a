/** One attempt at an input: draws its values in order, and has each round repaired as it is finished. */

import { DeadEnd } from "../format/fixer.js";
import type { IntegerField, Item, Repeat, TextField } from "../format/items.js";
import type { Format } from "../format/model.js";
import { Repairer } from "../format/repair.js";
import type { ColumnDrawing, Drawing, GraphPattern } from "../format/rule.js";
import type { Scope } from "../format/scope.js";
import { type Column, emptyTable, fillAbsent, rowHas, store, type Table } from "../format/table.js";
import { clamp, contains, exactly, isEmpty, minOf, type Range } from "../format/values/ranges.js";
import type { Random } from "../foundation/random.js";
import { readBack } from "./edits/repairs.js";
import { type Feasibility, feasibilityOf } from "./feasibility.js";
import { patternFor, type Shape, sizeFor } from "./shapes/shape.js";
import { Values } from "./values/numbers.js";
import {
  drawText,
  TEXT_PATTERNS,
  VALUE_PATTERNS,
  type ValuePattern,
  valueDrawer,
} from "./values/patterns.js";
import { Recollection, sourcesOf } from "./values/recall.js";

const ROUND_ATTEMPTS = 20;
/** How far a size looks for a neighbour that the rules allow. */
const SIZE_SEARCH = 200n;

type Filler = (row: number, isRetry: boolean) => void;

function boundaryShareOf({ isTight }: Shape, random: Random): number {
  return isTight ? 1 : random.oneIn(5) ? 1 / 2 : 0;
}

export class InputGenerator implements Drawing {
  readonly scope: Scope;
  readonly graphs?: GraphPattern;
  private readonly feasibility: Feasibility;
  private readonly repairer: Repairer;
  private readonly recollection?: Recollection;
  private span = 8;
  private drawn = 0;
  /** How many of the rounds around the present value are being drawn again. */
  private retries = 0;

  constructor(
    private readonly format: Format,
    private readonly shape: Shape,
    readonly random: Random,
    isFirstAttempt: boolean,
  ) {
    this.graphs = shape.graphs;
    this.feasibility = feasibilityOf(format);
    const hasRules = format.rules.some(({ repairRound }) => repairRound);
    this.repairer = new Repairer(format, random, {
      moves: hasRules ? random.pick(["nearest", "near", "anywhere", "anywhere"]) : "anywhere",
      boundaryShare: hasRules && isFirstAttempt ? boundaryShareOf(shape, random) : 0,
      isOutOfTime: shape.isOutOfTime,
    });
    this.scope = this.repairer.scope;
    this.recollection = shape.recall && new Recollection(shape.recall, this.scope, random);
  }

  get work(): number {
    return this.drawn + this.repairer.work;
  }

  /** How many values the rules have changed. */
  get edits(): number {
    return this.repairer.edits;
  }

  input(): Table {
    const { format } = this;
    const input = this.table(format.root);
    // A repair may have broken a rule that cannot fix itself, such as a graph's or a cap's. A recalled value may break a rule or a bound.
    const mayBeBroken =
      this.recollection ||
      (this.repairer.edits > 0 && format.rules.some((rule) => !rule.repairRound && !rule.repairTable));
    if (mayBeBroken && !readBack(format, input)) throw new DeadEnd();
    return input;
  }

  column(field: IntegerField, pattern = this.patternOf(field), range = this.range(field)): ColumnDrawing {
    const values = new Values(this.random, range, this.span);
    const arrange = (column: Column): void => {
      if (pattern === "sorted" || pattern === "reversed" || pattern === "rotated") column.sort();
      if (pattern === "rotated" && column.length > 0) {
        const greatest = column[column.length - 1];
        store(column.copyWithin(1, 0), 0, greatest);
      }
      if (pattern === "reversed") column.reverse();
    };
    return {
      range,
      next: valueDrawer(pattern, values, this.random),
      uniform: () => values.uniform(),
      arrange,
    };
  }

  private table(repeat: Repeat): Table {
    const table = emptyTable(repeat, this.scope.count(repeat.count));
    if (table.size === 0) return table;
    this.count(table.size * repeat.body.length);
    this.scope.enter(repeat, table, 0);
    const constructions = this.format.rulesOf[repeat.id].flatMap(({ constructs }) => constructs ?? []);
    for (const { fill } of constructions) fill(table, this);
    const constructed: Item[] = constructions.flatMap(({ fields }) => fields);
    const items = repeat.body.filter((item) => !constructed.includes(item));
    const fillers = items.map((item) => this.recalling(item, this.filler(item, table)));

    for (let row = 0; row < table.size; row++) {
      this.scope.enter(repeat, table, row);
      for (let attempt = 0; !this.fillRound(repeat, items, fillers, attempt); attempt++);
    }
    if (!this.repairer.holdsOverTable(repeat, table)) this.repairer.repairTable(repeat, table);
    return table;
  }

  /** One round that cannot be finished is drawn again by itself, since among many there will be one. */
  private fillRound(repeat: Repeat, items: Item[], fillers: Filler[], attempt: number): boolean {
    const { table, row } = this.scope.placeIn(repeat);
    if (attempt > 0) this.retries++;
    try {
      for (let index = 0; index < items.length; index++) {
        if (rowHas(items[index], table, row)) fillers[index](row, attempt > 0);
        else fillAbsent(items[index], table, row);
      }
      this.repairer.repairRound(repeat);
      return true;
    } catch (error) {
      if (!(error instanceof DeadEnd) || !repeat.parent || attempt === ROUND_ATTEMPTS) throw error;
      this.repairer.spend(1);
      return false;
    } finally {
      if (attempt > 0) this.retries--;
    }
  }

  private count(values: number): void {
    this.drawn += values;
    // A round that is drawn again gets no more effort, or one that cannot be finished would never be given up.
    if (this.retries === 0) this.repairer.allowFor(values);
    else this.repairer.spend(values);
  }

  private filler(item: Item, table: Table): Filler {
    if (item.kind === "integer") return this.integerFiller(item, table.integers[item.slot]);
    return (row) => {
      if (item.kind === "text") table.texts[item.slot][row] = this.text(item);
      else table.tables[item.slot][row] = this.table(item);
    };
  }

  private recalling(item: Item, fill: Filler): Filler {
    const { recollection } = this;
    const sources = recollection && item.kind !== "repeat" && sourcesOf(this.format).get(item);
    if (!sources) return fill;
    return (row, isRetry) => {
      fill(row, isRetry);
      recollection.replace(item, sources);
    };
  }

  private patternOf(field: IntegerField): ValuePattern {
    return patternFor(this.shape.values, field) ?? this.random.pick(VALUE_PATTERNS);
  }

  private integerFiller(field: IntegerField, column: Column): Filler {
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

  private text(field: TextField): Uint8Array {
    const { random, scope, shape } = this;
    const rows = field.rows ? scope.count(field.rows) : 1;
    const columns = scope.count(field.columns);
    this.span = Math.max(this.span, rows + columns);
    this.count((rows * columns) / 2);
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
