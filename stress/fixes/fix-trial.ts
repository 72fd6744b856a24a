/** The short hunt that a mutant must survive, in an ordinary build of its own, before it is shown. */

import { availableParallelism } from "node:os";
import { memoized } from "../../foundation/memoized.js";
import { type Case, ordinarily } from "../../generators/case.js";
import type { Share } from "../../judge/findings/tagged.js";
import { type Answer, BRIEF_SECONDS, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, isLimit, isWrong, type Judgement, judge } from "../../judge/judge.js";
import type { Report, Solution } from "../../judge/programs/solution.js";
import { type FurtherTest, shareOf } from "../further-tests/further-tests.js";
import { isSmall, type Survey, spread } from "../further-tests/survey.js";
import type { AnsweredInput } from "../mutants/mutant-judge.js";
import { countWithin } from "../profile/profile.js";
import { itemsOf, search } from "../search/search.js";

const FRESH = { most: 60, seconds: 1.6, draws: 400 };
const LARGER = { medium: 4, largest: 2 };
const SLOWER_BY_FAR = 4;
const SANITIZED_TESTS = 24;

export class FixTrial {
  /** Inputs on which a mutant has been found wrong. Others that look as good mostly are too. */
  readonly refuting: FurtherTest[] = [];

  constructor(
    private readonly survey: Survey,
    /** The failure as it was found. */
    private readonly original: Case,
    /** What a sanitizer said of the counterexample, where that is the bug. */
    private readonly report?: Report,
  ) {}

  /** Whether there is a way to tell a right answer to it. */
  canJudge({ expected }: FurtherTest): boolean {
    const { reference, checker } = this.survey.tests.of.jury;
    return Boolean(expected || (checker && !reference));
  }

  /** How many small inputs a mutant is tried on, and how many of them fail without it. They are run when this is first asked. */
  readonly share = memoized(async (): Promise<Share> => {
    const { failure, target } = this.survey.tests.of;
    if (failure.verdict !== "undefined-behaviour") return shareOf(await this.tests());
    // Only a sanitized run can tell that such an input fails.
    const tests = await this.inspected();
    const reported = await Promise.all(tests.map(({ input }) => this.isReported(target, input)));
    return { tried: tests.length, wrong: reported.filter(Boolean).length };
  });

  /** `isOfScale` adds the largest inputs. */
  async isSurvivedBy(mutant: Solution, isOfScale: boolean): Promise<boolean> {
    const { tests: pool } = this.survey;
    const { jury, failure } = pool.of;
    // A further test has been validated and answered already.
    const failsTest = async ({ input, expected }: AnsweredInput): Promise<boolean> => {
      pool.checkTime();
      const options = { seconds: pool.seconds, ask: async () => expected && answered(expected) };
      const given = { ...input, text: input.text, isGiven: true };
      return (await unlessHelperBreaks(() => judge(jury, mutant, given, options)))?.verdict !== "pass";
    };
    if (await failsTest({ ...failure, input: ordinarily(failure.input) })) return false;

    const tests = await this.tests();
    const miss = await search(tests, failsTest, { workers: availableParallelism() });
    if (miss) this.refuting.push(tests[miss.position]);
    if (miss || (await search(itemsOf(this.others(isOfScale)), ({ input }) => this.failsOn(mutant, input))))
      return false;
    if (!isOfScale && (await this.crashesAtFullSize(mutant))) return false;
    const inspected = this.report ? await this.inspected() : [];
    return !(await search(inspected, ({ input }) => this.isReported(mutant, input), { workers: jury.jobs }));
  }

  /** A longer loop may be harmless on small inputs, and pass the end of an array on the largest. */
  private async crashesAtFullSize(mutant: Solution): Promise<boolean> {
    const { inputs, jury, target } = this.survey.tests.of;
    const [input] = inputs.ofTier("largest", this.survey.isOfGenerator ? 0 : 1);
    const options = { seconds: BRIEF_SECONDS, ignoresAnswer: true };
    const crashes = async (solution: Solution): Promise<boolean> =>
      (await unlessHelperBreaks(() => judge(jury, solution, input, options)))?.verdict === "runtime-error";
    return input !== undefined && (await crashes(mutant)) && !(await crashes(target));
  }

  private async inspected(): Promise<FurtherTest[]> {
    return spread(await this.tests(), SANITIZED_TESTS);
  }

  /** The survey's tests and fresh inputs, with the failing ones first. */
  private readonly tests = memoized(async (): Promise<FurtherTest[]> => {
    const { survey } = this;
    const { failure, cost, inputs } = survey.tests.of;
    const count = countWithin(FRESH.seconds, cost, FRESH.most);
    const fresh =
      isSmall(failure.input) || survey.isOfGenerator
        ? await survey.extend(count, FRESH.draws)
        : await survey.tests.run(inputs.samples(count));
    const all = new Map([...survey.all, ...fresh].map((test) => [test.input.text, test]));
    return [...all.values()]
      .filter((test) => this.canJudge(test))
      .sort((a, b) => Number(isWrong(b)) - Number(isWrong(a)));
  });

  /** The known tests with their own answers, and larger inputs, since a mutant may have a number that is only large enough for small ones. */
  private others(isOfScale: boolean): Case[] {
    const { inputs, jury } = this.survey.tests.of;
    const tests = jury.tests.flatMap(({ input, refusal }) => (refusal ? [] : input));
    const given = [...tests, this.original].filter((input) => input.isSample || isOfScale || isSmall(input));
    if (this.survey.isOfGenerator) return given;
    return [
      ...inputs.ofTier("medium", LARGER.medium),
      ...inputs.ofTier("largest", isOfScale ? LARGER.largest : 0),
      ...given,
    ];
  }

  private async failsOn(mutant: Solution, input: Case): Promise<boolean> {
    const { tests } = this.survey;
    const { jury, target } = tests.of;
    tests.checkTime();
    const ask = async (): Promise<Answer | undefined> => jury.reference?.answer(input, BRIEF_SECONDS);
    const judged = (solution: Solution, seconds: number): Promise<Judgement | undefined> =>
      unlessHelperBreaks(() => judge(jury, solution, input, { seconds, ask }));
    const judgement = await judged(mutant, BRIEF_SECONDS);
    if (!judgement || judgement.isSkipped) return false;
    // If the program is slow as it is, or gives up early, the mutation is not the reason.
    if (isLimit(judgement.verdict))
      return (await judged(target, BRIEF_SECONDS / SLOWER_BY_FAR))?.verdict === "pass";
    return isWrong(judgement) || (Boolean(this.report) && this.isReported(mutant, input));
  }

  /** A mutant may move lines, so reports are told by their bug. The program may have harmless ones of that kind too. */
  private async isReported(runner: Solution, input: Case): Promise<boolean> {
    const alike = (reports: Report[] = []): Report[] => reports.filter(({ bug }) => bug === this.report?.bug);
    const harmless = alike(this.survey.tests.of.reports).filter(
      ({ location }) => location !== this.report?.location,
    );
    return alike(await runner.inspect?.(input)).length > harmless.length;
  }
}
