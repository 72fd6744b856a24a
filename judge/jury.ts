/** One problem, opened once. Every command judges through one, so they cannot disagree. */

import type { Format, Gap } from "../format/model.js";
import { Random } from "../foundation/random.js";
import type { Case } from "../generators/case.js";
import { scaledDown } from "../generators/cases/ceilings.js";
import { Sampler } from "../generators/cases/sampler.js";
import { TINY_CASES } from "../generators/cases/sequence.js";
import type { BuiltHelpers } from "./build-helpers.js";
import type { Leniency } from "./compare.js";
import type { Doubt } from "./findings/doubts.js";
import { refusalOf } from "./helpers/helper-runs.js";
import { BrokenHelper, type Reference } from "./helpers/reference.js";
import { type KnownTest, readTest } from "./known-tests.js";
import type { Problem } from "./problem/problem.js";
import type { ShellPool } from "./programs/run/shell-pool.js";
import { SEED_PERIOD } from "./skeletons/roles.js";
import type { Limits } from "./statement.js";

export interface Jury extends BuiltHelpers {
  /** Both are absent where a generator or the samples stand in for the problem. */
  readonly problem?: Problem;
  /** Within the ranges that the user has asked for. */
  readonly format?: Format;
  readonly limits: Limits;
  readonly leniency: Leniency;
  readonly tests: readonly KnownTest[];
  /** Saved inputs that take no part in a search, such as those that are still in doubt. No ✓ is given while one of them fails. */
  readonly deferred: readonly KnownTest[];
  readonly reference?: Reference;
  /** What vouches for an input that was not given, or what is wrong with it where nothing does. */
  readonly validity: "validator" | "format" | Exclude<Doubt, "undeclined" | "checker">;
  /** More than one answer may be right, and there is nothing to tell which are. */
  readonly lacksChecker: boolean;
  readonly shells: ShellPool;
  /** How many runs may go on at once. */
  readonly jobs: number;
}

export const accepts = async (jury: Jury, input: Case): Promise<boolean> =>
  (await refusalOf(jury, input)) === undefined;

/** Why an input may not be valid. One that was given, or is proved, has no doubt, and only such a one can fail a solution. */
export function doubtOf(jury: Partial<Jury>, input: Case, isAnswered: boolean): Doubt | undefined {
  const { validity, reference } = jury;
  if (input.isGiven || validity === "validator") return undefined;
  if (validity === "generator") return validity;
  if (validity === "unstated" && gapsOf(jury).some((gap) => mayBreak(gap, input))) return validity;
  return reference?.hasSkipped && !isAnswered ? "undeclined" : undefined;
}

/** The least that a bound with a lost exponent can mean, which is 102 read as 10^2. */
const LEAST_FLAT_BOUND = 100;

/** An input whose values and lengths add up to less than that is valid however such a bound is read. */
function mayBreak({ kind }: Gap, { text }: Case): boolean {
  if (kind !== "exponent") return kind !== "checker";
  const weights = text.split(/\s+/, LEAST_FLAT_BOUND).map((word) => Math.abs(Number(word)) || word.length);
  return weights.reduce((total, weight) => total + weight) >= LEAST_FLAT_BOUND;
}

/** Whether there is one input to judge, instead of all the others. */
export const isReplay = ({ tests }: Jury): boolean => tests[0]?.source === "input";

/** What the format admits that it leaves out, less what the helpers make up for. */
export function gapsOf({ format, checker }: Partial<Jury>): Gap[] {
  return (format?.gaps ?? []).filter(({ kind }) => kind !== "checker" || !checker);
}

/** The generator's input for a seed. One that is not valid is the generator's failure. */
export async function generatedCase({ generator, format, validator }: Jury, seed: number): Promise<Case> {
  const test = { name: `seed ${seed}`, input: (await generator?.(seed)) ?? "" };
  const { input, text, refusal } = await readTest(test, "saved", { format, validator });
  if (!refusal) return { ...input, isGiven: true };
  const reason = refusal.reason || "the validator refuses it";
  throw new BrokenHelper(`the generator's input for seed ${seed} is not valid: ${reason}`, "", text);
}

export const generatorSeed = (key: string | number, turn: number): number =>
  SEED_PERIOD * new Random(`${key}/${turn}`).below(Math.floor(2 ** 31 / SEED_PERIOD)) + (turn % SEED_PERIOD);

const TRIAL_INPUTS = 64;
/** Most of them keep to values this small, since nothing is known yet of how slow the reference is. */
const TRIAL_SCALE = 12n;

/** Valid inputs, small ones where there is a choice, to try helpers on. They are the same for every seed. */
export async function* trialInputs(jury: Jury, count = TRIAL_INPUTS): AsyncGenerator<Case, void> {
  const { problem, format, generator } = jury;
  const sampler = problem && format && new Sampler({ format, shapes: problem.shapes }, "trial");
  for (let turn = 0; turn < count; turn++) {
    if (generator) yield await generatedCase(jury, generatorSeed("trial", turn));
    if (generator || !sampler) continue;
    const ceilings = turn % 4 < 3 ? scaledDown(format, undefined, TRIAL_SCALE) : undefined;
    const input = sampler.tryToDraw(turn < TINY_CASES ? "tiny" : "small", turn, { ceilings });
    // A format that chance cannot meet is slow to give up on.
    if (!input && turn === 0) return;
    if (input && (await accepts(jury, input))) yield input;
  }
}
