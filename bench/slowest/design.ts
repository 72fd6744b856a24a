/** A way to make an input, at any size. The search changes this and not the input, so what it finds small holds at full size. */

import type { IntegerField } from "../../format/items.js";
import { largestValue, sizeName } from "../../format/measure.js";
import { type Format, plainValueFields, sizeFields, valueFields } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { TableCase } from "../../generators/case.js";
import { type Capacity, generateWithin } from "../../generators/cases/capacity.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { largestSizes } from "../../generators/cases/sizes.js";
import { spendingCaps } from "../../generators/cases/uneven-caps.js";
import { pickAny } from "../../generators/edits/mutations/mutation.js";
import { NoInputFits } from "../../generators/generate.js";
import type { Recipe } from "../../generators/recipe.js";
import type { Shape, Shapes } from "../../generators/shapes/shape.js";
import { unlessThrown } from "../../generators/unless-thrown.js";
import { TEXT_PATTERNS, type ValuePattern } from "../../generators/values/patterns.js";

export interface Design {
  readonly shape: string;
  readonly seed: number;
  /** For some sizes, the share of the largest that they take. */
  readonly shares: ReadonlyMap<IntegerField, number>;
  /** Every size is so much below its largest, for a rule that only a helper knows, such as a parity. */
  readonly shortBy: bigint;
  /** What takes the place of the shape's own choices. */
  readonly patterns: ReadonlyMap<IntegerField, ValuePattern>;
  readonly changes: Pick<Shape, "texts" | "graphs">;
}

const SHARES = [0, 0.003, 0.1, 0.5, 1];
const PATTERNS: ValuePattern[] = [
  "highest",
  "lowest",
  "uniform",
  "tiny",
  "ends",
  "few",
  "sorted",
  "reversed",
  "consecutive",
  "prime",
  "highly-composite",
];

/** What a shape leaves open is plain here, so that no unnamed choice can be what makes an input slow. */
const PLAIN: Partial<Shape> = { values: "uniform", texts: "random", graphs: "random" };

export const designOf = (shape: string): Design => ({
  shape,
  seed: 0,
  shortBy: 0n,
  shares: new Map(),
  patterns: new Map(),
  changes: {},
});

/** Gives nothing where the rules leave no such input. */
export function inputOf(
  { format, shapes }: CaseSpace,
  design: Design,
  seed: number,
  ceilings: Capacity = new Map(),
  onSmaller?: Recipe["onSmaller"],
): TableCase | undefined {
  const random = new Random(`${seed}/slowest/${design.seed}`);
  const own = shapes[design.shape];
  const open = design.shape === "mixed" || own.paint ? {} : PLAIN;
  const shape = { ...open, ...own, ...design.changes, ...(design.shares.size > 0 && { halved: undefined }) };
  const largest = largestSizes(format, shape, random);
  const recipe: Recipe = {
    shape,
    size(field, range) {
      const share = design.shares.get(field);
      return (
        (share === undefined ? largest(field, range) : BigInt(Math.round(share * Number(range.max)))) -
        design.shortBy
      );
    },
    pattern: (field) => design.patterns.get(field),
    onSmaller,
  };
  const table = unlessThrown(NoInputFits, () =>
    spendingCaps(format, recipe, random, (from) => generateWithin(format, ceilings, from, random)),
  );
  return table && new TableCase(format, table);
}

/** What the input's size lies in: its lengths, or where it has none, its values. */
export function measuresOf(format: Format, input: Table): Capacity {
  const fields = sizeFields(format).length > 0 ? sizeFields(format) : plainValueFields(format);
  return new Map(fields.map((field) => [field, largestValue(input, field) ?? 0n]));
}

export function scaled(measures: Capacity, share: number): Capacity {
  return new Map([...measures].map(([field, value]) => [field, BigInt(Math.ceil(share * Number(value)))]));
}

/** With one of its choices made anew. */
export function mutated({ format, shapes }: CaseSpace, design: Design, random: Random): Design {
  const { shares, patterns, changes } = design;
  const [size, value] = [pickAny(random, sizeFields(format)), pickAny(random, valueFields(format))];
  const graphs = pickAny(
    random,
    format.rules.flatMap(({ graphPatterns = [] }) => graphPatterns),
  );
  const seed = random.below(2 ** 30);
  // A pattern has choices of its own, which the old seed would make in the same way each time.
  const newPattern = value && { seed, patterns: new Map(patterns).set(value, random.pick(PATTERNS)) };
  const choices: (Partial<Design> | false | undefined)[] = [
    { seed },
    // A shape that was quick by itself may be slow with the choices made since.
    shares.size + patterns.size > 0 && {
      shape: random.pick(Object.keys(shapes).filter((name) => shapes[name].defeats !== "library")),
    },
    size && { shares: new Map(shares).set(size, random.pick(SHARES)) },
    newPattern,
    newPattern,
    format.texts.length > 0 && { changes: { ...changes, texts: random.pick(TEXT_PATTERNS) } },
    graphs && { changes: { ...changes, graphs } },
  ];
  return { ...design, ...random.pick(choices.filter((choice) => typeof choice === "object")) };
}

/** The shape, and each choice that differs from it. */
export function describeDesign({ shape, shares, patterns, changes }: Design, shapes: Shapes): string {
  const choices = [
    ...[...shares].map(
      ([field, share]) =>
        `${sizeName(field)} ${share === 0 ? "at its least" : share === 1 ? "at its largest" : `at ${100 * share}% of its largest`}`,
    ),
    ...[...patterns].map(([{ name }, pattern]) => `${name || "the kinds"} ${pattern}`),
    ...Object.entries(changes).map(([what, pattern]) => `${what === "texts" ? "strings" : what} ${pattern}`),
  ];
  return `${shape}: ${shapes[shape].summary}${choices.length > 0 ? `, but with ${choices.join(", and ")}` : ""}`;
}
