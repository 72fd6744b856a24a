/** Times each subject in a fresh process, one at a time, in interleaved rounds, and checks every answer. */

import { basename } from "node:path";
import * as v from "valibot";
import { UserError } from "../foundation/errors.js";
import { openJury } from "../judge/open.js";
import { JURY_OPTIONS } from "../judge/options.js";
import type { Problem } from "../judge/problem/problem.js";
import { positive, requireProblem, strings, validated, wholeNumber } from "../judge/problem/validation.js";
import { Answers } from "./measure/answers.js";
import { describeMachine } from "./measure/machine.js";
import { planWorkloads, type Selection, type WorkloadPlan } from "./measure/plan.js";
import { type OpenedProblem, type ProgramOptions, prepareSubjects } from "./measure/prepare-subjects.js";
import { WorkloadSampler } from "./measure/workload-sampler.js";
import { FULL_ROUNDS, MAX_ROUNDS, QUICK_ROUNDS } from "./runs/rounds.js";
import { RUN_FORMAT, type Run, type Workload } from "./runs/run.js";

const BUDGET_SECONDS = 20;

export interface BenchOptions extends Selection, ProgramOptions {
  readonly seed?: number;
  /** Processes for each row. An interval takes six. */
  readonly rounds?: number;
  /** How long one process may take. */
  readonly budgetSeconds?: number;
}

const side = wholeNumber(1, 2 ** 31);
const SCHEMA = v.object({
  ...JURY_OPTIONS,
  solvers: strings,
  shapes: strings,
  programs: strings,
  size: v.optional(v.object({ rows: side, columns: side })),
  full: v.optional(v.boolean()),
  rounds: v.optional(wholeNumber(1, MAX_ROUNDS)),
  budgetSeconds: v.optional(v.pipe(positive, v.maxValue(1e6))),
});

export async function bench(
  problems: Problem | readonly Problem[],
  options: BenchOptions = {},
): Promise<Run> {
  const all = [problems].flat();
  for (const problem of all) requireProblem(problem);
  validated("option", SCHEMA, options);
  return runPlans(planWorkloads(all, options), options);
}

export async function runPlans(plans: readonly WorkloadPlan[], options: BenchOptions): Promise<Run> {
  const { seed = 1, rounds = options.full ? FULL_ROUNDS : QUICK_ROUNDS, signal, onProgress } = options;
  if (plans.length === 0) throw new UserError("no problem has both that solver and that shape");
  const { programs = [], budgetSeconds = BUDGET_SECONDS } = options;
  const opened: OpenedProblem[] = [];
  try {
    for (const problem of new Set(plans.map((plan) => plan.problem))) {
      const solver = programs.find((name) => Object.hasOwn(problem.solvers, name));
      if (solver) throw new UserError(`${solver} is a solver, and not a program. Name it with --solver`);
      // A solver cannot talk to an interactor.
      const own = options.interactor ? undefined : problem.references.at(-1);
      const reference = options.reference ?? own;
      const { jury, solutions } = await openJury(problem, programs, { ...options, reference });
      opened.push({ problem, jury, solutions, answers: new Answers(jury, budgetSeconds) });
    }
    const { subjects, compiler, limits, notes } = await prepareSubjects(opened, plans, { ...options, seed });
    const samplers: WorkloadSampler[] = [];
    for (const [done, plan] of plans.entries()) {
      onProgress?.({ phase: "preparing", done, total: plans.length });
      const [{ jury, answers }] = opened.filter(({ problem }) => problem === plan.problem);
      const setting = {
        seed,
        folder: jury.shells.newFolder(),
        budgetSeconds,
        answers,
        yardstick: options.reference && basename(options.reference),
      };
      const sampler = new WorkloadSampler(plan, subjects[done], setting);
      if (await sampler.prepare()) samplers.push(sampler);
      else notes.push(`The shape ${plan.shape} is left out, since its input was refused as not valid.`);
    }
    if (samplers.length === 0)
      throw new UserError("every input was refused as not valid, so there is nothing to time");

    const turns = samplers.flatMap((sampler) => sampler.subjects.map((subject) => ({ sampler, subject })));
    for (let round = 0, done = 0; round < rounds; round++) {
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const { sampler, subject } of round % 2 ? turns.toReversed() : turns) {
        onProgress?.({ phase: "timing", done: done++, total: rounds * turns.length });
        signal?.throwIfAborted();
        await sampler.sample(subject);
      }
    }

    for (const sampler of samplers) await sampler.compareSubjects();
    const { answers } = opened.find(({ answers }) => answers.hasLacked) ?? {};
    if (answers)
      notes.push(
        `Where no reference gave an answer in time, answers were checked only ${answers.hasChecker ? "by the checker" : "against each other"}.`,
      );
    return {
      format: RUN_FORMAT,
      date: new Date().toISOString(),
      seed,
      rounds,
      ...describeMachine(compiler),
      limits,
      workloads: unrankTheWrong(samplers.map((sampler) => sampler.workload)),
      overflow: null,
      notes,
    };
  } finally {
    for (const { jury } of opened) jury.shells.close();
  }
}

/** Whatever is wrong, or crashes, on one workload has no rank on the others. */
function unrankTheWrong(workloads: Workload[]): Workload[] {
  const isWrongSomewhere = (problem: string, name: string): boolean =>
    workloads
      .flatMap((other) => (other.problem === problem ? other.entries : []))
      .some((entry) => entry.name === name && ["wrong", "failed"].includes(entry.result.state));
  for (const { problem, entries } of workloads) {
    for (const entry of entries) {
      const isUnranked = entry.kind === "faulty" || isWrongSomewhere(problem, entry.name);
      if (entry.result.state === "timed" && isUnranked)
        entry.result = { ...entry.result, state: "wrong", share: 0 };
    }
  }
  return workloads;
}
