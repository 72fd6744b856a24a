import { Tinypool } from "tinypool";
import type { Problem } from "./problem.js";
import { type Batch, type Screening, screen } from "./screen.js";
import type { Task } from "./screen-worker.js";

/** Screens batches on worker threads. They start late, since most faults fall to the first batch. */
export class Screeners {
  private pool?: Tinypool;
  private batches = 0;

  constructor(private readonly jobs: number) {}

  async screen(problem: Problem, batch: Batch): Promise<Screening> {
    if (this.jobs === 1 || !problem.builtIn || this.batches++ === 0) return screen(problem, batch);
    this.pool ??= new Tinypool({
      filename: new URL("./screen-worker.js", import.meta.url).href,
      minThreads: this.jobs,
      maxThreads: this.jobs,
      // The caller's own flags, such as --input-type, may not suit a worker.
      execArgv: [],
    });
    const task: Task = { module: problem.builtIn.module, name: problem.name, batch };
    return this.pool.run(task);
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}
