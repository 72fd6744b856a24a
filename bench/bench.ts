/** Times each entrant in a fresh process, one at a time, in interleaved rounds, and checks every answer. */
import { UserError } from "../problems/errors.js";
import type { Progress } from "../stress/options.js";
import type { Problem } from "../stress/problem.js";
import { Workshop } from "../stress/programs/workshop.js";
import { Field, type FieldOptions } from "./field.js";
import { describeMachine } from "./machine.js";
import { type Heat, planHeats, type Selection } from "./plan.js";
import { Race } from "./race.js";
import { FULL_ROUNDS, QUICK_ROUNDS } from "./rounds.js";
import { RUN_FORMAT, type Run, type Workload } from "./run.js";

const BUDGET_SECONDS = 20;

export interface BenchOptions extends Selection, FieldOptions {
  readonly seed?: number;
  /** Processes for each row. An interval takes six. */
  readonly rounds?: number;
  /** How long one process may take. */
  readonly budgetSeconds?: number;
  readonly onProgress?: (progress: Progress) => void;
}

export function bench(problems: Problem | readonly Problem[], options: BenchOptions = {}): Promise<Run> {
  return runHeats(planHeats([problems].flat(), options), options);
}

export async function runHeats(heats: readonly Heat[], options: BenchOptions): Promise<Run> {
  const { seed = 1, rounds = options.full ? FULL_ROUNDS : QUICK_ROUNDS, signal, onProgress } = options;
  if (heats.length === 0) throw new UserError("no problem has both that solver and that shape");
  const workshop = new Workshop({ lanes: 1, megabytes: options.limits?.megabytes, signal });
  try {
    const field = new Field(workshop, seed, options);
    const races: Race[] = [];
    for (const heat of heats) {
      onProgress?.({ phase: "preparing", done: races.length, total: heats.length });
      const setting = {
        seed,
        folder: workshop.newFolder(),
        budgetSeconds: options.budgetSeconds ?? BUDGET_SECONDS,
      };
      races.push(new Race(heat, await field.entrantsOf(heat), setting));
    }

    const turns = races.flatMap((race) => race.entrants.map((entrant) => ({ race, entrant })));
    for (let round = 0, done = 0; round < rounds; round++) {
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const { race, entrant } of round % 2 ? turns.toReversed() : turns) {
        onProgress?.({ phase: "timing", done: done++, total: rounds * turns.length });
        signal?.throwIfAborted();
        await race.sample(entrant);
      }
    }

    if (races.some((race) => race.isUnrefereed)) {
      field.notes.add("No reference answered in time, so answers were checked against the first to finish.");
    }
    return {
      format: RUN_FORMAT,
      date: new Date().toISOString(),
      seed,
      rounds,
      ...describeMachine(field.compiler),
      limits: field.limits,
      workloads: unrankTheWrong(races.map((race) => race.workload)),
      overflow: null,
      notes: [...field.notes],
    };
  } finally {
    workshop.close();
  }
}

/** Whatever is wrong, or crashes, on one workload has no rank on the others. */
function unrankTheWrong(workloads: Workload[]): Workload[] {
  const isWrongSomewhere = (problem: string, name: string): boolean =>
    workloads.some(
      (other) =>
        other.problem === problem &&
        other.entries.some(
          (entry) => entry.name === name && ["wrong", "failed"].includes(entry.result.state),
        ),
    );
  for (const { problem, entries } of workloads) {
    for (const entry of entries) {
      const isUnranked = entry.kind === "faulty" || isWrongSomewhere(problem, entry.name);
      if (entry.result.state === "timed" && isUnranked)
        entry.result = { ...entry.result, state: "wrong", share: 0 };
    }
  }
  return workloads;
}
