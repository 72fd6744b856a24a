import { freshSeed } from "../generators/random.js";
import type { Limits } from "../problems/statement.js";
import type { Case } from "./case.js";
import type { Cause } from "./causes/lab.js";
import { caveatsOf, requireSomethingTested } from "./caveats.js";
import type { Report } from "./contestant.js";
import type { Coverage } from "./coverage.js";
import { Dealer, type Source } from "./dealer.js";
import { type Counterexample, investigate } from "./finding.js";
import type { Verdict } from "./judge.js";
import type { HuntOptions } from "./options.js";
import type { Problem } from "./problem.js";
import type { Usage } from "./programs/program-contestant.js";
import { Seeker } from "./seeker.js";
import { setStage } from "./stage.js";

/** With no format to shrink by, this many more inputs are drawn in the hope of a smaller failure. */
const ALTERNATIVES = 200;

export interface HuntResult {
  readonly verdict: Verdict;
  /** The inputs tried, not counting shrinking. */
  readonly cases: number;
  /** Where the failing input came from. Null on a pass. */
  readonly source: Source | null;
  readonly seed: number;
  /** Spent searching. */
  readonly seconds: number;
  readonly counterexample: Counterexample | null;
  /** Null on a pass, or when no cause is confirmed. */
  readonly cause: Cause | null;
  /** What the sanitizers said about the counterexample. */
  readonly sanitizer: Report[];
  readonly coverage: Coverage;
  readonly limits: Limits;
  /** Null unless the target is a program. */
  readonly program: Usage | null;
  /** What was left unchecked, and what came close to a limit. */
  readonly warnings: string[];
  readonly isInterrupted: boolean;
}

/**
 * Finds, shrinks and explains a counterexample. The target is the name of one of the problem's
 * solvers, or a file. The problem may be left out when `options.generator` stands in for it.
 */
export async function hunt(
  problem: Problem | undefined,
  target: string,
  options: HuntOptions = {},
): Promise<HuntResult> {
  const { seed = freshSeed(), signal } = options;
  options.onProgress?.({ phase: "building" });
  const stage = await setStage(problem, target, options);
  try {
    const dealer = new Dealer(stage, seed, options);
    await dealer.testGenerator();
    const seeker = new Seeker(stage, dealer, seed, options);
    const start = performance.now();
    const hit = await seeker.seek();
    const seconds = (performance.now() - start) / 1000;
    const { coverage } = seeker;
    const failure = hit ?? seeker.reported;
    if (!failure && !signal?.aborted) requireSomethingTested(stage, dealer, coverage);

    const summary = {
      cases: hit ? dealer.triedUpTo(hit.position) : coverage.cases,
      source: failure ? dealer.sourceOf(failure.position) : null,
      seed,
      seconds,
      coverage,
      limits: stage.limits,
      program: stage.program?.usage ?? null,
      warnings: [
        ...dealer.notes,
        ...(hit ? [] : caveatsOf(stage, dealer, coverage, options.sanitize ?? true)),
      ],
    };
    const alternatives =
      failure && options.input === undefined ? () => casesAfter(dealer, failure.position) : undefined;
    const finding =
      failure && (await investigate(problem, { ...stage, alternatives }, failure.found, options));
    return { ...(finding ?? nothingFound()), ...summary, isInterrupted: Boolean(signal?.aborted) };
  } finally {
    stage.close();
  }
}

function nothingFound(): Pick<HuntResult, "verdict" | "counterexample" | "cause" | "sanitizer"> {
  return { verdict: "pass", counterexample: null, cause: null, sanitizer: [] };
}

async function* casesAfter(dealer: Dealer, position: number): AsyncIterable<Case> {
  for (let next = position + 1; next <= position + ALTERNATIVES; next++) {
    const dealt = await dealer.deal(next);
    if (dealt) yield dealt.input;
  }
}
