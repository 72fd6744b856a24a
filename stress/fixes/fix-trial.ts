/** The short hunt that an edit must survive, in an ordinary build of its own, before it is shown. */

import { availableParallelism } from "node:os";
import { firstHit } from "../../foundation/workers.js";
import { type Case, ordinarily } from "../../generators/case.js";
import type { Share } from "../../judge/findings/tagged.js";
import { BRIEF_SECONDS, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide, isLimit, isWrong } from "../../judge/judge.js";
import { accepts, type Jury } from "../../judge/jury.js";
import type { ProgramRunner } from "../../judge/programs/program-runner.js";
import type { Outcome, Report, Solution } from "../../judge/programs/solution.js";
import { type Probe, shareOf } from "../probes/probes.js";
import { isSmall, type Survey, spread } from "../probes/survey.js";
import { countWithin } from "../profile/profile.js";

const FRESH = { most: 100, seconds: 1.6, draws: 400 };
const LARGER = { medium: 4, largest: 2 };
const SLOWER_BY_FAR = 4;
const SANITIZED_PROBES = 24;

export async function isRightOn(jury: Jury, { input, expected }: Probe, outcome: Outcome): Promise<boolean> {
  const judgement = await unlessHelperBreaks(() =>
    decide(jury, input, outcome, expected && answered(expected)),
  );
  return judgement?.verdict === "pass";
}

export class FixTrial {
  /** Inputs on which an edit has been found wrong. Others that look as good mostly are too. */
  readonly refuting: Probe[] = [];
  private reported?: Promise<Share>;
  private gathered?: Promise<Probe[]>;

  constructor(
    private readonly survey: Survey,
    /** The failure as it was found. */
    private readonly original: Case,
    /** What a sanitizer said of the counterexample, where that is the bug. */
    private readonly report?: Report,
  ) {}

  /** Whether there is a way to tell a right answer to it. */
  canJudge({ expected }: Probe): boolean {
    const { reference, checker } = this.survey.probes.of.jury;
    return Boolean(expected || (checker && !reference));
  }

  /** How many small inputs an edit is tried on, and how many of them fail unedited. They are run when this is first asked. */
  async share(): Promise<Share> {
    const { failure, target } = this.survey.probes.of;
    if (failure.verdict !== "undefined-behaviour") return shareOf(await this.probes());
    // Only a sanitized run can tell that such an input fails.
    this.reported ??= this.inspected().then(async (probes) => {
      const reported = await Promise.all(probes.map(({ input }) => this.isReported(target, input)));
      return { tried: probes.length, wrong: reported.filter(Boolean).length };
    });
    return this.reported;
  }

  /** `isOfScale` adds the largest inputs. */
  async isSurvivedBy(edited: ProgramRunner, isOfScale: boolean): Promise<boolean> {
    const { probes: pool } = this.survey;
    const { jury, failure } = pool.of;
    const isRight = async (probe: Probe, input: Case = probe.input): Promise<boolean> =>
      isRightOn(jury, probe, await edited.run(input, { seconds: pool.seconds }));
    if (!(await isRight(failure, ordinarily(failure.input)))) return false;

    const probes = await this.probes();
    const miss = await firstHit({
      workers: availableParallelism(),
      isOver: (position) => position >= probes.length,
      async scan([position]) {
        pool.checkTime();
        return (await isRight(probes[position])) ? undefined : { position, found: probes[position] };
      },
    });
    if (miss) {
      this.refuting.push(miss.found);
      return false;
    }
    for (const input of this.others(isOfScale)) if (await this.failsOn(edited, input)) return false;
    const inspected = this.report ? await this.inspected() : [];
    return !(await Promise.all(inspected.map(({ input }) => this.isReported(edited, input)))).includes(true);
  }

  private probes(): Promise<Probe[]> {
    this.gathered ??= this.gather();
    return this.gathered;
  }

  private async inspected(): Promise<Probe[]> {
    return spread(await this.probes(), SANITIZED_PROBES);
  }

  /** The survey's probes and fresh inputs, with the failing ones first. */
  private async gather(): Promise<Probe[]> {
    const { survey } = this;
    const { failure, cost, inputs } = survey.probes.of;
    const count = countWithin(FRESH.seconds, cost, FRESH.most);
    const fresh =
      isSmall(failure.input) || survey.isOfGenerator
        ? await survey.extend(count, FRESH.draws)
        : await survey.probes.run(inputs.samples(count));
    const all = new Set([...survey.all, ...fresh]);
    return [...all]
      .filter((probe) => this.canJudge(probe))
      .sort((a, b) => Number(isWrong(b)) - Number(isWrong(a)));
  }

  /** The known tests with their own answers, and larger inputs, since an edit may have a number that is only large enough for small ones. */
  private others(isOfScale: boolean): Case[] {
    const { inputs, jury } = this.survey.probes.of;
    const tests = jury.tests.flatMap(({ input, refusal }) => (refusal ? [] : input));
    const given = [...tests, this.original].filter((input) => input.isSample || isOfScale || isSmall(input));
    if (this.survey.isOfGenerator) return given;
    return [
      ...inputs.ofTier("medium", LARGER.medium),
      ...inputs.ofTier("largest", isOfScale ? LARGER.largest : 0),
      ...given,
    ];
  }

  private async failsOn(edited: ProgramRunner, input: Case): Promise<boolean> {
    const { probes } = this.survey;
    const { jury, target } = probes.of;
    probes.checkTime();
    const judgement = await unlessHelperBreaks(async () => {
      if (!(await accepts(jury, input))) return undefined;
      const [outcome, answer] = await Promise.all([
        edited.run(input, { seconds: BRIEF_SECONDS }),
        jury.reference?.answer(input, BRIEF_SECONDS),
      ]);
      return decide(jury, input, outcome, answer);
    });
    if (!judgement || judgement.isSkipped) return false;
    // If the program is slow as it is, or gives up early, that is no fault of the edit's.
    if (isLimit(judgement.verdict)) {
      const unedited = await target.run(input, { seconds: BRIEF_SECONDS / SLOWER_BY_FAR });
      return unedited.state === "answered" && !isWrong(await decide(jury, input, unedited, judgement.answer));
    }
    return isWrong(judgement) || (Boolean(this.report) && this.isReported(edited, input));
  }

  /** An edit may move lines, so reports are told by their bug. The program may have harmless ones of that fault too. */
  private async isReported(runner: Solution, input: Case): Promise<boolean> {
    const alike = (reports: Report[] = []): Report[] =>
      reports.filter(({ fault }) => fault === this.report?.fault);
    const harmless = alike(this.survey.probes.of.reports).filter(
      ({ location }) => location !== this.report?.location,
    );
    return alike(await runner.inspect?.(input)).length > harmless.length;
  }
}
