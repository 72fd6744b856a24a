/** Where the rules are not all known, holds a hunt to whatever is true of the inputs that are known to be valid. */

import type { Predicate } from "../../format/predicate.js";
import type { Table } from "../../format/table.js";
import { type Case, readIfValid } from "../../generators/case.js";
import { refusalOf, type Validator } from "../../judge/helpers/helper-runs.js";
import { type Jury, trialInputs } from "../../judge/jury.js";
import type { Hunting } from "../hunting.js";
import { constraintsOfSamples, inferConstraints, rangesSeen } from "../inferred-constraints.js";

/** Each costs a run of the generator, so an explanation cannot draw as many as it would from a format. */
const SURVEYED_OF_A_GENERATOR = 400;

export interface Held extends Hunting {
  /** A stricter jury for shrinking alone. */
  readonly shrinking?: Jury;
}

/** Adds a test to the jury's own validator. */
function heldTo(jury: Jury, isKept: (input: Case) => boolean): Validator {
  return async (input) => (isKept(input) ? refusalOf(jury, input) : "");
}

const keepsAll = (constraints: Predicate[], table?: Table): boolean =>
  table !== undefined && constraints.every((constraint) => constraint.holdsInEveryRound(table));

/** An input that the user has called invalid most likely breaks a rule that the samples show. So the next search keeps those. */
export function avoiding(jury: Jury, invalid: string): { jury: Jury; rules: string[] } {
  const table = jury.format && readIfValid(jury.format, invalid)?.table;
  const broken = constraintsOfSamples(jury).filter(
    (constraint) => table && !constraint.holdsInEveryRound(table),
  );
  const validator = heldTo(jury, (input) => input.text !== invalid && keepsAll(broken, input.table));
  return { jury: { ...jury, validator }, rules: broken.map(({ text }) => text) };
}

export async function withinConstraints(hunting: Hunting, { table: found }: Case): Promise<Held> {
  const { jury } = hunting;
  if (!jury.format || !found) return hunting;
  // A few samples share much by chance, so further tests that kept to it all would be too few to explain anything.
  if (jury.validity === "unstated") {
    const kept = constraintsOfSamples(jury).filter((constraint) => constraint.holdsInEveryRound(found));
    const shrinking = { ...jury, validator: heldTo(jury, ({ table }) => keepsAll(kept, table)) };
    return { ...hunting, shrinking };
  }
  if (jury.validity !== "generator") return hunting;
  const tables = [found];
  for await (const { table } of trialInputs(jury)) if (table) tables.push(table);
  const format = rangesSeen(jury.format, tables);
  const constraints = inferConstraints(jury.format, tables, true);
  const validator = heldTo(jury, ({ text }) => keepsAll(constraints, readIfValid(format, text)?.table));
  const held = { ...jury, format, validator };
  return { ...hunting, jury: held, generated: trialInputs(jury, SURVEYED_OF_A_GENERATOR) };
}
