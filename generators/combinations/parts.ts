/** The parts of an input that can each have a shape of their own: a size, a name, two names of one row, the graph, and the rules. */

import type { Alternative, IntegerField, TextField } from "../../format/items.js";
import { sizeName } from "../../format/measure.js";
import { memoized } from "../../format/memoized.js";
import { type Format, plainValueFields, sizeFields, valueFields } from "../../format/model.js";
import type { GraphPattern, Rule } from "../../format/rule.js";
import { rowHas, store, tablesOf } from "../../format/table.js";
import type { Recipe } from "../recipe.js";
import { alternativeShapes } from "../shapes/general.js";
import type { Shape } from "../shapes/shape.js";
import { bareMajority, type TextPattern, type ValuePattern } from "../values/patterns.js";
import { sourcesOf } from "../values/recall.js";
import type { RowMaker } from "./rows.js";
import {
  GRAPH_WEIGHTS,
  type Listed,
  OF_ANY_VALUE,
  OF_INTERVALS,
  OF_LARGE_VALUES,
  OF_LISTS,
  OF_POINTS,
  OF_RECALLS,
  OF_SIZES,
  OF_TEXTS,
} from "./weights.js";

export interface PartShape {
  /** They follow the part's name, as in "a at the highest". */
  readonly words: string;
  /** How often real bugs need it. The pairs of heavier shapes are tried sooner, and a heavier one is the plainer reason. */
  readonly weight: number;
  /** What a shape of the whole input has for it, if one has it. */
  readonly pattern?: unknown;
  applyTo(recipe: Recipe): Recipe;
}

export interface InputPart {
  readonly name: string;
  /** The member of a whole shape that speaks of this part. */
  readonly of: "values" | "texts" | "graphs" | "recall" | "alternative" | "size" | "rules";
  /** The first leaves it plain. */
  readonly shapes: readonly PartShape[];
}

const MOST_PARTS = 10;
const LEAST_TO_FACTOR = 1000n;

const PLAIN: PartShape = { words: "at random", weight: 2, applyTo: (recipe) => recipe };

const listed = <Pattern>(
  list: Listed<Pattern>,
  apply: (recipe: Recipe, pattern: Pattern) => Recipe,
): PartShape[] =>
  list.map(([pattern, weight, words]) => ({
    pattern,
    weight,
    words,
    applyTo: (recipe) => apply(recipe, pattern),
  }));

const withShape = (recipe: Recipe, more: Partial<Shape>): Recipe => ({
  ...recipe,
  shape: { ...recipe.shape, ...more },
});

const withPattern = (recipe: Recipe, fields: IntegerField[], pattern: ValuePattern): Recipe => ({
  ...recipe,
  pattern: (field) => (fields.includes(field) ? pattern : recipe.pattern?.(field)),
});

function withRewrite(recipe: Recipe, rewrite: NonNullable<Shape["rewrite"]>): Recipe {
  return withShape(recipe, {
    rewrite(input, random) {
      recipe.shape.rewrite?.(input, random);
      rewrite(input, random);
    },
  });
}

export const partsOf = memoized((format: Format): InputPart[] => {
  const graphs = [...new Set(format.rules.flatMap(({ graphPatterns = [] }) => graphPatterns))].filter(
    (pattern) => pattern !== "random",
  );
  const ofGraphs: Listed<GraphPattern> = graphs.map((pattern) => [
    pattern,
    GRAPH_WEIGHTS[pattern] ?? 0.6,
    `shaped as \`${pattern}\``,
  ]);
  const alternatives: Listed<Alternative> = Object.entries(alternativeShapes(format)).flatMap(
    ([name, { alternative }]) => (alternative ? [[alternative, 1.5, name.replace("-", " ")]] : []),
  );
  const ofRules: Listed<boolean> = format.rules.some(({ repairRound }) => repairRound)
    ? [[true, 2.5, "met exactly"]]
    : [];
  const parts: InputPart[] = [
    {
      name: "the graph",
      of: "graphs",
      shapes: listed(ofGraphs, (recipe, pattern) => withShape(recipe, { graphs: pattern })),
    },
    {
      name: "the rules",
      of: "rules",
      shapes: listed(ofRules, (recipe, isTight) => ({ ...recipe, isTight })),
    },
    {
      name: "the rounds",
      of: "alternative",
      shapes: listed(alternatives, (recipe, alternative) => withShape(recipe, { alternative })),
    },
    {
      name: "later values",
      of: "recall",
      shapes: listed(sourcesOf(format).size > 0 ? OF_RECALLS : [], (recipe, recall) =>
        withShape(recipe, { recall }),
      ),
    },
    ...format.texts.map(textPart),
    ...valueParts(format),
    ...(sizeFields(format).length > 1 ? sizeFields(format).map((size) => sizePart(format, size)) : []),
  ];
  return parts
    .filter(({ shapes }) => shapes.length > 0)
    .slice(0, MOST_PARTS)
    .map((part) => ({ ...part, shapes: [PLAIN, ...part.shapes.toSorted((a, b) => b.weight - a.weight)] }));
});

function textPart(own: TextField): InputPart {
  const apply = (recipe: Recipe, pattern: TextPattern): Recipe => ({
    ...recipe,
    text: (field) => (field === own ? pattern : recipe.text?.(field)),
  });
  return { name: own.name, of: "texts", shapes: listed(OF_TEXTS, apply) };
}

function sizePart({ rules }: Format, own: IntegerField): InputPart {
  // Under a cap, a size is at its largest only where the others give way.
  const atLargest: Listed<number> = rules.some(({ cap }) => cap) ? [[1, 1.5, "at its largest"]] : [];
  const apply = (recipe: Recipe, share: number): Recipe => ({
    ...recipe,
    size: (field, range) =>
      field === own ? BigInt(Math.round(share * Number(range.max))) : recipe.size(field, range),
  });
  return { name: sizeName(own), of: "size", shapes: listed([...atLargest, ...OF_SIZES], apply) };
}

function valueParts(format: Format): InputPart[] {
  const { rules, ranges } = format;
  const constructedBy = (rule: Rule): IntegerField[] => rule.constructs?.fields ?? [];
  const ends = rules.filter(({ graphPatterns }) => graphPatterns).flatMap(constructedBy);
  const isFree = (field: IntegerField): boolean =>
    Boolean(field.owner.parent) &&
    plainValueFields(format).includes(field) &&
    !rules.flatMap(constructedBy).includes(field);
  const left = valueFields(format).filter((field) => !ends.includes(field) && !field.unstated && field.name);
  const parts: InputPart[] = [];
  for (let first = left.shift(); first; first = left.shift()) {
    const rows = left[0] && isFree(first) && isFree(left[0]) ? rowPatterns(first, left[0]) : [];
    const fields = [first, ...left.splice(0, rows.length > 0 ? 1 : 0)];
    const patterns = [
      ...OF_ANY_VALUE,
      ...(first.owner.parent ? OF_LISTS : []),
      ...(!first.spelling && ranges[first.id].max >= LEAST_TO_FACTOR ? OF_LARGE_VALUES : []),
    ];
    const shapes = [
      // Two names of a row mostly matter by how they lie to each other.
      ...listed(patterns, (recipe, pattern) => withPattern(recipe, fields, pattern)).map((shape) => ({
        ...shape,
        weight: shape.weight / fields.length,
      })),
      ...(rows.length > 0 ? rowShapes(fields, rows) : isFree(first) ? [majorityOf(first)] : []),
    ];
    parts.push({ name: fields.map(({ name }) => name).join(" and "), of: "values", shapes });
  }
  return parts;
}

/** The second of two names in a row may start from the first, or have the same range. */
function rowPatterns(first: IntegerField, second: IntegerField): Listed<RowMaker> {
  if (first.owner !== second.owner || first.alternative !== second.alternative) return [];
  if (second.low.variables.includes(first)) return OF_INTERVALS;
  const isAlike = first.low.text === second.low.text && first.high.text === second.high.text;
  if (!isAlike) return [];
  return first.role === "index" ? OF_INTERVALS : [...OF_POINTS, ...OF_INTERVALS];
}

function rowShapes([first, second]: IntegerField[], patterns: Listed<RowMaker>): PartShape[] {
  const spanning = (recipe: Recipe): Recipe =>
    withPattern(withPattern(recipe, [first], "lowest"), [second], "highest");
  // The rows that span everything show each table's own range, which may depend on its sizes.
  const made = (recipe: Recipe, make: RowMaker): Recipe =>
    withRewrite(spanning(recipe), (input, random) => {
      for (const table of tablesOf(input, first.owner)) {
        const rows = [...Array(table.size).keys()].filter((row) => rowHas(first, table, row));
        const [starts, ends] = [first, second].map(({ slot }) => table.integers[slot]);
        const range = rows.length > 0 && { min: BigInt(starts[rows[0]]), max: BigInt(ends[rows[0]]) };
        if (!range || range.max <= range.min) continue;
        const valuesAt = make(BigInt(rows.length), range, random);
        for (const [at, row] of rows.entries()) {
          const [start, end] = valuesAt(BigInt(at));
          store(starts, row, start);
          store(ends, row, end);
        }
      }
    });
  return [{ words: "as far apart as they can be", weight: 3, applyTo: spanning }, ...listed(patterns, made)];
}

function majorityOf(field: IntegerField): PartShape {
  const rewrite: Shape["rewrite"] = (input, random) => {
    for (const { integers } of tablesOf(input, field.owner)) {
      const column = integers[field.slot];
      const [value] = column;
      for (const row of bareMajority(column.length, random)) store(column, row, value);
    }
  };
  return {
    words: "with a bare majority of one value",
    weight: 0.7,
    applyTo: (recipe) => withRewrite(recipe, rewrite),
  };
}
