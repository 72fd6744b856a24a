/** The smallest value of some names on which a solution goes wrong. */

import { readInput } from "../../format/io/read.js";
import type { IntegerField } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { withSmallSizes } from "../../format/narrow.js";
import { valuesOf } from "../../format/table.js";
import { farthestFromZero, magnitude } from "../../format/values/ranges.js";
import { stopAfter } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { withValuesUpTo } from "../../generators/cases/ceilings.js";
import type { Jury } from "../../judge/jury.js";
import type { Solution } from "../../judge/programs/solution.js";
import type { Counterexample } from "../hunt/finding.js";
import { huntBefore } from "../hunt/hunt.js";
import { resolveOptions, type SearchOptions } from "../hunt/options.js";

const EACH_HUNT = { cases: 3000, seconds: 3, shrinkSeconds: 3 };
const ALL_SECONDS = 15;
const SPARE_SIZE = 8n;

export interface SmallestWrong {
  /** Of the names' values, the one that lies farthest from zero. */
  readonly value: bigint;
  readonly counterexample: Counterexample;
}

/** Hunts again below each value that it finds, until a hunt finds nothing. It goes on from a failure, where one is known. */
export async function smallestWrong(
  jury: Jury & { format: Format },
  solution: Solution,
  fields: readonly IntegerField[],
  { seed, signal }: SearchOptions,
  known?: Counterexample,
): Promise<SmallestWrong | undefined> {
  const small = withSmallSizes(jury.format, SPARE_SIZE);
  const measured = (counterexample: Counterexample): SmallestWrong => {
    const table = readInput(jury.problem?.format ?? jury.format, counterexample.input);
    return { value: farthestFromZero(fields.flatMap((field) => valuesOf(table, field))), counterexample };
  };
  const settings = resolveOptions({ ...EACH_HUNT, seed, signal, explain: false });
  let best = known && measured(known);
  for (const isOver = stopAfter(ALL_SECONDS); !isOver() && best?.value !== 0n; ) {
    const below = best && magnitude(best.value) - 1n;
    const format = withValuesUpTo(small, (field) => (fields.includes(field) ? below : undefined));
    const hunting = huntBefore({ ...jury, format, tests: [], deferred: [] }, solution, settings);
    // The rules may leave no input below the last.
    const result = await hunting.catch((error) =>
      error instanceof UserError && best ? undefined : Promise.reject(error),
    );
    signal?.throwIfAborted();
    const found = result?.counterexample && measured(result.counterexample);
    if (!found || (best && magnitude(found.value) >= magnitude(best.value))) break;
    best = found;
  }
  return best;
}
