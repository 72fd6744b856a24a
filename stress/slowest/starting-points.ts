/** Times each shape at full size, and then the combinations of its parts' shapes. The climb starts from the slowest. */

import type { Control } from "../../foundation/control.js";
import { combinationsOf } from "../../generators/combinations/combinations.js";
import type { Candidate, Climbing } from "./climb.js";
import { type Design, designOf, inputOf } from "./design.js";

/** For an input that a helper turns down. */
const RETRIES = 3;

export class StartingPoints {
  readonly tried: Candidate[] = [];
  /** The random one first. */
  readonly shapes: string[];
  shapesRun = 0;
  /** Set where even a random input had to be smaller than the format allows. */
  shortfall?: { line?: number };

  constructor(
    private readonly searching: Pick<Climbing, "space" | "stopwatch" | "seed">,
    private readonly onProgress: Control["onProgress"],
  ) {
    const { shapes } = searching.space;
    const names = Object.keys(shapes);
    // Worst cases for common code come early. A mixture says least about the cause, and few judges aim at a library.
    const rank = (name: string): number => {
      if (name === names[0]) return 0;
      return name === "mixed" ? 3 : { code: 1, usual: 2, library: 4 }[shapes[name].defeats ?? "usual"];
    };
    this.shapes = names.toSorted((a, b) => rank(a) - rank(b));
  }

  get slowest(): Candidate {
    return this.tried.reduce((a, b) => (b.seconds > a.seconds || b.isStopped ? b : a));
  }

  async timeShapes(isOutOfTime: () => boolean): Promise<void> {
    for (const shape of this.shapes) {
      if (this.hasStopped || (this.tried.length > 0 && isOutOfTime())) return;
      this.onProgress?.({ phase: "timing each shape", done: this.shapesRun, total: this.shapes.length });
      this.shapesRun++;
      await this.time(designOf(shape));
    }
  }

  async timeCombinations(isOutOfTime: (done: number) => boolean): Promise<void> {
    this.onProgress?.({ phase: "combining shapes" });
    for (const [done, combination] of combinationsOf(this.searching.space.format).entries()) {
      if (this.hasStopped || isOutOfTime(done)) return;
      await this.time({ ...designOf(this.shapes[0]), combination });
    }
  }

  private get hasStopped(): boolean {
    return Boolean(this.tried.at(-1)?.isStopped);
  }

  /** Only one that is the slowest so far is worth keeping, or timing twice. */
  private async time(design: Design): Promise<void> {
    const { space, stopwatch, seed } = this.searching;
    const onSmaller = (line?: number): void => {
      if (this.shapesRun === 1) this.shortfall = { line };
    };
    const { refusals } = stopwatch;
    const timed = await stopwatch.time(inputOf(space, design, seed, undefined, onSmaller));
    if (stopwatch.refusals > refusals && design.seed < RETRIES)
      return this.time({ ...design, seed: design.seed + 1, shortBy: design.shortBy + 1n });
    if (timed && (timed.isStopped || this.tried.every(({ seconds }) => seconds < timed.seconds)))
      this.tried.push({ ...(await stopwatch.again(timed)), design });
  }
}
