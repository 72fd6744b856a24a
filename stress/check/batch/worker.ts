import { loadProblem } from "../../../judge/problem/modules.js";
import { type Batch, type BatchResult, runBatch } from "./run-batch.js";

export interface Task {
  readonly module: string;

  readonly batch: Batch;
}

export default async function runInWorker({ module, batch }: Task): Promise<BatchResult> {
  return runBatch(await loadProblem(module), batch);
}
