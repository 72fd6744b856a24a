/** One workload and its subjects, sampled a round at a time. */

import { hash } from "node:crypto";
import { countCells } from "../../format/measure.js";
import { quoted, UserError } from "../../foundation/errors.js";
import { type Case, ordinarily, readIfValid, TableCase } from "../../generators/case.js";
import { campOf, campsOfOutcomes } from "../../judge/camps.js";
import { differingShare, firstDifference } from "../../judge/compare.js";
import { Scorecard } from "../../judge/conclusion.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { type Answer, unlessHelperBreaks } from "../../judge/helpers/reference.js";
import { answered, decide, type Judgement } from "../../judge/judge.js";
import { accepts, doubtOf, type Jury } from "../../judge/jury.js";
import { naiveCost } from "../../judge/problem/naive-budget.js";
import { type Result, type Sample, solverOf, type Workload } from "../runs/run.js";
import type { WorkloadPlan } from "./plan.js";
import { type Entrants, UNCONFIRMED } from "./prepare-subjects.js";
import type { Subject, WorkloadInput } from "./subjects.js";
import { inputOf } from "./workload-input.js";

/** A brute force may never finish at full size, and every workload would wait for it. */
const BRUTE_FORCE_SECONDS = 5;

/** One subject on one workload. */
export interface SampledRow {
  readonly sampler: WorkloadSampler;
  readonly subject: Subject;
  readonly scorecard: Scorecard;
  /** It stays `timed` until the subject fails or is skipped. */
  result: Result;
  /** Its first, for when there is no right answer to hold it to. */
  output?: Buffer;
}

export class WorkloadSampler {
  readonly rows: SampledRow[];
  /** Absent where the reference has given none in time. */
  expected?: Buffer;
  readonly input: WorkloadInput;
  /** Its reference has been asked already. */
  private readonly jury: Jury;
  private other?: { input: Case; expected: Buffer };

  constructor(
    readonly plan: WorkloadPlan,
    readonly entrants: Entrants,
    seed: number,
    readonly budgetSeconds: number,
  ) {
    const subjects = entrants.subjectsOf(plan);
    this.jury = { ...entrants.jury, reference: undefined };
    const { problem, file } = plan;
    this.input = inputOf(plan, this.jury, seed);
    if (subjects.some(({ kind }) => kind === "program") && !readIfValid(problem.judgeFormat, this.input.text))
      throw new UserError(
        `${file ?? "that size"} is outside the judge's ranges, so a program need not handle it`,
      );

    this.rows = subjects.map((subject) => {
      const cost = subject.solution?.id === "naive" ? naiveCost(problem, this.input.table) : undefined;
      const unrun = cost?.state === "skipped" ? cost : entrants.failures.get(subject.solution);
      const result = unrun ?? { state: "timed", samples: [] };
      return { sampler: this, subject, scorecard: new Scorecard(), result };
    });
  }

  /** Finds the right answer, unless the reference is known to be too slow. Says whether the input is a valid one. */
  async prepare(asksReference: boolean): Promise<boolean> {
    const { jury } = this.entrants;
    const seconds = jury.reference?.runner.kind === "program" ? BRUTE_FORCE_SECONDS : this.budgetSeconds;
    // A brute force may well crash on an input that it was never meant for.
    const answerTo = async (input: Case): Promise<Answer | undefined> =>
      (await accepts(jury, input))
        ? unlessHelperBreaks(async () =>
            asksReference ? jury.reference?.answer(ordinarily(input), seconds) : undefined,
          )
        : { state: "skipped" };
    const answer = await answerTo(this.input);
    if (answer?.state === "answered") this.expected = answer.output;
    const input = this.input.other && new TableCase(this.plan.problem.format, this.input.other);
    const otherAnswer = input && (await answerTo(input));
    if (input && otherAnswer?.state === "answered") this.other = { input, expected: otherAnswer.output };
    // A reference that has given no answer in time would only be waited for again.
    const reference = this.rows.find(({ subject }) => subject.isOnlyReference);
    if (reference && !this.expected)
      reference.result = { state: "skipped", reason: "it gave no answer in time" };
    return answer?.state !== "skipped";
  }

  /** With no reference, those are ranked whose answer over half give. They may share a bug, so nobody is called wrong. */
  async compareSubjects(): Promise<void> {
    const { leniency, checker } = this.jury;
    const votes = this.rows.flatMap((row) =>
      row.output && row.result.state === "timed" ? { row, outcome: answered(row.output) } : [],
    );
    const camps = await campsOfOutcomes(this.jury, this.input, votes);
    const majority = camps.find(({ members }) => 2 * members.length > votes.length);
    for (const vote of votes) {
      const { row, outcome } = vote;
      const own = campOf(camps, vote);
      if (own && own.members.length > 1) row.scorecard.add({ verdict: "pass", isChecked: true });
      const rival = (majority ?? camps.find((camp) => camp !== own))?.model;
      if (this.expected || checker || !rival || majority?.members.includes(vote)) continue;
      const difference = firstDifference(rival.outcome.output, outcome.output, leniency);
      const [got, wanted] = [difference?.actual, difference?.expected].map((token) =>
        token === undefined ? "nothing" : quoted(token),
      );
      const others = majority ? ". Most agree with that, but" : ", and";
      const reason = `token ${(difference?.index ?? 0) + 1} is ${got}, where ${rival.row.subject.name} has ${wanted}${others} no brute force could say which is right. Hunt one with the other as --ref`;
      const isInDoubt = this.jury.lacksChecker || doubtOf(this.jury, this.input, true);
      row.result = isInDoubt ? UNCONFIRMED : { state: "failed", reason };
    }
  }

  /** Takes one more sample, unless the subject has failed or been skipped. */
  async sample(row: SampledRow): Promise<void> {
    const { subject, result, scorecard } = row;
    const { jury, input, other } = this;
    if (result.state !== "timed") return;
    const { sample, outcomes, otherOutput } = await subject.sample(input, this.budgetSeconds);
    const [first] = outcomes;
    if (first?.state === "answered" && !first.isAccepted) row.output ??= first.output;
    const expected = this.expected ?? (jury.checker ? undefined : row.output);
    const judgements = await Promise.all([
      ...outcomes.map((outcome) => decide(jury, input, outcome, expected && answered(expected))),
      ...(other && otherOutput
        ? [decide(jury, other.input, answered(otherOutput), answered(other.expected))]
        : []),
    ]);
    // Its own first answer, and the reference's, show only that it does not vary.
    const isReference = subject.solution?.id === this.entrants.jury.reference?.runner.id;
    const isOwn = row.output && !jury.checker && (!this.expected || isReference);
    // Running out of its budget is no failure, and its row says so.
    for (const judgement of judgements.filter(({ verdict }) => verdict !== "time-limit"))
      scorecard.add({ ...judgement, isChecked: judgement.isChecked && !isOwn });
    row.result = resultOf(judgements, result.samples.concat(sample ?? []));
  }

  /** How a solver has passed the time limit here, where the judge would give this input. A program keeps its own figures. */
  overrunOf({ subject, result }: SampledRow): Warning | false {
    const { problem, shape } = this.plan;
    const limit = this.jury.limits.seconds;
    const seconds =
      result.state === "timed" ? Math.min(...result.samples.map(({ coldMs }) => coldMs / 1000)) : 0;
    const overrun: Warning | false =
      result.state === "over-budget"
        ? { kind: "over-budget", shape }
        : seconds > limit && { kind: "near-time-limit", seconds, limit };
    return overrun && subject.kind === "solver" && readIfValid(problem.judgeFormat, this.input.text)
      ? overrun
      : false;
  }

  /** The ratios are against the row of this name, where there is one. */
  workload(reference?: string): Workload {
    const { problem, shape, size, file } = this.plan;
    const { table, text, description, scale } = this.input;
    const entries = this.rows.map(({ subject: { name, under, kind }, result }) => ({
      name,
      under,
      kind,
      result,
    }));
    const timed = entries.filter(({ kind, result }) => kind !== "reader" && result.state === "timed");
    const yardstick =
      [reference, problem.references.at(-1)]
        .map((name) => timed.find((entry) => solverOf(entry) === name))
        .find(Boolean) ??
      timed.findLast(({ kind }) => kind === "program") ??
      timed[0];
    return {
      problem: problem.name,
      shape,
      isFile: file ? true : undefined,
      size: size ?? null,
      description,
      cells: countCells(table),
      scale,
      queries: problem.gridBenchmark?.queries(problem.adapt(table)) ?? 0,
      inputHash: hash("sha256", text).slice(0, 16),
      yardstick: yardstick?.name ?? null,
      entries,
    };
  }
}

function resultOf(judgements: Judgement[], samples: Sample[]): Result {
  const failure = judgements.find(
    ({ verdict, outcome }) => verdict !== "pass" || outcome.state !== "answered",
  );
  if (!failure) return { state: "timed", samples };
  const { outcome, doubt, isSkipped, isByChecker, expected, actual, leniency } = failure;
  if (outcome.state === "time-limit") return { state: "over-budget", reason: outcome.detail };
  if (doubt || isSkipped) return UNCONFIRMED;
  if (outcome.state !== "answered") return { state: "failed", reason: outcome.detail };
  return {
    state: "wrong",
    share: (!isByChecker && expected && actual && differingShare(expected, actual, leniency)) || 1,
    samples,
  };
}
