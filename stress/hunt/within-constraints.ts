/** Where the rules are not all known, holds a hunt to whatever is true of the inputs that are known to be valid. */

import type { Format } from "../../format/model.js";
import type { Predicate } from "../../format/predicate.js";
import { type Case, readIfValid } from "../../generators/case.js";
import type { Validator } from "../../judge/helpers/helper-runs.js";
import { type Jury, trialInputs } from "../../judge/jury.js";
import type { Explaining } from "../explain/explain.js";
import type { Hunting } from "../hunting.js";
import { constraintsOfSamples, inferConstraints, rangesSeen } from "../inferred-constraints.js";

/** Each costs a run of the generator, so an explanation cannot draw as many as it would from a format. */
const SURVEYED_OF_A_GENERATOR = 400;

export interface Held extends Explaining {
  /** A stricter jury for shrinking alone. */
  readonly shrinking?: Jury;
}

/** `narrowed` is a format with narrower ranges, which must read the input too. */
function heldTo(constraints: Predicate[], narrowed?: Format): Validator {
  return async (input) => {
    const table = (narrowed ? readIfValid(narrowed, input.text) : input)?.table;
    const isKept = table && constraints.every((constraint) => constraint.holdsInEveryRound(table));
    return { state: isKept ? "accepted" : "rejected" };
  };
}

export async function withinConstraints(hunting: Hunting, { table: found }: Case): Promise<Held> {
  const { jury } = hunting;
  if (!jury.format || !found) return hunting;
  // A few samples share much by chance, so probes that kept to it all would be too few to explain anything.
  if (jury.validity === "unstated") {
    const kept = constraintsOfSamples(jury).filter((constraint) => constraint.holdsInEveryRound(found));
    const shrinking = { ...jury, validator: heldTo(kept) };
    return { ...hunting, shrinking };
  }
  if (jury.validity !== "generator") return hunting;
  const tables = [found];
  for await (const { table } of trialInputs(jury)) if (table) tables.push(table);
  const format = rangesSeen(jury.format, tables);
  const held = { ...jury, format, validator: heldTo(inferConstraints(jury.format, tables, true), format) };
  return { ...hunting, jury: held, generated: trialInputs(jury, SURVEYED_OF_A_GENERATOR) };
}
