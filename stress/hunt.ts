import { freshSeed } from "../generators/random.js";
import { UserError } from "../problems/errors.js";
import type { Limits } from "../problems/statement.js";
import type { Case } from "./case.js";
import type { Cause } from "./causes/lab.js";
import type { Report } from "./contestant.js";
import type { Coverage } from "./coverage.js";
import { Dealer } from "./dealer.js";
import { type Counterexample, investigate } from "./finding.js";
import { judge, type Ruling, type Verdict } from "./judge.js";
import type { HuntOptions } from "./options.js";
import type { Problem } from "./problem.js";
import { type Hit, positionsBelow } from "./search.js";
import { Seeker } from "./seeker.js";
import { type Stage, setStage } from "./stage.js";

/** With no format to shrink by, this many more inputs are drawn in the hope of a smaller failure. */
const ALTERNATIVES = 200;

export interface HuntResult {
  readonly verdict: Verdict;
  /** The inputs tried, not counting shrinking. */
  readonly cases: number;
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
  readonly program: { builtAs: string; slowestSeconds: number; peakMegabytes: number | null } | null;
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
    const failure = hit ?? (await undefinedBehaviour(stage, seeker, signal));
    if (!failure && !signal?.aborted) requireSomethingTested(stage, dealer, coverage);

    const { program, limits } = stage;
    const summary = {
      // Lanes run on past a failure, so the count goes by its position, which is the same for any number of them.
      cases: hit
        ? Math.max(1, positionsBelow(hit.position + 1, options.shard) - dealer.refused)
        : coverage.cases,
      seed,
      seconds,
      coverage,
      limits,
      program: program
        ? {
            builtAs: program.program.label,
            slowestSeconds: program.slowestSeconds,
            peakMegabytes: program.peakMegabytes ?? null,
          }
        : null,
      warnings: [
        ...dealer.notes,
        ...(hit ? [] : [...answerWarnings(stage, dealer, coverage), ...limitWarnings(stage, options)]),
      ],
    };
    const alternatives =
      failure && options.input === undefined ? () => casesAfter(dealer, failure.position) : undefined;
    const finding = failure && (await investigate({ ...stage, alternatives }, failure.found, options));
    const passed = { verdict: "pass", counterexample: null, cause: null, sanitizer: [] as Report[] } as const;
    return { ...(finding ?? passed), ...summary, isInterrupted: Boolean(signal?.aborted) };
  } finally {
    stage.close();
  }
}

async function undefinedBehaviour(
  { court }: Stage,
  { reported }: Seeker,
  signal?: AbortSignal,
): Promise<Hit<Ruling> | undefined> {
  if (!reported) return undefined;
  const ruling = signal?.aborted ? undefined : await judge(court, reported.found);
  const found: Ruling = {
    isChecked: false,
    ...ruling,
    input: reported.found,
    verdict: "undefined-behaviour",
  };
  return { position: reported.position, found };
}

async function* casesAfter(dealer: Dealer, position: number): AsyncIterable<Case> {
  for (let next = position + 1; next <= position + ALTERNATIVES; next++) {
    const dealt = await dealer.deal(next);
    if (dealt) yield dealt.input;
  }
}

/** A pass that tested nothing would be a false comfort. */
function requireSomethingTested({ court }: Stage, { refused }: Dealer, { cases, unchecked }: Coverage): void {
  if (cases === 0 && refused > 0) {
    throw new UserError(
      `the validator refused all ${refused} inputs. Narrow the format, or give a generator`,
    );
  }
  if (court.reference && cases > 0 && unchecked === cases) {
    throw new UserError(
      `the reference ${court.reference.name} was too slow for every input, so no answer was checked`,
    );
  }
}

function answerWarnings(
  { court }: Stage,
  { reach, refused }: Dealer,
  { cases, unchecked }: Coverage,
): string[] {
  const warnings = refused > 0 ? [`the validator refused ${refused} other inputs`] : [];
  if (!court.reference) {
    const consequence = court.hasChecker
      ? "the checker got each answer as the right one too"
      : "answers were not checked";
    return [...warnings, `with no reference, ${consequence}`];
  }
  if (unchecked === 0) return warnings;
  if (court.reference.isTrusted)
    return [`${court.target.name} was skipped on ${unchecked} cases, which would take it too long`];
  const bounds = [
    reach?.size && `sizes up to ${reach.size}`,
    reach?.value && `values up to ${reach.value}`,
  ].filter(Boolean);
  const why = bounds.length > 0 ? `manages only ${bounds.join(" and ")}` : "was too slow at times";
  return [
    ...warnings,
    `${court.reference.name} ${why}, so ${unchecked} of ${cases} cases ran for crashes and limits alone`,
  ];
}

function limitWarnings({ program, limits }: Stage, { sanitize = true }: HuntOptions): string[] {
  if (!program) return [];
  const { slowestSeconds, canMeasure, inspect } = program;
  return [
    slowestSeconds > limits.seconds &&
      `its slowest run took ${slowestSeconds.toFixed(2)} s, over the limit of ${limits.seconds} s, but this machine is not the judge`,
    !canMeasure && "memory was not checked: that needs /usr/bin/time",
    sanitize &&
      program.program.sanitized &&
      !inspect &&
      "sanitizers were not used: the compiler could not build with them",
  ].filter((warning) => typeof warning === "string");
}
