/** Experiments on the target. They see only what it does with inputs: never its name or its source. No input runs twice. */

import type { Format } from "../../format/model.js";
import type { TableCase } from "../../generators/case.js";
import type { Share } from "../../judge/findings/tagged.js";
import { type Answer, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { isWrong, type Judgement, judge } from "../../judge/judge.js";
import { accepts } from "../../judge/jury.js";
import type { Problem } from "../../judge/problem/problem.js";
import { type Report, TIME_ALLOWANCE } from "../../judge/programs/solution.js";
import type { Hunting } from "../hunting.js";
import { countWithin } from "../profile/profile.js";
import { itemsOf, type Objective, search } from "../search/search.js";
import type { Effort } from "./effort.js";
import type { FurtherInputs } from "./further-inputs.js";

/** A further test, run after the counterexample was found. */
export interface FurtherTest extends Judgement {
  readonly input: TableCase;
}

export interface Inquiry extends Hunting {
  readonly problem: Problem;
  /** The ranges that the hunt keeps to. */
  readonly format: Format;
  /** The shrunk counterexample. */
  readonly failure: FurtherTest;
  /** What the sanitizers said about it. */
  readonly reports: Report[];
  readonly inputs: FurtherInputs;
  /** Of one further test, in milliseconds. */
  readonly cost: number;
  readonly effort: Effort;
}

export const AT_ONCE = 8;
const COMMON = { samples: 36, variations: 20, extensions: 6, seconds: 8 };
/** A further test that takes far longer than the counterexample did is not worth the wait. */
const ALLOWANCE = { seconds: 0.5, perCost: 4 };

export const shareOf = (tests: readonly Judgement[]): Share => ({
  wrong: tests.filter(isWrong).length,
  tried: tests.length,
});

export class FurtherTests {
  /** How many were given up on for their time. */
  overruns = 0;
  private readonly results = new Map<string, Promise<FurtherTest | undefined>>();
  private shared?: Promise<FurtherTest[]>;
  /** How long a run may take. */
  readonly seconds: number;

  constructor(readonly of: Inquiry) {
    this.results.set(of.failure.input.text, Promise.resolve(of.failure));
    const allowed = ALLOWANCE.seconds + (ALLOWANCE.perCost * of.cost) / 1000;
    this.seconds = Math.min(TIME_ALLOWANCE * of.jury.limits.seconds, allowed);
  }

  /** The counterexample, and then fresh inputs and variations of it. */
  common(): Promise<FurtherTest[]> {
    const { inputs, failure, cost } = this.of;
    const share = countWithin(COMMON.seconds, cost, 100) / 100;
    const kinds = ["samples", "variations", "extensions"] as const;
    const make = (kind: (typeof kinds)[number]): TableCase[] => inputs[kind](Math.ceil(share * COMMON[kind]));
    this.shared ??= this.run([failure.input, ...kinds.flatMap(make)]);
    return this.shared;
  }

  /** Leaves out those that could not be judged. It ends after so many `cases`, or at the first that meets `until`. */
  async run(
    inputs: Iterable<TableCase> | AsyncIterable<TableCase>,
    { cases, until }: { cases?: number; until?: (test: FurtherTest) => boolean } = {},
  ): Promise<FurtherTest[]> {
    const tests: (FurtherTest | undefined)[] = [];
    const isLast: Objective<{ input: TableCase }, true> = async ({ input }, position) => {
      this.checkTime();
      const result = this.results.get(input.text) ?? unlessHelperBreaks(() => this.test(input));
      this.results.set(input.text, result);
      const test = await result;
      tests[position] = test;
      return test && until?.(test);
    };
    const hit = await search(itemsOf(inputs), isLast, { cases, workers: AT_ONCE });
    return tests.slice(0, hit && hit.position + 1).filter((test) => test !== undefined);
  }

  /** The right answer to a valid input, if the reference can give one. */
  async answer(input: TableCase): Promise<Buffer | undefined> {
    this.checkTime();
    const answer = await unlessHelperBreaks(async () =>
      (await accepts(this.of.jury, input)) ? this.ask(input) : undefined,
    );
    return answer?.state === "answered" ? answer.output : undefined;
  }

  checkTime(): void {
    this.of.effort.checkTime();
  }

  private async ask(input: TableCase): Promise<Answer | undefined> {
    if (!this.of.inputs.isAffordable(input)) return { state: "too-large" };
    const answer = await this.of.jury.reference?.answer(input, this.seconds);
    if (answer?.state === "too-large") this.overruns++;
    return answer;
  }

  private async test(input: TableCase): Promise<FurtherTest | undefined> {
    const { jury, target, failure } = this.of;
    const needsAnswer = failure.verdict === "wrong-answer";
    // Without an answer, the target's time is not worth spending either.
    if (needsAnswer && !this.of.inputs.isAffordable(input)) return undefined;
    const judgement = await judge(jury, target, input, { seconds: this.seconds, ask: () => this.ask(input) });
    if (judgement.verdict === "time-limit") return void this.overruns++;
    const isMute =
      judgement.isSkipped ||
      judgement.doubt === "undeclined" ||
      (needsAnswer &&
        (judgement.answer?.state === "too-large" || !(judgement.isChecked || isWrong(judgement))));
    return isMute ? undefined : { ...judgement, input };
  }
}
