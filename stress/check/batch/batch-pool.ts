import { Tinypool } from "tinypool";
import { TableCase } from "../../../generators/case.js";
import { answered, decide, type Judgement } from "../../../judge/judge.js";
import type { Jury } from "../../../judge/jury.js";
import { moduleOf, type Problem } from "../../../judge/problem/problem.js";
import { casesOf } from "./case-sets.js";
import { type Batch, type BatchResult, runBatch } from "./run-batch.js";
import type { Task } from "./worker.js";

export interface JudgedBatch extends Omit<BatchResult, "mismatches"> {
  readonly failure?: { readonly index: number; readonly solver: string; readonly judgement: Judgement };
}

/** Runs batches on worker threads. They start late, since most bugs fall to the first batch. */
export class BatchPool {
  private pool?: Tinypool;
  private batches = 0;

  constructor(private readonly jobs: number) {}

  /** Has each mismatch judged, and goes on past those that are no failure. */
  async judge(jury: Jury, problem: Problem, batch: Batch): Promise<JudgedBatch> {
    const all: JudgedBatch = { statistics: { cases: 0, unchecked: 0 }, naiveSkips: [] };
    for (let { indices } = batch; indices.length > 0; all.statistics.cases++) {
      const { statistics, naiveSkips, mismatches } = await this.run(problem, { ...batch, indices });
      all.statistics.cases += statistics.cases;
      all.statistics.unchecked += statistics.unchecked;
      all.naiveSkips.push(...naiveSkips);
      if (mismatches.length === 0) break;
      const [{ index }] = mismatches;
      const input = new TableCase(problem.format, casesOf(problem, batch.cases)(index).table);
      for (const { solver, outcome, expected } of mismatches) {
        // A Buffer comes back from a worker as a plain array of bytes.
        const own = outcome.state === "answered" ? answered(Buffer.from(outcome.output)) : outcome;
        const judgement = await decide(jury, input, own, answered(Buffer.from(expected ?? [])));
        if (judgement.verdict !== "pass") return { ...all, failure: { index, solver, judgement } };
      }
      indices = indices.filter((other) => other > index);
    }
    return all;
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private async run(problem: Problem, batch: Batch): Promise<BatchResult> {
    const module = moduleOf(problem);
    if (this.jobs === 1 || !module || this.batches++ === 0) return runBatch(problem, batch);
    this.pool ??= new Tinypool({
      filename: new URL("./worker.js", import.meta.url).href,
      minThreads: this.jobs,
      maxThreads: this.jobs,
      // The caller's own flags, such as --input-type, may not suit a worker.
      execArgv: [],
    });
    return this.pool.run({ module, batch } satisfies Task);
  }
}
