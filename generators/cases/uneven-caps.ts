/** The generator gives each test an equal share of a cap. State that is left over from a test needs unequal ones. */

import type { Format } from "../../format/model.js";
import { copyTable, rowsIn, rowsOf, store, type Table } from "../../format/table.js";
import type { Random } from "../../foundation/random.js";
import { repaired } from "../edits/repairs.js";
import { type Shape, sizeFor } from "../shapes/shape.js";
import { generateWithin, NO_CEILINGS } from "./ceilings.js";
import { type SizeChooser, smallSizes } from "./sizes.js";

const SMALL_TESTS = 3n;

/** Makes an input of the shape, or joins one large test to a few small ones where it asks for that. */
export function spendingCaps(format: Format, shape: Shape, random: Random, ceilings = NO_CEILINGS): Table {
  const make = (from: Shape): Table => generateWithin(format, ceilings, from, random);
  const { largeTest } = shape;
  const tests = format.root.body.find((item) => item.kind === "repeat" && !item.name);
  const [count] = tests?.kind === "repeat" ? tests.count.variables : [];
  if (!largeTest || tests?.kind !== "repeat" || !count) return make(shape);

  const withTests = (rounds: bigint, size: SizeChooser): Table =>
    make({ ...shape, size: (field, range) => (field === count ? rounds : size(field, range)) });
  const large = withTests(1n, (field, range) =>
    field.owner.parent ? (19n * sizeFor(shape, field, range)) / 20n : sizeFor(shape, field, range),
  );
  const small = withTests(SMALL_TESTS, smallSizes(random, 4));
  const [first, second] = (largeTest === "first" ? [large, small] : [small, large]).map(
    ({ tables }) => tables[tests.slot][0],
  );
  const joined = copyTable(large);
  joined.tables[tests.slot][0] = rowsOf(tests, [first, second].flatMap(rowsIn));
  store(joined.integers[count.slot], 0, first.size + second.size);
  return repaired(format, joined) ?? large;
}
