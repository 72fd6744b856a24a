/** The generator gives each test an equal share of a cap. State that is left over from a test needs unequal ones. */

import type { Format } from "../../format/model.js";
import { copyTable, rowsIn, rowsOf, store, type Table } from "../../format/table.js";
import type { Random } from "../../foundation/random.js";
import { repaired } from "../edits/repairs.js";
import type { Recipe } from "../recipe.js";
import { type SizeChooser, smallSizes } from "./sizes.js";

const SMALL_TESTS = 3n;

/** Makes an input by the recipe, or joins one large test to a few small ones where its shape asks for that. */
export function spendingCaps(
  format: Format,
  recipe: Recipe,
  random: Random,
  make: (recipe: Recipe) => Table,
): Table {
  const { largeTest } = recipe.shape;
  const tests = format.root.body.find((item) => item.kind === "repeat" && !item.name);
  const [count] = tests?.kind === "repeat" ? tests.count.variables : [];
  if (!largeTest || tests?.kind !== "repeat" || !count) return make(recipe);

  const withTests = (rounds: bigint, size: SizeChooser): Table =>
    make({ ...recipe, size: (field, range) => (field === count ? rounds : size(field, range)) });
  const large = withTests(1n, (field, range) =>
    field.owner.parent ? (19n * recipe.size(field, range)) / 20n : recipe.size(field, range),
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
