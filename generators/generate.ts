/** Makes a valid input for any format. */

import { UserError } from "../problems/errors.js";
import {
  type Format,
  type IntegerField,
  type Item,
  type Range,
  type Repeat,
  type TextField,
  variesByRow,
} from "../problems/format/model.js";
import { clamp, isEmpty } from "../problems/format/ranges.js";
import { type ColumnSampler, DeadEnd, type Sampler, type TreePattern } from "../problems/format/rule.js";
import { Scope } from "../problems/format/scope.js";
import { type Column, emptyTable, store, type Table } from "../problems/format/table.js";
import type { Random } from "../problems/random.js";
import { type Feasibility, feasibilityOf } from "./feasibility.js";
import type { Shape, ValuePattern } from "./shapes/shape.js";
import { Values } from "./values/numbers.js";
import { drawText, TEXT_PATTERNS, VALUE_PATTERNS, valueDrawer } from "./values/patterns.js";

export interface Recipe {
  readonly shape: Shape;
  /** Chooses a size. The answer is clamped to the range. */
  size(field: IntegerField, range: Range): bigint;
  /** Keeps every name to about this many values. */
  readonly room?: bigint;
  /** Overrides the shape's pattern for some fields. */
  pattern?(field: IntegerField): ValuePattern | undefined;
}

const ATTEMPTS = 200;

export class NoInputFits extends UserError {
  constructor() {
    super("found no input that fits these ranges: they contradict each other, or leave too little room");
  }
}

export function generate(format: Format, recipe: Recipe, random: Random): Table {
  const feasibility = feasibilityOf(format);
  for (let attempt = 0; attempt < ATTEMPTS && feasibility.isSatisfiable; attempt++) {
    try {
      return new Generator(
        format,
        feasibility,
        attempt ? relaxed(recipe, attempt, random) : recipe,
        random,
      ).table(format.root);
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
    }
  }
  throw new NoInputFits();
}

/** After a dead end, sizes come down, and in the end any small ones will do. */
function relaxed(recipe: Recipe, attempt: number, random: Random): Recipe {
  const size: Recipe["size"] = (field, range) =>
    attempt < 20
      ? recipe.size(field, range) >> BigInt(random.below(attempt + 1))
      : range.min + BigInt(random.below(6));
  return { ...recipe, size, pattern: attempt < 20 ? recipe.pattern : () => "mixed" };
}

class Generator implements Sampler {
  readonly scope: Scope;
  readonly trees?: TreePattern;
  private span = 8;

  constructor(
    format: Format,
    private readonly feasibility: Feasibility,
    private readonly recipe: Recipe,
    readonly random: Random,
  ) {
    this.scope = new Scope(format);
    this.trees = recipe.shape.trees;
  }

  table(repeat: Repeat): Table {
    const table = emptyTable(repeat, this.scope.count(repeat.count));
    if (table.size === 0) return table;
    const constructions = repeat.rules.flatMap(({ constructs }) => constructs ?? []);
    for (const { fill } of constructions) fill(table, this);
    const isLeft = (item: Item): boolean =>
      !constructions.some(({ fields }) => fields.some((field) => field === item));
    const fillers = repeat.body.filter(isLeft).map((item) => {
      if (item.kind === "integer") return this.integerFiller(item, table.integers[item.slot]);
      if (item.kind === "text") return () => table.texts[item.slot].push(this.text(item));
      return () => table.tables[item.slot].push(this.table(item));
    });
    for (let row = 0; row < table.size; row++) for (const fill of fillers) fill(row);
    for (const rule of repeat.rules) rule.repair?.(table);
    return table;
  }

  column(field: IntegerField, pattern = this.patternOf(field)): ColumnSampler {
    const range = this.range(field);
    const values = new Values(this.random, range, this.span);
    const arrange = (column: Column): void => {
      if (pattern === "sorted" || pattern === "reversed") column.sort();
      if (pattern === "reversed") column.reverse();
    };
    return {
      range,
      next: valueDrawer(pattern, values, this.random),
      uniform: () => values.uniform(),
      arrange,
    };
  }

  private patternOf(field: IntegerField): ValuePattern {
    return this.recipe.pattern?.(field) ?? this.recipe.shape.values ?? this.random.pick(VALUE_PATTERNS);
  }

  private integerFiller(field: IntegerField, column: Column): (row: number) => void {
    const pattern = this.patternOf(field);
    const { owner, role, referenced } = field;
    const isList = owner.name === field.name;
    if (role !== "size" && (isList || !(referenced || variesByRow(field) || !owner.parent))) {
      const { next, arrange } = this.column(field, pattern);
      for (let row = 0; row < column.length; row++) store(column, row, next());
      arrange(column);
      return () => {};
    }
    return (row) => {
      const value = role === "size" ? this.size(field) : this.column(field, pattern).next();
      store(column, row, value);
      this.scope.set(field, value);
    };
  }

  private text(field: TextField): Uint8Array {
    const { random, scope } = this;
    const { shape } = this.recipe;
    const rows = field.rows ? scope.count(field.rows) : 1;
    const columns = scope.count(field.columns);
    this.span = Math.max(this.span, rows + columns);
    if (shape.paint) return shape.paint(random, rows, columns);
    return drawText(shape.texts ?? random.pick(TEXT_PATTERNS), random, field.alphabet.length, rows * columns);
  }

  private size(field: IntegerField): bigint {
    const { room } = this.recipe;
    const allowed = this.range(field);
    const max = room ? clamp(this.feasibility.within(room, field, this.scope), allowed) : allowed.max;
    const range = { min: allowed.min, max };
    const size = clamp(this.recipe.size(field, range), range);
    if (field.sizes !== "repeat") this.span = Math.max(this.span, 2 * Number(size));
    return size;
  }

  private range(field: IntegerField): Range {
    const range = this.feasibility.range(field, this.scope);
    if (isEmpty(range)) throw new DeadEnd();
    return range;
  }
}
