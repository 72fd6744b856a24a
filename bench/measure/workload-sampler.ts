/** One workload and its subjects, sampled a round at a time. */

import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { printInput } from "../../format/io/print.js";
import { countCells, describeSize } from "../../format/measure.js";
import { UserError } from "../../foundation/errors.js";
import { type Case, readIfValid, TableCase } from "../../generators/case.js";
import { generateWorkload } from "../../generators/cases/workloads.js";
import { naiveCost } from "../../judge/problem/naive-budget.js";
import type { Entry, Result, Sample, Workload } from "../runs/run.js";
import type { Answers } from "./answers.js";
import type { WorkloadPlan } from "./plan.js";
import type { Subject, WorkloadInput } from "./subjects.js";
import { otherFileOf } from "./timing.js";

export class WorkloadSampler {
  private readonly input: WorkloadInput;
  private readonly results = new Map<Subject, Result>();
  /** Each subject's first, for when there is no right answer to hold it to. */
  private readonly outputs = new Map<Subject, Buffer>();
  private expected?: Buffer;
  private other?: { input: Case; expected: Buffer };

  constructor(
    private readonly plan: WorkloadPlan,
    readonly subjects: Subject[],
    private readonly setting: {
      seed: number;
      folder: string;
      budgetSeconds: number;
      answers: Answers;
      yardstick?: string;
    },
  ) {
    const { problem, shape, size } = plan;
    const table = generateWorkload(problem, problem.shapes[shape], size, String(setting.seed));
    const [textFile, tableFile] = [join(setting.folder, "text"), join(setting.folder, "table")];
    const other =
      plan.solvers.length > 0
        ? generateWorkload(problem, problem.shapes[shape], size, `${setting.seed}/other`)
        : undefined;
    this.input = { table, other, text: printInput(problem.format, table), textFile, tableFile };
    if (
      subjects.some(({ kind }) => kind === "program") &&
      !readIfValid(problem.judgeFormat, this.input.text)
    ) {
      throw new UserError("that size is outside the judge's ranges, so a program need not handle it");
    }
    writeFileSync(textFile, this.input.text);
    writeFileSync(tableFile, serialize(table));
    if (other) writeFileSync(otherFileOf(tableFile), serialize(other));
    if (subjects.some(({ kind }) => kind === "native"))
      writeFileSync(otherFileOf(textFile), printInput(problem.format, other ?? table));

    const naive = subjects.find(({ name, kind }) => name === "naive" && kind === "solver");
    const cost = naive && naiveCost(problem, table);
    if (naive && cost?.state === "skipped") this.results.set(naive, cost);
  }

  /** Finds the right answer, and says whether the input is a valid one. */
  async prepare(): Promise<boolean> {
    const answer = await this.setting.answers.expected(this.input);
    if (answer.state === "answered") this.expected = answer.output;
    const input = this.input.other && new TableCase(this.plan.problem.format, this.input.other);
    const otherAnswer = input && (await this.setting.answers.expected(input));
    if (input && otherAnswer?.state === "answered") this.other = { input, expected: otherAnswer.output };
    // A reference that has given no answer in time would only be waited for again.
    const reference = this.subjects.find(({ isOnlyReference }) => isOnlyReference);
    if (reference && !this.expected)
      this.results.set(reference, { state: "skipped", reason: "it gave no answer in time" });
    return answer.state !== "declined";
  }

  /** With no reference, those are ranked whose answer over half give. They may share a bug, so nobody is called wrong. */
  async compareSubjects(): Promise<void> {
    const { answers } = this.setting;
    if (this.expected || answers.hasChecker) return;
    const outputs = [...this.outputs];
    const sharesAgainst = (expected: Buffer): Promise<number[]> =>
      Promise.all(outputs.map(([, output]) => answers.wrongShare(this.input, output, expected)));
    let shares: number[] | undefined;
    for (const [, output] of outputs) {
      const against = shares ?? (await sharesAgainst(output));
      if (2 * against.filter((share) => share === 0).length > outputs.length) shares = against;
    }
    const majority = shares && outputs.filter((_, at) => shares[at] === 0);
    for (const [at, [subject, output]] of outputs.entries()) {
      if (shares?.[at] === 0) continue;
      const difference = answers.describeDifference(output, majority ?? outputs) ?? "the answers differ";
      const others = majority ? ". Most agree with that, but" : ", and";
      const reason = `${difference}${others} no reference could say which is right. Hunt one with the other as --ref`;
      this.results.set(subject, { state: "failed", reason });
    }
  }

  /** Takes one more sample, unless the subject has failed or been skipped. */
  async sample(subject: Subject): Promise<void> {
    const before = this.results.get(subject);
    if (before && before.state !== "timed") return;
    const trial = await subject.sample(this.input, this.setting.budgetSeconds);
    if (trial.state !== "timed") {
      this.results.set(subject, trial);
      return;
    }
    const samples: Sample[] = [...(before?.samples ?? []), trial.sample];
    const { answers } = this.setting;
    const [first] = trial.outputs;
    if (first && !this.outputs.has(subject)) this.outputs.set(subject, first);
    const expected = this.expected ?? (answers.hasChecker ? undefined : this.outputs.get(subject));
    let share = 0;
    for (const output of trial.outputs)
      share = Math.max(share, await answers.wrongShare(this.input, output, expected));
    if (share === 0 && this.other && trial.otherOutput)
      share = await answers.wrongShare(this.other.input, trial.otherOutput, this.other.expected);
    this.results.set(subject, share > 0 ? { state: "wrong", share, samples } : { state: "timed", samples });
  }

  get workload(): Workload {
    const { problem, shape, size } = this.plan;
    const { table, text } = this.input;
    const entries = this.subjects.flatMap((subject): Entry[] => {
      const result = this.results.get(subject);
      return result
        ? [
            {
              name: subject.name,
              kind: subject.kind,
              result: this.setting.answers.excusing(this.input, result),
            },
          ]
        : [];
    });
    const yardstick =
      entries.find(({ name, result }) => name === this.setting.yardstick && result.state === "timed") ??
      entries.find(({ name }) => name === problem.references.at(-1)) ??
      entries.findLast(isTimedProgram);
    return {
      problem: problem.name,
      shape,
      size: size ?? null,
      description: describeSize(problem.format, table),
      cells: countCells(table),
      queries: problem.gridBenchmark?.queries(problem.adapt(table)) ?? 0,
      inputHash: hash("sha256", text).slice(0, 16),
      yardstick: yardstick?.name ?? null,
      entries,
    };
  }
}

const isTimedProgram = ({ kind, result }: Entry): boolean => kind === "program" && result.state === "timed";
