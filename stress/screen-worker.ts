import { loadProblem } from "./problem.js";
import { type Batch, type Screening, screen } from "./screen.js";

export interface Task {
  readonly module: string;
  readonly name: string;
  readonly batch: Batch;
}

export default async function screenInWorker({ module, name, batch }: Task): Promise<Screening> {
  return screen(await loadProblem(module, name), batch);
}
