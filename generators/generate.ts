/** Makes a valid input for any format, trying again in other ways where the rules leave no room. */

import { DeadEnd } from "../format/fixer.js";
import type { IntegerField } from "../format/items.js";
import { type Format, hasRoundRules } from "../format/model.js";
import { copyTable, type Table } from "../format/table.js";
import { maxOf } from "../format/values/ranges.js";
import { UserError } from "../foundation/errors.js";
import { Random } from "../foundation/random.js";
import { unlessThrown } from "../foundation/unless-thrown.js";
import { readBack, repaired } from "./edits/repairs.js";
import { feasibilityOf } from "./feasibility.js";
import { InputGenerator } from "./generator.js";
import { type Shape, sizeFor } from "./shapes/shape.js";
import type { ValuePattern } from "./values/patterns.js";

const ATTEMPTS = 1000;
const ATTEMPTS_AT_FULL_SIZE = 2;
/** In values visited, after the attempts at full size. As much again as those took leaves room to halve the sizes down. */
const EFFORT = 2_000_000;

const PILOT = { from: 20_000n, size: 1000n, others: 3n, edits: 3000 };

export class NoInputFits extends UserError {
  constructor(line?: number) {
    super(
      line === undefined
        ? "found no input that fits these ranges: they contradict each other, or leave too little room. Check the format and any --range"
        : `found no input that fits these ranges and the rule on line ${line} of the format. If there is one, it is too rare to draw: give a generator with --gen`,
    );
  }
}

const QUICK_ATTEMPTS = 8;

export function tryToGenerate(format: Format, shape: Shape, random: Random): Table | undefined {
  return unlessThrown(NoInputFits, () => generate(format, shape, random, QUICK_ATTEMPTS));
}

export function generate(format: Format, shape: Shape, random: Random, attempts = ATTEMPTS): Table {
  const { isSatisfiable, lastLine } = feasibilityOf(format);
  if (!isSatisfiable) throw new NoInputFits(lastLine);
  let line: number | undefined;
  for (let attempt = 0, effort = EFFORT; attempt < attempts && effort > 0; attempt++) {
    const tried = piloted(format, relaxed(shape, attempt, random));
    const generator = new InputGenerator(format, tried, random, attempt === 0);
    try {
      const input = generator.input();
      if (attempt >= ATTEMPTS_AT_FULL_SIZE) shape.onSmaller?.(line);
      return rewritten(format, input, shape, random);
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      line = error.line ?? line ?? format.rules.findLast(({ repairRound }) => repairRound)?.line;
      if (shape.isOutOfTime?.()) break;
      effort += attempt < ATTEMPTS_AT_FULL_SIZE ? generator.work : -generator.work;
    }
  }
  throw new NoInputFits(line);
}

/** Repairs that undo each other take as long to give up on as the input is large. A small pilot shows them at once. */
function piloted(format: Format, shape: Shape): Shape {
  if (!hasRoundRules(format)) return shape;
  const tried = new Set<IntegerField>();
  const size: Shape["size"] = (field, range) => {
    const wanted = sizeFor(shape, field, range);
    if (wanted < PILOT.from || range.min > PILOT.size || tried.has(field)) return wanted;
    tried.add(field);
    const small: Shape["size"] = (other) => (other === field ? PILOT.size : PILOT.others);
    const pilot = new InputGenerator(
      format,
      { ...shape, shortBy: 0n, size: small },
      new Random("pilot"),
      false,
    );
    try {
      pilot.input();
    } catch (error) {
      // A pilot that is only too small for its rules changes no value again and again.
      if (!(error instanceof DeadEnd) || pilot.repairer.edits > PILOT.edits) throw error;
    }
    return wanted;
  };
  return { ...shape, size };
}

function rewritten(format: Format, input: Table, { rewrite }: Shape, random: Random): Table {
  if (!rewrite) return input;
  const copy = copyTable(input);
  rewrite(copy, random);
  return readBack(format, copy) ?? repaired(format, copy) ?? input;
}

/** First the patterns go. Then large sizes halve and small ones grow, and in the end any small ones will do. */
function relaxed(shape: Shape, attempt: number, random: Random): Shape {
  if (attempt === 0) return shape;
  const halvings = Math.max(0, attempt - ATTEMPTS_AT_FULL_SIZE + 1);
  const size: Shape["size"] = (field, range) => {
    const wanted = sizeFor(shape, field, range);
    const small = range.min + BigInt(random.below(2 + Math.min(halvings, 20 + halvings / 10)));
    return halvings === 0 ? wanted : maxOf(wanted >> BigInt(halvings), small);
  };
  const values = (): ValuePattern => (halvings === 0 ? "uniform" : random.pick(["uniform", "mixed", "tiny"]));
  return { ...shape, alternative: undefined, recall: undefined, size, values };
}
