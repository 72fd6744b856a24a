import { fixedWordOf, openingsOf } from "../../format/items.js";
import { type Format, graphPatternsOf, valueFields } from "../../format/model.js";
import { ANY } from "../../format/values/ranges.js";
import { sourcesOf } from "../values/recall.js";
import { gridShapesFor } from "./grids/grid-shapes.js";
import type { Layer, Shapes } from "./shape.js";
import { worstCasesFor } from "./worst-cases/worst-cases.js";

const RANDOM: Layer = { values: "uniform", texts: "random" };

/** The shapes that mean something for any format with these kinds of item. */
export function shapesFor(format: Format): Shapes {
  const { ranges, texts, rules } = format;
  const values = valueFields(format);
  const list = values.find(({ owner }) => owner.name) ?? values.find(({ owner }) => owner.parent);
  const hasLargeValues = values.some(({ id, spelling }) => !spelling && ranges[id].max > 1000n);
  const graphs = graphPatternsOf(format);
  return {
    random: { summary: "uniformly random values", ...RANDOM, graphs: "random" },
    mixed: { summary: "a mixture of every kind of value" },
    ...gridShapesFor(format),
    ...(sourcesOf(format).size > 0 && {
      recalled: { summary: "later names repeat values of an earlier one", ...RANDOM, recall: "any" },
      "recalled-once": {
        summary: "later names repeat each value of an earlier one at most once",
        ...RANDOM,
        recall: "once",
      },
    }),
    ...(values.length > 0 && {
      highest: { summary: "values at the top of their ranges", values: "highest" },
      "near-highest": { summary: "values within two of the top", values: "near-highest" },
      lowest: { summary: "values at the bottom of their ranges", values: "lowest" },
    }),
    ...(values.some(({ id }) => ranges[id].min < 0n && ranges[id].max > 0n) && {
      zero: { summary: "values as near to zero as they can be", values: "zero", keepsValues: true },
    }),
    ...(list && {
      // Every count is then as large as it can be, and a query can ask for it.
      "two-small": {
        summary: `two small values in ${list.name}, and small ones elsewhere`,
        values: (field) => (field === list ? "two-small" : "tiny"),
        keepsValues: true,
      },
      ends: { summary: "values at both ends of their ranges", values: "ends" },
      equal: { summary: "all values equal", values: "equal" },
      "few-distinct": { summary: "two or three distinct values", values: "few" },
      sorted: { summary: "values in ascending order", values: "sorted" },
      reversed: { summary: "values in descending order", values: "reversed" },
      rotated: { summary: "ascending values, with the greatest first", values: "rotated" },
      consecutive: { summary: "values that count up from the least", values: "consecutive" },
    }),
    ...(hasLargeValues &&
      !list && {
        prime: { summary: "the largest primes", values: "prime", keepsValues: true },
        "prime-square": {
          summary: "the largest squares of primes",
          values: "prime-square",
          keepsValues: true,
        },
      }),
    ...(texts.length > 0 && {
      "one-letter": { summary: "strings of one letter", texts: "one-letter" },
      periodic: { summary: "strings with a short period", texts: "periodic" },
    }),
    ...(graphs.length > 0 && {
      path: { summary: "trees that are paths", graphs: "path" },
      star: { summary: "trees that are stars", graphs: "star" },
    }),
    ...(graphs.includes("cycles") && {
      cycles: { summary: "many small components, each with a cycle", graphs: "cycles" },
    }),
    ...(rules.some(({ cap }) => cap?.counts.length) && {
      "many-tests": { summary: "as many tiny tests as a cap allows", tests: ANY.max },
      "few-tests": { summary: "a few large tests, each of its own kind", tests: 8n },
      "large-then-small": {
        summary: "one large test, and then small ones",
        largeTest: "first",
        values: "uniform",
      },
      "small-then-large": {
        summary: "small tests, and then a large one",
        largeTest: "last",
        values: "uniform",
      },
    }),
    ...alternativeShapes(format),
    ...worstCasesFor(format),
  };
}

const MAX_ALTERNATIVE_SHAPES = 12;

/** Each alternative gets to fill a whole input. Its shape is named for its first word, or else for its number. */
export function alternativeShapes({ integers }: Format): Shapes {
  const shapes: Shapes = {};
  for (const [first] of integers.filter(({ owner }) => owner.parent).flatMap(openingsOf)) {
    const { alternative } = first;
    const name = `only-${fixedWordOf(first) ?? alternative?.number}`;
    const suffix = Object.hasOwn(shapes, name) ? `-${Object.keys(shapes).length + 1}` : "";
    shapes[name + suffix] = { summary: "every query is of this kind", alternative };
  }
  return Object.fromEntries(Object.entries(shapes).slice(0, MAX_ALTERNATIVE_SHAPES));
}
