/** Times each subject in a fresh process, one at a time, in interleaved rounds, and checks every answer. */

import { basename } from "node:path";
import * as v from "valibot";
import { UserError } from "../foundation/errors.js";
import { conclude, Scorecard } from "../judge/conclusion.js";
import { describeWarnings } from "../judge/findings/warnings.js";
import { JURY_OPTIONS } from "../judge/options.js";
import type { Problem } from "../judge/problem/problem.js";
import { positive, requireProblem, strings, validated, wholeNumber } from "../judge/problem/validation.js";
import { groupedBy } from "./groups.js";
import { type CpuProfile, cpuProfileOf } from "./measure/cpu-profiles.js";
import { planWorkloads, type Selection, sortedByKind, type WorkloadPlan } from "./measure/plan.js";
import { type Entrants, openEntrants, type ProgramOptions } from "./measure/prepare-subjects.js";
import { describeMachine } from "./measure/runtimes.js";
import { type SampledRow, WorkloadSampler } from "./measure/workload-sampler.js";
import { FULL_ROUNDS, MAX_ROUNDS, QUICK_ROUNDS } from "./runs/rounds.js";
import { conclusionOfRow, RUN_FORMAT, type Run } from "./runs/run.js";

const BUDGET_SECONDS = 20;

export interface BenchOptions extends Selection, ProgramOptions {
  readonly seed?: number;
  /** Processes for each row. An interval takes six. */
  readonly rounds?: number;
  /** How long one process may take. */
  readonly budgetSeconds?: number;
  /** Hears of each solver's CPU profile. They are taken only if it is given, and after all the timing. */
  onProfile?(profile: CpuProfile): void;
}

const side = wholeNumber(1, 2 ** 31);
const size = v.union([side, v.object({ rows: side, columns: side })]);
const SCHEMA = v.object({
  ...JURY_OPTIONS,
  solvers: strings,
  shapes: strings,
  programs: strings,
  inputs: strings,
  runtimes: strings,
  size: v.optional(v.union([size, v.array(size)])),
  onProfile: v.optional(v.function()),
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
  const sorted = sortedByKind(options);
  return runPlans(planWorkloads(all, sorted), sorted);
}

export async function runPlans(plans: readonly WorkloadPlan[], options: BenchOptions): Promise<Run> {
  const { seed = 1, rounds = options.full ? FULL_ROUNDS : QUICK_ROUNDS, signal, onProgress } = options;
  if (plans.length === 0)
    throw new UserError(
      "no problem has both that solver and that shape. Run gridbench list to see what each has",
    );
  const { budgetSeconds = BUDGET_SECONDS } = options;
  const opened = new Map<Problem, Entrants>();
  try {
    for (const problem of new Set(plans.map((plan) => plan.problem))) {
      const words = new Set(plans.flatMap((plan) => (plan.problem === problem ? plan.solvers : [])));
      opened.set(problem, await openEntrants(problem, [...words], { ...options, seed }));
    }
    const notes = new Set<string>();
    const samplers: WorkloadSampler[] = [];
    for (const [done, plan] of plans.entries()) {
      onProgress?.({ phase: "preparing", done, total: plans.length });
      const entrants = opened.get(plan.problem) as Entrants;
      const sampler = new WorkloadSampler(plan, entrants, seed, budgetSeconds);
      // A brute force that gave no answer on one workload is not waited for again.
      const isHopeless =
        entrants.jury.reference?.runner.kind === "program" && samplers.some(({ expected }) => !expected);
      requireAnotherSize(sampler, samplers);
      const { name, value } = sampler.input.scale;
      if (options.size && plan.size && name !== "cells" && value < plan.size.rows)
        notes.add(
          `Size ${plan.size.rows} gave ${name} = ${value}, since the format's ranges or the shape ${plan.shape} allow no more.`,
        );
      if (await sampler.prepare(!isHopeless)) samplers.push(sampler);
      else if (plan.file) throw new UserError(`${plan.file} was refused as not valid`);
      else notes.add(`The shape ${plan.shape} is left out, since its input was refused as not valid.`);
    }
    if (samplers.length === 0)
      throw new UserError(
        "every input was refused as not valid, so there is nothing to time. State the missing rule in the format, or give an --input",
      );

    const rows = samplers.flatMap((sampler) => sampler.rows);
    for (let round = 0, done = 0; round < rounds; round++) {
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const row of round % 2 ? rows.toReversed() : rows) {
        onProgress?.({ phase: "timing", done: done++, total: rounds * rows.length });
        signal?.throwIfAborted();
        await row.sampler.sample(row);
      }
    }
    for (const sampler of samplers) await sampler.compareSubjects();

    const all = [...opened.values()];
    const unanswered = samplers.find(({ expected }) => !expected)?.entrants.jury;
    if (unanswered)
      notes.add(
        `Where no brute force gave an answer in time, answers were checked only ${unanswered.checker ? "by the checker" : "against each other"}.`,
      );
    if (all.some(({ compiler }) => compiler === undefined))
      notes.add("The C++ rows are left out, since there is no C++ compiler here.");
    const bySubject = groupedBy(rows, ({ subject }) => subject).map(([, own]) => own);
    for (const own of bySubject) for (const note of await concludeRows(own, signal)) notes.add(note);
    if (options.onProfile)
      for (const [done, own] of bySubject.entries()) {
        onProgress?.({ phase: "profiling", done, total: bySubject.length });
        const profile = await cpuProfileOf(own);
        if (typeof profile === "string") notes.add(profile);
        else if (profile) options.onProfile(profile);
      }
    signal?.throwIfAborted();
    return {
      format: RUN_FORMAT,
      date: new Date().toISOString(),
      seed,
      rounds,
      ...describeMachine(all.find(({ compiler }) => compiler)?.compiler ?? null, all[0].runtimes),
      limits: options.programs?.length ? all[0].jury.limits : null,
      workloads: samplers.map((sampler) =>
        sampler.workload(options.reference && basename(options.reference)),
      ),
      overflow: null,
      notes: [...notes],
    };
  } finally {
    for (const { jury } of opened.values()) jury.shells.close();
  }
}

/** A size is only a ceiling, so two may come to the same, which would bend the fitted growth. */
function requireAnotherSize({ plan, input }: WorkloadSampler, earlier: readonly WorkloadSampler[]): void {
  const { problem, shape, size } = plan;
  const { description, scale } = input;
  const isSame = (other: WorkloadSampler): boolean =>
    other.plan.problem === problem &&
    other.plan.shape === shape &&
    other.input.description === description &&
    other.input.scale.value === scale.value;
  if (size && earlier.some((other) => other.plan.size && isSame(other)))
    throw new UserError(
      `two of the sizes give the shape ${shape} the same size${description && ` (${description})`}. Keep --size within the format's ranges`,
    );
}

/** Marks the rows of one subject by how it has done on all its workloads. Gives the notes that say why it is inconclusive. */
async function concludeRows(rows: SampledRow[], signal?: AbortSignal): Promise<string[]> {
  const { name, solution, kind } = rows[0].subject;
  const { jury } = rows[0].sampler.entrants;
  const scorecard = new Scorecard().include(...rows.map((row) => row.scorecard));
  const { conclusion, reasons } = await conclude({
    // The others have had the known tests in their short hunt.
    jury: { ...jury, tests: solution?.kind === "solver" ? jury.tests : [] },
    solutions: solution && kind !== "faulty" ? [solution] : [],
    scorecard,
    claim: "answers",
    tried: [],
    reservations: rows.map((row) => row.sampler.overrunOf(row)),
    signal,
  });
  // Whatever is wrong, or crashes, on one workload has no rank on the others.
  const isUnranked = kind === "faulty" || rows.some((row) => conclusionOfRow(row) === "failed");
  for (const row of rows) {
    if (row.result.state !== "timed") continue;
    const isSure = kind === "reader" || (conclusion === "passed" && row.scorecard.conclusion === "passed");
    if (!isSure) row.result = { ...row.result, isInconclusive: true };
    if (isUnranked) row.result = { ...row.result, state: "wrong", share: 0 };
  }
  // One that never ran has its reason in its row.
  if (kind === "reader" || scorecard.ran === 0) return [];
  return describeWarnings(reasons).map((reason) => `${name} is inconclusive: ${reason}.`);
}
