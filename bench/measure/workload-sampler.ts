/** One workload and its subjects, sampled a round at a time. */

import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { generateWorkload } from "../../generators/cases/workloads.js";
import { UserError } from "../../problems/errors.js";
import { printInput } from "../../problems/format/io/print.js";
import { countCells, describeSize } from "../../problems/format/measure.js";
import { readIfValid } from "../../stress/case.js";
import { differingShare } from "../../stress/judge/compare.js";
import { decide, type Judgement } from "../../stress/judge/judge.js";
import { naiveCost } from "../../stress/judge/naive-budget.js";
import { Reference } from "../../stress/judge/reference.js";
import { runSolver, withinSeconds } from "../../stress/judge/solver-runner.js";
import type { Entry, Result, Sample, Workload } from "../runs/run.js";
import type { WorkloadPlan } from "./plan.js";
import type { Subject, WorkloadInput } from "./subjects.js";

export class WorkloadSampler {
  /** Set when the reference could not answer, so that the subjects are only held to each other. */
  hasNoReference = false;
  private readonly input: WorkloadInput;
  private readonly results = new Map<Subject, Result>();
  private expected?: Buffer;

  constructor(
    private readonly plan: WorkloadPlan,
    readonly subjects: Subject[],
    private readonly setting: { seed: number; folder: string; budgetSeconds: number },
  ) {
    const { problem, shape, size } = plan;
    const table = generateWorkload(problem, problem.shapes[shape], size, String(setting.seed));
    const [textFile, tableFile] = [join(setting.folder, "text"), join(setting.folder, "table")];
    this.input = { table, text: printInput(problem.format, table), textFile, tableFile };
    if (
      subjects.some(({ kind }) => kind === "program") &&
      !readIfValid(problem.judgeFormat, this.input.text)
    ) {
      throw new UserError("that size is outside the judge's ranges, so a program need not handle it");
    }
    writeFileSync(textFile, this.input.text);
    writeFileSync(tableFile, serialize(table));

    const reference = problem.references.at(-1);
    const patience = problem.hasFastReferences ? 600 : setting.budgetSeconds;
    const outcome = reference
      ? withinSeconds(patience, () => runSolver(problem, reference, table))
      : undefined;
    if (outcome?.state === "answered") this.expected = outcome.output;
    else this.hasNoReference = true;

    const naive = subjects.find(({ name, kind }) => name === "naive" && kind === "solver");
    const cost = naive && naiveCost(problem, table);
    if (naive && cost?.state === "skipped") this.results.set(naive, cost);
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
    this.expected ??= trial.outputs[0];
    const reference = Reference.knowing(this.expected ?? Buffer.alloc(0));
    const judgements = trial.outputs.map((output) =>
      decide(this.input, { state: "answered", output }, { reference }),
    );
    const share = Math.max(0, ...(await Promise.all(judgements)).map(wrongShare));
    this.results.set(subject, share > 0 ? { state: "wrong", share, samples } : { state: "timed", samples });
  }

  get workload(): Workload {
    const { problem, shape, size } = this.plan;
    const { table, text } = this.input;
    const entries = [...this.subjects].flatMap((subject): Entry[] => {
      const result = this.results.get(subject);
      return result ? [{ name: subject.name, kind: subject.kind, result }] : [];
    });
    const yardstick =
      entries.find(({ name }) => name === problem.references.at(-1)) ?? entries.findLast(isProgram);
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

const isProgram = ({ kind }: Entry): boolean => kind === "program";

function wrongShare({ verdict, expected, actual }: Judgement): number {
  return verdict !== "pass" && expected && actual ? differingShare(expected, actual) : 0;
}
