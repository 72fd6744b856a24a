import type { Problem } from "../judge/problem/problem.js";
import { hunt } from "../stress/hunt/hunt.js";
import type { HuntOptions } from "../stress/hunt/options.js";

/** Stops at the first part of the explanation, which is the cause. The search for edits would take most of the time. */
export function huntUpToTheCause(problem: Problem, target: string, options: HuntOptions = {}) {
  const stop = new AbortController();
  let parts = 0;
  const onFinding = () => parts++ > 0 && stop.abort();
  return hunt(problem, target, { seed: 1, ...options, signal: stop.signal, onFinding });
}
