/** The parts of an input that can each have a shape of their own: a size, a name, two names of one row, the graph, and the rules. */

import type { Alternative, IntegerField } from "../../format/items.js";
import { sizeName } from "../../format/measure.js";
import {
  type Format,
  graphPatternsOf,
  hasRoundRules,
  plainValueFields,
  sizeFields,
  valueFields,
} from "../../format/model.js";
import type { GraphPattern, Rule } from "../../format/rule.js";
import { rowHas, store, tablesOf } from "../../format/table.js";
import { memoized } from "../../foundation/memoized.js";
import { alternativeShapes } from "../shapes/general.js";
import type { Layer, Shape } from "../shapes/shape.js";
import { LEAST_TO_FACTOR } from "../shapes/worst-cases/worst-cases.js";
import { bareMajority } from "../values/patterns.js";
import { sourcesOf } from "../values/recall.js";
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
  type RowMaker,
} from "./weights.js";

/** Its summary names the part, as in "a at the highest". */
export interface PartShape extends Shape {
  /** How often real bugs need it. The pairs of heavier shapes are tried sooner, and a heavier one is the plainer reason. */
  readonly weight: number;
  /** What a named shape has for this part, if one has it. */
  readonly pattern?: unknown;
}

const MOST_PARTS = 10;

function listed<Pattern>(name: string, list: Listed<Pattern>, layerOf: (of: Pattern) => Layer): PartShape[] {
  return list.map(([pattern, weight, words]) => {
    return { ...layerOf(pattern), summary: `${name} ${words}`, weight, pattern };
  });
}

/** For each part, the shapes that it may take. The first leaves it plain. */
export const partsOf = memoized((format: Format): PartShape[][] => {
  const ofGraphs: Listed<GraphPattern> = graphPatternsOf(format)
    .filter((pattern) => pattern !== "random")
    .map((pattern) => [pattern, GRAPH_WEIGHTS[pattern] ?? 0.6, `shaped as \`${pattern}\``]);
  const alternatives: Listed<Alternative> = Object.entries(alternativeShapes(format)).flatMap(
    ([name, { alternative }]) => (alternative ? [[alternative, 1.5, name.replace("-", " ")]] : []),
  );
  const parts: PartShape[][] = [
    listed("the graph", ofGraphs, (graphs) => ({ graphs })),
    hasRoundRules(format) ? [{ summary: "the rules met exactly", weight: 2.5, isTight: true }] : [],
    listed("the rounds", alternatives, (alternative) => ({ alternative })),
    listed("later values", sourcesOf(format).size > 0 ? OF_RECALLS : [], (recall) => ({ recall })),
    ...format.texts.map((own) =>
      listed(own.name, OF_TEXTS, (pattern) => ({ texts: (field) => (field === own ? pattern : undefined) })),
    ),
    ...valueParts(format),
    ...(sizeFields(format).length > 1 ? sizeFields(format).map((size) => sizePart(format, size)) : []),
  ];
  return parts
    .filter(({ length }) => length > 0)
    .slice(0, MOST_PARTS)
    .map((shapes) => [{ summary: "plain", weight: 2 }, ...shapes.toSorted((a, b) => b.weight - a.weight)]);
});

function sizePart({ rules }: Format, own: IntegerField): PartShape[] {
  // Under a cap, a size is at its largest only where the others give way.
  const atLargest: Listed<number> = rules.some(({ cap }) => cap) ? [[1, 1.5, "at its largest"]] : [];
  return listed(sizeName(own), [...atLargest, ...OF_SIZES], (share) => ({
    size: (field, { max }) => (field === own ? BigInt(Math.round(share * Number(max))) : undefined),
  }));
}

function valueParts(format: Format): PartShape[][] {
  const { rules, ranges } = format;
  const constructedBy = (some: readonly Rule[]): IntegerField[] =>
    some.flatMap(({ constructs }) => constructs?.fields ?? []);
  const ends = constructedBy(rules.filter(({ graphPatterns }) => graphPatterns));
  const free = plainValueFields(format).filter(
    (field) => field.owner.parent && !constructedBy(rules).includes(field),
  );
  const isFree = (field: IntegerField): boolean => free.includes(field);
  const left = valueFields(format).filter((field) => !ends.includes(field) && !field.unstated && field.name);
  const parts: PartShape[][] = [];
  for (let first = left.shift(); first; first = left.shift()) {
    const rows = left[0] && isFree(first) && isFree(left[0]) ? rowPatterns(first, left[0]) : [];
    const fields = [first, ...left.splice(0, rows.length > 0 ? 1 : 0)];
    const name = fields.map((field) => field.name).join(" and ");
    const patterns = [
      ...OF_ANY_VALUE,
      ...(first.owner.parent ? OF_LISTS : []),
      ...(!first.spelling && ranges[first.id].max >= LEAST_TO_FACTOR ? OF_LARGE_VALUES : []),
    ];
    const alike = listed(name, patterns, (pattern) => ({
      values: (field) => (fields.includes(field) ? pattern : undefined),
    }));
    parts.push([
      // Two names of a row mostly matter by how they lie to each other.
      ...alike.map((shape) => ({ ...shape, weight: shape.weight / fields.length })),
      ...(rows.length > 0 ? rowShapes(name, fields, rows) : isFree(first) ? [majorityOf(first)] : []),
    ]);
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

function rowShapes(name: string, [first, second]: IntegerField[], patterns: Listed<RowMaker>): PartShape[] {
  const values: Shape["values"] = (field) =>
    field === first ? "lowest" : field === second ? "highest" : undefined;
  // The rows that span everything show each table's own range, which may depend on its sizes.
  const made = (make: RowMaker): Layer => ({
    values,
    rewrite(input, random) {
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
    },
  });
  return [
    { summary: `${name} as far apart as they can be`, weight: 3, values },
    ...listed(name, patterns, made),
  ];
}

function majorityOf(field: IntegerField): PartShape {
  const rewrite: Shape["rewrite"] = (input, random) => {
    for (const { integers } of tablesOf(input, field.owner)) {
      const column = integers[field.slot];
      const [value] = column;
      for (const row of bareMajority(column.length, random)) store(column, row, value);
    }
  };
  return { summary: `${field.name} with a bare majority of one value`, weight: 0.7, rewrite };
}
