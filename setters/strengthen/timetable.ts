/** Shares one run's time among its steps. What a step leaves goes to the later ones, and what it overruns comes out of theirs. */

/** In the order in which they come. */
const SHARES = {
  shapes: 20,
  own: 8,
  rare: 4,
  limits: 8,
  subtasks: 4,
  accepted: 8,
  mistakes: 22,
  survivors: 18,
  verdict: 8,
};
type Step = keyof typeof SHARES;

/** Judging the tests that there are cannot be cut short. However long that takes, the new ones get this share. */
const LEAST_SHARE = 0.4;

export class Timetable {
  /** Some step was stopped with more to try. */
  wasCut = false;
  private end: number;

  constructor(
    private readonly seconds: number,
    private readonly signal?: AbortSignal,
  ) {
    this.end = now() + seconds;
  }

  beginSteps(): void {
    this.end = Math.max(this.end, now() + LEAST_SHARE * this.seconds);
  }

  /** `skipped` is a later step that will not be needed. */
  secondsFor(step: Step, skipped?: Step): number {
    const steps = Object.keys(SHARES) as Step[];
    const later = steps.slice(steps.indexOf(step)).filter((other) => other !== skipped);
    const total = later.reduce((sum, other) => sum + SHARES[other], 0);
    return (Math.max(0, this.end - now()) * SHARES[step]) / total;
  }

  /** Gives whether the step has used its time, or this share of it. */
  start(step: Step, skipped?: Step, share = 1): () => boolean {
    const end = now() + share * this.secondsFor(step, skipped);
    return () => {
      this.signal?.throwIfAborted();
      const isOver = now() >= end;
      this.wasCut ||= isOver;
      return isOver;
    };
  }
}

const now = (): number => performance.now() / 1000;
