/** Makes a valid input for any format. */
import { UserError } from "../problems/errors.js";
import {
  type Format,
  type IntegerField,
  type Range,
  type Repeat,
  type TextField,
  variesByRow,
} from "../problems/format/model.js";
import { clamp, Scope } from "../problems/format/ranges.js";
import { type Column, emptyTable, store, type Table } from "../problems/format/table.js";
import { type Integer, Values } from "./boundaries.js";
import { type Feasibility, feasibilityOf } from "./feasible.js";
import { drawGraph, mostEdges, TREE_PATTERNS } from "./graphs.js";
import { drawText, TEXT_PATTERNS, VALUE_PATTERNS, valueDrawer } from "./patterns.js";
import type { Random } from "./random.js";
import type { Shape, ValuePattern } from "./shape.js";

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

/** The values drawn so far leave a later one no choice. */
class DeadEnd extends Error {}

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

class Generator {
  private readonly scope: Scope;
  private span = 8;

  constructor(
    format: Format,
    private readonly feasibility: Feasibility,
    private readonly recipe: Recipe,
    private readonly random: Random,
  ) {
    this.scope = new Scope(format);
  }

  table(repeat: Repeat): Table {
    const table = emptyTable(repeat, this.scope.count(repeat.count));
    if (table.size === 0) return table;
    if (repeat.graph) this.fillEdges(repeat, table);
    const fillers = repeat.body.slice(repeat.graph ? 2 : 0).map((item) => {
      if (item.kind === "integer") return this.integerFiller(item, table.integers[item.slot]);
      if (item.kind === "text") return () => table.texts[item.slot].push(this.text(item));
      return () => table.tables[item.slot].push(this.table(item));
    });
    for (let row = 0; row < table.size; row++) for (const fill of fillers) fill(row);
    return table;
  }

  private integerFiller(field: IntegerField, column: Column): (row: number) => void {
    const { recipe, random, scope } = this;
    const pattern = recipe.pattern?.(field) ?? recipe.shape.values ?? random.pick(VALUE_PATTERNS);
    // Only a cap can name the values of a list, and its share is in their range already.
    const isList = field.owner.name !== undefined && !field.owner.graph;
    const isEntangled =
      field.sizes || (!isList && (field.referenced || variesByRow(field) || !field.owner.parent));
    if (!isEntangled) {
      this.fillColumn(field, column, pattern);
      return () => {};
    }
    return (row) => {
      const value = field.sizes ? this.size(field) : valueDrawer(pattern, this.values(field), random)();
      store(column, row, value);
      scope.set(field, value);
    };
  }

  private fillColumn(field: IntegerField, column: Column, pattern: ValuePattern): void {
    const values = this.values(field);
    const draw = valueDrawer(pattern, values, this.random);
    const { distinct, sorted } = field.owner;
    if (distinct) this.fillDistinct(column, this.range(field), draw, values);
    else for (let row = 0; row < column.length; row++) store(column, row, draw());
    if (sorted || pattern === "sorted" || pattern === "reversed") column.sort();
    if (!sorted && pattern === "reversed") column.reverse();
  }

  private fillDistinct(column: Column, { min, max }: Range, draw: () => Integer, values: Values): void {
    const choices = max - min + 1n;
    if (choices < column.length) throw new DeadEnd();
    if (choices <= 2 * column.length) {
      const offsets = this.random.shuffle(new Int32Array(Number(choices)).map((_, offset) => offset));
      for (let row = 0; row < column.length; row++) store(column, row, min + BigInt(offsets[row]));
      return;
    }
    const seen = new Set<Integer>();
    for (let row = 0; row < column.length; row++) {
      store(column, row, draw());
      while (seen.has(column[row])) store(column, row, values.uniform());
      seen.add(column[row]);
    }
  }

  private fillEdges({ graph }: Repeat, { size, integers: [from, to] }: Table): void {
    const { random, recipe } = this;
    if (!graph) return;
    const vertices = this.scope.count(graph.vertices);
    if (size > mostEdges(BigInt(vertices))) throw new DeadEnd();
    const spine =
      recipe.shape.trees ?? (graph.connected || random.oneIn(2) ? random.pick(TREE_PATTERNS) : undefined);
    for (const [row, [u, v]] of drawGraph(random, vertices, size, spine).entries()) {
      store(from, row, u);
      store(to, row, v);
    }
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

  private values(field: IntegerField): Values {
    return new Values(this.random, this.range(field), this.span);
  }

  private range(field: IntegerField): Range {
    const range = this.feasibility.range(field, this.scope);
    if (range.min > range.max) throw new DeadEnd();
    return range;
  }
}
