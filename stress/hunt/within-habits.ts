/** Where the rules are not all known, holds a hunt to whatever is true of the inputs that are known to be valid. */

import type { Case } from "../../generators/case.js";
import type { Validator } from "../../judge/helpers/helper-runs.js";
import { type Jury, trialInputs } from "../../judge/jury.js";
import type { Explaining } from "../explain/explain.js";
import { type Habit, habitsOf, habitsOfSamples, isWithinRanges, rangesSeen } from "../habits.js";
import type { Hunting } from "../hunting.js";

/** Each costs a run of the generator, so an explanation cannot draw as many as it would from a format. */
const SURVEYED_OF_A_GENERATOR = 400;

export interface Held extends Explaining {
  /** A stricter jury for shrinking alone. */
  readonly shrinking?: Jury;
}

export async function withinHabits(hunting: Hunting, { table: found }: Case): Promise<Held> {
  const { jury } = hunting;
  const heldTo =
    (habits: Habit[]): Validator =>
    async ({ table }) => ({
      state: table && habits.every((habit) => habit(table)) ? "accepted" : "rejected",
    });
  if (!jury.format || !found) return hunting;
  // A few samples share much by chance, so probes that kept to it all would be too few to explain anything.
  if (jury.validity === "unstated") {
    const shrinking = { ...jury, validator: heldTo(habitsOfSamples(jury).filter((habit) => habit(found))) };
    return { ...hunting, shrinking };
  }
  if (jury.validity !== "generator") return hunting;
  const tables = [found];
  for await (const { table } of trialInputs(jury)) if (table) tables.push(table);
  const format = rangesSeen(jury.format, tables);
  const held = {
    ...jury,
    format,
    validator: heldTo([...habitsOf(jury.format, tables, true), isWithinRanges(format)]),
  };
  return { ...hunting, jury: held, generated: trialInputs(jury, SURVEYED_OF_A_GENERATOR) };
}
