import { loadProblem } from "../../judge/problem/problem.js";
import { type Batch, type BatchResult, runBatch } from "./run-batch.js";

export interface Task {
  readonly module: string;
  readonly name: string;
  readonly batch: Batch;
}

export default async function runInWorker({ module, name, batch }: Task): Promise<BatchResult> {
  return runBatch(await loadProblem(module, name), batch);
}
