/** Changes to an input that aim where chance seldom does: at known inputs, constants, answers and coincidences. */

import type { Table } from "../../../format/table.js";
import { repaired } from "../repairs.js";
import { changeLetter, useWords } from "./letters.js";
import type { Mutating } from "./mutation.js";
import { crop, padEnds, shift, useNumberAsSize } from "./stretches.js";
import { coincide, nudge, scaleUp, useNumber } from "./values.js";

const OF_ANY_INPUT = [
  useNumber,
  useNumber,
  useNumber,
  coincide,
  coincide,
  coincide,
  useWords,
  useWords,
  useWords,
  useNumberAsSize,
  scaleUp,
];
const OF_KNOWN_INPUTS = [
  crop,
  crop,
  padEnds,
  shift,
  shift,
  nudge,
  nudge,
  changeLetter,
  changeLetter,
  useNumber,
  coincide,
  scaleUp,
];
const TRIES = 8;

/** A valid input that is up to three mutations away. A known one, such as a sample, has a structure that is worth keeping. */
export function mutate(start: Table, isKnown: boolean, context: Mutating): Table | undefined {
  const { format, random } = context;
  let input = start;
  for (let left = random.pick([1, 1, 2, 3]), tries = 0; left > 0 && tries < TRIES; tries++) {
    const edited = random.pick(isKnown ? OF_KNOWN_INPUTS : OF_ANY_INPUT)(input, context);
    const valid = edited && repaired(format, edited);
    if (!valid) continue;
    input = valid;
    left--;
  }
  return input === start ? undefined : input;
}
