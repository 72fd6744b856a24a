/** Shows that a problem's exact solvers agree, and that each faulty one is caught and given its cause. */
import { availableParallelism } from "node:os";
import { openingLength } from "../generators/cases.js";
import { UserError } from "../problems/errors.js";
import { narrowFields } from "../problems/format/ranges.js";
import { type Deck, LARGE_ROUNDS, LARGE_SIDE } from "./decks.js";
import { type Disagreement, explainDisagreement } from "./disagreement.js";
import { hunt } from "./hunt.js";
import type { SearchOptions } from "./options.js";
import { exactSolvers, type Problem } from "./problem.js";
import { rulingOnSuspect, type Screening, type Suspect } from "./screen.js";
import { Screeners } from "./screeners.js";
import { positionsBelow, search } from "./search.js";

const DEFAULT_CASES = 5000;
const BATCH = 500;
const CASE_SECONDS = 10;
/** For a case of microseconds. A search that has lost its way would soon fill the heap, which nothing can catch. */
const TINY_CASE_SECONDS = 0.5;
const MOST_QUERIES = 100_000n;
/** Far more than any fault has needed. */
const FAULT_CASES = 20_000;

export interface Round {
  readonly summary: string;
  cases: number;
  readonly naiveSkips: Screening["naiveSkips"];
}

export interface FaultCheck {
  readonly solver: string;
  readonly declaredCause: string;
  readonly isCaught: boolean;
  readonly cause: string | null;
  readonly cases: number;
}

export interface CheckResult {
  readonly problem: string;
  readonly solvers: string[];
  readonly rounds: Round[];
  readonly disagreement: Disagreement | null;
  readonly faults: FaultCheck[];
  readonly isSound: boolean;
}

interface Plan {
  readonly summary: string;
  readonly deck: Deck;
  readonly count: number;
  /** The cases below this are large enough to go one at a time. */
  readonly singles: number;
}

type Options = SearchOptions & { readonly seed: number };

export async function check(problem: Problem, options: Options): Promise<CheckResult> {
  const solvers = exactSolvers(problem);
  const jobs = options.jobs ?? availableParallelism();
  const screeners = new Screeners(jobs);
  const rounds: Round[] = [];
  const result = { problem: problem.name, solvers, rounds };
  try {
    const plans = plansFor(problem, options);
    for (const { summary, deck, count, singles } of plans) {
      const seconds = deck.kind === "exhaustive" ? TINY_CASE_SECONDS : CASE_SECONDS;
      const round: Round = { summary, cases: 0, naiveSkips: [] };
      rounds.push(round);
      const hit = await search<Suspect>({
        lanes: jobs,
        shard: options.shard,
        isOver: (index) => index >= count || Boolean(options.signal?.aborted),
        batchEnd: (index) => index + (index < singles ? 1 : BATCH),
        scan: async (indices) => {
          const batch = { deck, indices, solvers, seconds };
          const { coverage, naiveSkips, suspect } = await screeners.screen(problem, batch);
          round.cases += coverage.cases;
          round.naiveSkips.push(...naiveSkips);
          options.onProgress?.({
            phase: `${problem.name}: ${deck.kind}`,
            done: round.cases,
            total: positionsBelow(count, options.shard),
          });
          return suspect && { position: suspect.index, found: suspect };
        },
      });
      if (!hit) continue;
      const ruling = rulingOnSuspect(problem, deck, hit.found);
      const disagreement = await explainDisagreement(problem, hit.found.solver, ruling, {
        ...options,
        seconds,
      });
      return { ...result, disagreement, faults: [], isSound: false };
    }
  } finally {
    await screeners.close();
  }
  const faults = await checkFaults(problem, options);
  options.signal?.throwIfAborted();
  return {
    ...result,
    disagreement: null,
    faults,
    isSound: faults.every(({ cause, declaredCause }) => cause === declaredCause),
  };
}

function plansFor(
  { builtIn, format, shapes, name }: Problem,
  { seed, cases = DEFAULT_CASES }: Options,
): Plan[] {
  if (!builtIn) throw new UserError(`${name} is not one of the suite's own problems`);
  const { ranges } = narrowFields(format, ({ sizes }) =>
    sizes ? { min: 1n, max: sizes === "cells" ? BigInt(LARGE_SIDE) : MOST_QUERIES } : undefined,
  );
  const large = LARGE_ROUNDS * Object.keys(shapes).length;
  const seeded: Deck = { kind: "seeded", seed, ranges };
  return [
    {
      summary: builtIn.exhaustive.summary,
      deck: { kind: "exhaustive" },
      count: builtIn.exhaustive.count,
      singles: 0,
    },
    {
      summary: "seeded cases, mostly small",
      deck: seeded,
      count: cases,
      singles: openingLength({ format, shapes }),
    },
    {
      summary: `every shape, at ${LARGE_SIDE}×${LARGE_SIDE} and other large sizes`,
      deck: { kind: "large", seed },
      count: large,
      singles: large,
    },
  ];
}

async function checkFaults(
  problem: Problem,
  { seed, shard, signal, onProgress }: Options,
): Promise<FaultCheck[]> {
  const faulty = Object.entries(problem.solvers)
    .flatMap(([solver, { fault }]) => (fault ? { solver, declaredCause: fault.cause } : []))
    .filter((_, index) => !shard || index % shard.count === shard.index - 1);
  const checks: FaultCheck[] = [];
  for (const { solver, declaredCause } of faulty) {
    onProgress?.({ phase: `${problem.name}: faults`, done: checks.length, total: faulty.length });
    const { verdict, cause, cases } = await hunt(problem, solver, {
      seed,
      signal,
      jobs: 1,
      cases: FAULT_CASES,
    });
    checks.push({ solver, declaredCause, isCaught: verdict !== "pass", cause: cause?.id ?? null, cases });
  }
  return checks;
}
