/** The fast path: tries a built-in problem's solvers on a batch of cases, with no process and no text. */
import type { Table } from "../problems/format/table.js";
import { TableCase } from "./case.js";
import { type Outcome, timedOut } from "./contestant.js";
import { CASES_SEARCHED, type Coverage, cover, coverShape, emptyCoverage } from "./coverage.js";
import { type Deck, dealFrom } from "./decks.js";
import { type Ruling, rulingOn } from "./judge.js";
import { whyNaiveIsSkipped } from "./oracle.js";
import type { Problem } from "./problem.js";
import { runSolver, withinSeconds } from "./solver-contestant.js";

export interface Batch {
  readonly deck: Deck;
  readonly indices: number[];
  /** The first gives the expected answer. `naive` is left out wherever it would take too long. */
  readonly solvers: string[];
  /** How long one case may take. */
  readonly seconds: number;
}

export interface Suspect {
  readonly index: number;
  readonly solver: string;
  readonly outcome: Outcome;
  readonly expected?: string;
}

export interface Screening {
  readonly coverage: Coverage;
  readonly naiveSkips: { shape?: string; why: string }[];
  suspect?: Suspect;
}

export function screen(problem: Problem, batch: Batch): Screening {
  const deal = dealFrom(problem, batch.deck);
  const result: Screening = { coverage: emptyCoverage(), naiveSkips: [] };
  let done = 0;
  let [running] = batch.solvers;

  const solversFor = (table: Table, shape?: string): string[] => {
    const why = batch.solvers.includes("naive") && whyNaiveIsSkipped(problem, table);
    if (!why) return batch.solvers;
    result.naiveSkips.push({ shape, why });
    return batch.solvers.filter((name) => name !== "naive");
  };
  const tryNext = (): boolean => {
    const index = batch.indices[done];
    const { table, shape } = deal(index);
    let expected: string | undefined;
    const solvers = solversFor(table, shape);
    for (running of solvers) {
      const outcome = runSolver(problem, running, table);
      if (outcome.state === "answered") expected ??= outcome.output;
      if (outcome.state === "answered" && outcome.output === expected) continue;
      result.suspect = { index, solver: running, outcome, expected };
      return false;
    }
    result.coverage.cases++;
    if (solvers.length < 2) result.coverage.unchecked++;
    cover(result.coverage, problem.format, table, index < CASES_SEARCHED);
    if (shape) coverShape(result.coverage, shape);
    return ++done < batch.indices.length;
  };

  // A timer costs more than a small case, so one covers the batch. When it runs out, the case that
  // it stopped starts again with a whole timer to itself.
  for (let stoppedAt = -1; ; stoppedAt = done) {
    const finished = withinSeconds(batch.seconds, () => {
      while (tryNext());
      return true;
    });
    if (finished) return result;
    if (done > stoppedAt) continue;
    return {
      ...result,
      suspect: { index: batch.indices[done], solver: running, outcome: timedOut(batch.seconds) },
    };
  }
}

export function rulingOnSuspect(problem: Problem, deck: Deck, { index, outcome, expected }: Suspect): Ruling {
  return rulingOn(new TableCase(problem.format, dealFrom(problem, deck)(index).table), outcome, expected);
}
