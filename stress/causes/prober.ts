/** Experiments on the target. A diagnosis sees only what the target does with inputs: never its name or source. */

import { largestValue } from "../../format/measure.js";
import { type Format, sizeFields, valueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { clamp } from "../../format/values/ranges.js";
import { Random } from "../../foundation/random.js";
import { reoriented, usualShapes } from "../../generators/cases/sequence.js";
import { smallSizes } from "../../generators/cases/sizes.js";
import { pad } from "../../generators/edits/pad.js";
import { generate, NoInputFits, type Recipe } from "../../generators/generate.js";
import { type Case, repairedCase, TableCase } from "../case.js";
import { decide, type Judge, type Judgement } from "../judge/judge.js";
import { unlessHelperBreaks } from "../judge/reference.js";
import type { Cause, Report } from "../judge/runner.js";
import type { Problem } from "../problem.js";

export type Diagnosis = (prober: Prober) => Promise<Cause | undefined>;

export interface Probe extends Judgement {
  readonly input: TableCase;
}

export interface Sampling {
  readonly format?: Format;
  readonly shape?: string;
  readonly size?: Recipe["size"];
  readonly keeps?: (input: TableCase) => boolean;
}

class OutOfTime extends Error {}

export async function unlessOutOfTime<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await task();
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}

export const isWrong = ({ verdict }: Judgement): boolean => verdict !== "pass";

const TRIES_PER_SAMPLE = 40;
const AT_ONCE = 8;
const SPARE_SECONDS = 0.25;
const SLOWDOWN = 3;
const LONG = 1000n;
/** Several queries an input, so that a fault that shows on few of them shows on most probes. */
const QUERIES_FACTOR = 6;

export class Prober {
  readonly random = new Random("lab");
  private pool?: Promise<Probe[]>;
  private measured?: Promise<number | undefined>;

  constructor(
    readonly problem: Problem,
    /** The ranges that the hunt keeps to. */
    readonly format: Format,
    readonly judge: Judge,
    /** The shrunk counterexample. */
    readonly failure: Probe,
    /** What the sanitizers said about it. */
    readonly reports: Report[],
    readonly isOutOfTime: () => boolean,
    /** The part of the format that a slow reference answers quickly. */
    readonly affordable = format,
  ) {}

  /** Fresh small inputs, of each shape in turn. There are fewer if few fit the conditions. */
  samples(count: number, { format = this.affordable, shape, size, keeps }: Sampling = {}): TableCase[] {
    const { random, problem } = this;
    const shapes = usualShapes(problem.shapes);
    const found: TableCase[] = [];
    try {
      for (let turn = 0; found.length < count && turn < count * TRIES_PER_SAMPLE; turn++) {
        const recipe = {
          shape: reoriented(problem.shapes[shape ?? shapes[turn % shapes.length]]),
          size:
            size ??
            smallSizes(random, random.pick([2, 4, 6]), problem.hasFastReferences ? QUERIES_FACTOR : 1),
        };
        const input = new TableCase(this.format, generate(format, recipe, random));
        if (keeps?.(input) ?? true) found.push(input);
      }
    } catch (error) {
      if (!(error instanceof NoInputFits)) throw error;
    }
    return found;
  }

  /** The counterexample with one value moved: by one, by a little, or by a good part of itself. */
  variations(count: number): TableCase[] {
    const { random, format } = this;
    const { table } = this.failure.input;
    const fields = valueFields(format).filter((field) => valuesOf(table, field).length > 0);
    const found = new Map<string, TableCase>();
    for (let turn = 0; fields.length > 0 && found.size < count && turn < 4 * count; turn++) {
      const field = random.pick(fields);
      const at = random.below(valuesOf(table, field).length);
      const moved = (value: bigint): bigint => {
        const little = BigInt(random.between(2, 9));
        const step = random.pick([1n, little, BigInt(random.between(10, 200)), value / little]);
        return clamp(value + (random.oneIn(2) ? step : -step), format.ranges[field.id]);
      };
      const input = this.edited(
        withValues(table, field, (value, index) => (index === at ? moved(value) : value)),
      );
      if (input && input.text !== this.failure.input.text) found.set(input.text, input);
    }
    return [...found.values()];
  }

  /** A long counterexample, made longer. A fault that needs many values shows on no fresh small input. */
  extensions(count: number): TableCase[] {
    const { random, format } = this;
    const { table } = this.failure.input;
    const sizes = sizeFields(format).filter((size) => (largestValue(table, size) ?? 0n) >= LONG);
    return Array.from({ length: sizes.length > 0 ? count : 0 }, (_, turn) =>
      this.edited(pad(format, table, { size: random.pick(sizes), before: 0, after: turn + 1 }, random)),
    ).filter((input) => input !== undefined);
  }

  edited(table: Table): TableCase | undefined {
    return repairedCase(this.format, table);
  }

  /** Fresh inputs and variations, run once and shared by the diagnoses. */
  commonProbes(): Promise<Probe[]> {
    this.pool ??= this.probe([...this.samples(36), ...this.variations(20), ...this.extensions(6)]);
    return this.pool;
  }

  /** Those, if a diagnosis has asked for them and there was time. */
  async commonProbesSoFar(): Promise<Probe[]> {
    return (await unlessOutOfTime(async () => this.pool)) ?? [];
  }

  /** Runs the inputs, leaving out those that could not be judged. */
  async probe(inputs: TableCase[]): Promise<Probe[]> {
    const probes: (Probe | undefined)[] = [];
    for (let from = 0; from < inputs.length; from += AT_ONCE) {
      this.checkTime();
      probes.push(
        ...(await Promise.all(inputs.slice(from, from + AT_ONCE).map((input) => this.probeOne(input)))),
      );
    }
    return probes.filter((probe) => probe !== undefined);
  }

  /** How many of the inputs the target got right, or 0 as soon as it gets one wrong. */
  async countIfAllRight(inputs: TableCase[]): Promise<number> {
    let right = 0;
    for (let from = 0; from < inputs.length; from += AT_ONCE) {
      const probes = await this.probe(inputs.slice(from, from + AT_ONCE));
      if (probes.some(isWrong)) return 0;
      right += probes.length;
    }
    return right;
  }

  /** The right answer, if the reference can give one. */
  async answer(input: Case): Promise<Buffer | undefined> {
    this.checkTime();
    return unlessHelperBreaks(async () =>
      this.judge.parts.reference?.output(input, await this.referenceSeconds()),
    );
  }

  checkTime(): void {
    if (this.isOutOfTime()) throw new OutOfTime();
  }

  /** An answer that takes the reference far longer than the counterexample's did is not worth the wait. */
  private referenceSeconds(): Promise<number | undefined> {
    const { reference } = this.judge.parts;
    const measure = async (): Promise<number | undefined> => {
      if (!reference || reference.isFast) return undefined;
      const answer =
        this.failure.expected && (await unlessHelperBreaks(() => reference.answer(this.failure.input)));
      return SPARE_SECONDS + SLOWDOWN * ((answer?.state === "answered" && answer.seconds) || 0);
    };
    this.measured ??= measure();
    return this.measured;
  }

  private probeOne(input: TableCase): Promise<Probe | undefined> {
    const { judge, failure } = this;
    const needsAnswer = failure.verdict === "wrong-answer";
    return unlessHelperBreaks(async () => {
      if (!(await judge.accepts(input))) return undefined;
      const asked = judge.parts.reference?.answer(input, await this.referenceSeconds());
      // `decide` hears of the reference's failure. Without an answer, the target's time is not worth spending either.
      const answer = await asked?.catch(() => undefined);
      if (needsAnswer && answer?.state === "too-large") return undefined;
      const judgement = await decide(input, await judge.target.run(input), judge.parts, asked);
      if (judgement.isDeclined || judgement.isInDoubt) return undefined;
      return needsAnswer && !judgement.isChecked && !isWrong(judgement) ? undefined : { ...judgement, input };
    });
  }
}
