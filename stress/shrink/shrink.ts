/** A greedy loop over candidates. All that it knows about inputs lies in the passes, and comes from the format. */

import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { printInput } from "../../format/io/print.js";
import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { readIfValid, type TableCase } from "../../generators/case.js";
import { countValues, isSimpler, repairsOf } from "../../generators/edits/repairs.js";
import { earlierInputs, ladder, smallerInputs, tinyInputs } from "./draw-afresh.js";
import { dropSlices, tradeOff } from "./drop-slices.js";
import { closeGaps, lowerValues, scaleDown } from "./lower-values.js";
import type { Pass, ShrinkAids } from "./pass.js";
import { plainContent } from "./plain-content.js";
import { simplifyCells } from "./simplify-cells.js";

const ifLarge = (pass: Pass): Pass =>
  function* (shrinking) {
    if (!isReadable(shrinking.best)) yield* pass(shrinking);
  };

/** A later stage costs more, and only runs when those before it are stuck. */
const STAGES: { passes: Pass[]; effort: number; ifSlowToRun?: number }[] = [
  { passes: [(shrinking) => lowerValues(shrinking, shrinking.costly ?? [])], effort: 4 },
  { passes: [ifLarge(ladder), ifLarge(plainContent), dropSlices], effort: 4 },
  { passes: [scaleDown, lowerValues, simplifyCells, ladder], effort: 4 },
  { passes: [closeGaps], effort: 8 },
  { passes: [dropSlices], effort: 64 },
  { passes: [tradeOff], effort: 4 },
  { passes: [lowerValues, simplifyCells], effort: 64 },
  { passes: [tinyInputs], effort: 240, ifSlowToRun: 150 },
  { passes: [earlierInputs, smallerInputs], effort: 400, ifSlowToRun: 100 },
];
const FIRST_STAGES = 3;

/** Nobody reads an input of more values, and each run of one is costly, so it gets only the first stages. */
const isReadable = (input: Table): boolean => countValues(input) <= 5000;

export interface Shrunk {
  readonly table: Table;
  /** False when it was stopped with candidates left to try. */
  readonly isComplete: boolean;
}

/** `stillFails` sees only valid inputs, and each at most once.  */
export async function shrink(
  format: Format,
  start: Table,
  stillFails: (candidate: TableCase) => Promise<boolean>,
  shouldStop: () => boolean = () => false,
  aids: ShrinkAids = {},
): Promise<Shrunk> {
  const shrinking = { ...aids, format, best: start, effort: 0, spent: new Set<string>() };
  const seen = new Set([hash("sha1", printInput(format, start))]);

  const keeps = async (edited: Table): Promise<boolean> => {
    for (const { table, isChanged } of repairsOf(format, edited)) {
      if (isChanged && !isSimpler(format, table, shrinking.best)) continue;
      const text = printInput(format, table);
      const key = hash("sha1", text);
      const candidate = seen.has(key) ? undefined : readIfValid(format, text);
      seen.add(key);
      if (!candidate || !(await stillFails(candidate))) continue;
      shrinking.best = candidate.table;
      return true;
    }
    return false;
  };

  for (let stage = 0; stage < (isReadable(shrinking.best) ? STAGES.length : FIRST_STAGES); ) {
    const before = shrinking.best;
    const { passes, effort, ifSlowToRun = effort } = STAGES[stage];
    shrinking.effort = aids.isSlowToRun ? ifSlowToRun : effort;
    for (const pass of passes) {
      const candidates = pass(shrinking);
      for (let next = candidates.next(false); !next.done; next = candidates.next(await keeps(next.value))) {
        // A target may never touch the event loop, and Ctrl-C has to get through.
        await setImmediate();
        if (shouldStop()) return { table: shrinking.best, isComplete: false };
      }
    }
    stage = shrinking.best === before ? stage + 1 : 0;
  }
  return { table: shrinking.best, isComplete: true };
}
