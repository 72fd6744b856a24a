/**
 * What the reference and the target cost, coarsely. Each part is measured once, when it is first needed, and every budget
 * of a hunt follows from these as a count. A hunt that is given the profile's text measures none of that again.
 */

import type { IntegerField } from "../../format/items.js";
import { maxOf } from "../../format/values/ranges.js";
import { stopAfter } from "../../foundation/control.js";
import { type Ceilings, NO_CEILINGS } from "../../generators/cases/ceilings.js";
import { SMALL_SIZE } from "../../generators/cases/sizes.js";
import type { Jury } from "../../judge/jury.js";
import {
  largeCeilings,
  leastCeilings,
  smallCeilings,
  smallSizesOnly,
  takesSmall,
} from "./reference-limits.js";
import { ReferenceTimer } from "./reference-timer.js";

/** For each part of the reference's timing, which comes out of the search's time. What is still untried by then is taken to be slow. */
const TIMING = { share: 0.2, leastSeconds: 1, mostSeconds: 5 };

/** A cost is a power of four, in milliseconds. Noise must not tell quick programs apart, so it is at least this. */
const LEAST_COSTS = { case: 16, probe: 16, edit: 0.25 };

/** Such as `small:all,case:16`, or `small:0@8+1@40/0@3+1@1000`, which limits the fields 0 and 1 in two ways. */
const CEILINGS = String.raw`(?:all|\d+@\d+(?:\+\d+@\d+)*)`;
const PART = String.raw`(?:(?:small|large):${CEILINGS}(?:/${CEILINGS})*|(?:case|probe|edit):(?:0\.25|[1-9]\d*)|(?:tiny|largest):(?:yes|no))`;
export const PROFILE: RegExp = new RegExp(`^${PART}(?:,${PART})*$`);

type Part = "tiny" | "small" | "large" | "largest" | keyof typeof LEAST_COSTS;
type Timing = (timer: ReferenceTimer) => Promise<Ceilings[] | boolean>;

/** How many of something fit in so many seconds, up to the most that is wanted. */
export const countWithin = (seconds: number, cost: number, most: number): number =>
  Math.min(most, Math.ceil((1000 * seconds) / cost));

export class Profile {
  private readonly parts: Map<string, string>;
  private timer?: ReferenceTimer;

  constructor(
    private readonly jury: Jury,
    given?: string,
    private readonly searchSeconds: number = Number.POSITIVE_INFINITY,
  ) {
    this.parts = new Map(given?.split(",").map((part) => part.split(":") as [string, string]));
  }

  get text(): string {
    // What it takes of small cases says all that `tiny` does.
    return [...this.parts]
      .filter(([part]) => part !== "tiny" || !this.parts.has("small"))
      .map((part) => part.join(":"))
      .join();
  }

  /** Ways to keep a small case cheap for the reference. The first is empty where it takes medium cases whole. */
  async small(): Promise<Ceilings[]> {
    const learn: Timing = async (timer) => smallCeilings(timer, await this.takesSmall());
    return this.ceilingsIn(await this.timed("small", learn));
  }

  /** The same for the first, tiny cases. Mostly one quick run tells that, and they need not wait for the rest of the timing. */
  async tiny(): Promise<Ceilings[]> {
    const { format, reference } = this.jury;
    if (!format || !reference || reference.isFast) return [NO_CEILINGS];
    const ceilingSets =
      !this.parts.has("small") && (await this.takesSmall()) ? [NO_CEILINGS] : await this.small();
    return ceilingSets[0].size > 0 ? ceilingSets : [smallSizesOnly(format)];
  }

  async large(): Promise<Ceilings[]> {
    const small = await this.small();
    return this.ceilingsIn(await this.timed("large", (timer) => largeCeilings(timer, small)));
  }

  /** Whether the reference answers the largest inputs at all, in the time that it is given for any input. */
  async takesLargest(): Promise<boolean> {
    const [small] = await this.small();
    // One that is slow on large values alone may still manage them a few times.
    const limited = small.size > 0 ? [...(await this.large())[0].keys()] : [];
    if (limited.some(({ role }) => role !== "value")) return false;
    return (await this.timed("largest", (timer) => timer.isQuick(NO_CEILINGS))) !== "no";
  }

  /** Of one small case, one further test beside the counterexample, or one run of a mutant. `measure` gives seconds. */
  async cost(part: keyof typeof LEAST_COSTS, measure: () => number | Promise<number>): Promise<number> {
    if (!this.parts.has(part)) {
      const cost = 4 ** Math.ceil(Math.log2(1000 * (await measure())) / 2);
      this.parts.set(part, String(Math.max(LEAST_COSTS[part], cost)));
    }
    return Number(this.parts.get(part));
  }

  /** For each name that the reference cannot take whole, the most that it has managed. */
  get limits(): [IntegerField, bigint][] {
    const { integers = [], ranges = [] } = this.jury.format ?? {};
    const [small, large] = ["small", "large"].map((part) => this.ceilingsIn(this.parts.get(part)));
    return integers.flatMap((field): [IntegerField, bigint][] => {
      const isTimedLarge = field.role === "size" && this.parts.has("large");
      const { max } = ranges[field.id];
      const limit = (isTimedLarge ? large : small)
        .map((ceilings) => ceilings.get(field) ?? max)
        .reduce(maxOf);
      // No small case is larger anyway, so that limit says nothing.
      return limit < max && (isTimedLarge || field.role !== "size" || limit < SMALL_SIZE)
        ? [[field, limit]]
        : [];
    });
  }

  /** Gives nothing where there is no reference to time. */
  private async timed(part: Part, measure: Timing): Promise<string | undefined> {
    const { problem, format, reference } = this.jury;
    if (!reference || reference.isFast) return undefined;
    if (this.parts.has(part) || !problem || !format) return this.parts.get(part);
    if (!this.timer) {
      this.timer = new ReferenceTimer(this.jury, reference, format, problem.shapes);
      await this.timer.measureStartUp(leastCeilings(format));
    }
    const { share, leastSeconds, mostSeconds } = TIMING;
    const seconds = Math.min(mostSeconds, Math.max(leastSeconds, share * this.searchSeconds));
    this.timer.isOutOfTime = stopAfter(seconds);
    this.parts.set(part, spelt(await measure(this.timer)));
    return this.parts.get(part);
  }

  private async takesSmall(): Promise<boolean> {
    return (await this.timed("tiny", takesSmall)) !== "no";
  }

  /** A field that the format has lost since is passed over. */
  private ceilingsIn(text = "all"): Ceilings[] {
    return text.split("/").map((part) => {
      const ceilings = new Map<IntegerField, bigint>();
      for (const [, id, limit] of part.matchAll(/(\d+)@(\d+)/g)) {
        const field = this.jury.format?.integers[Number(id)];
        if (field) ceilings.set(field, BigInt(limit));
      }
      return ceilings;
    });
  }
}

function spelt(result: Ceilings[] | boolean): string {
  if (typeof result === "boolean") return result ? "yes" : "no";
  return result
    .map((ceilings) => [...ceilings].map(([{ id }, limit]) => `${id}@${limit}`).join("+") || "all")
    .join("/");
}
