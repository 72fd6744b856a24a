/** Who says what is right on a workload: a reference, a checker, or else the subjects between them. */

import type { Table } from "../../format/table.js";
import { quoted } from "../../foundation/errors.js";
import type { Case } from "../../stress/case.js";
import { differingShare, firstDifference, type Leniency } from "../../stress/judge/compare.js";
import { decide, type JudgeParts } from "../../stress/judge/judge.js";
import { type Answer, Reference, unlessHelperBreaks } from "../../stress/judge/reference.js";
import { TIME_ALLOWANCE } from "../../stress/judge/runner.js";
import { runSolver } from "../../stress/judge/solver-runner.js";
import { withinSeconds } from "../../stress/judge/solver-timeout.js";
import type { Problem } from "../../stress/problem.js";
import { buildHelper, HELPER_MEGABYTES } from "../../stress/programs/build/build.js";
import type { Program } from "../../stress/programs/build/program.js";
import { ProgramRunner } from "../../stress/programs/program-runner.js";
import type { ShellPool } from "../../stress/programs/run/shell-pool.js";
import { checkerFrom, validatorFrom } from "../../stress/programs/testlib.js";
import type { ProgramOptions } from "./prepare-subjects.js";

/** A brute force may never finish at full size, and every workload would wait for it. */
const REFERENCE_SECONDS = 5;

export class Answers {
  /** The reference has given no answer in time, for some workload. */
  hasLacked = false;
  private isReferenceTooSlow = false;

  private constructor(
    private readonly parts: JudgeParts,
    private readonly budgetSeconds: number,
  ) {}

  static async build(
    shells: ShellPool,
    { reference, checker, validator, tolerance, flags }: ProgramOptions,
    budgetSeconds: number,
  ): Promise<Answers> {
    const helper = async (path?: string): Promise<Program | undefined> =>
      path === undefined ? undefined : buildHelper(shells, path, flags);
    const built = {
      reference: await helper(reference),
      checker: await helper(checker),
      validator: await helper(validator),
    };
    const limits = { seconds: REFERENCE_SECONDS / TIME_ALLOWANCE, megabytes: HELPER_MEGABYTES };
    const parts = {
      reference: built.reference && new Reference(new ProgramRunner(shells, built.reference, limits), false),
      checker: built.checker && checkerFrom(shells, built.checker),
      validator: built.validator && validatorFrom(shells, built.validator),
      leniency: { tolerance },
    };
    return new Answers(parts, budgetSeconds);
  }

  get hasChecker(): boolean {
    return this.parts.checker !== undefined;
  }

  /** The right answer, if it can be had. */
  async expected(problem: Problem, input: Case & { table: Table }): Promise<Answer> {
    const { reference, validator } = this.parts;
    if ((await validator?.(input))?.state === "rejected") return { state: "declined" };
    const name = problem.references.at(-1);
    const patience = problem.hasFastReferences ? 600 : this.budgetSeconds;
    // A brute force may well crash on an input that it was never meant for.
    const answer = reference
      ? !this.isReferenceTooSlow && (await unlessHelperBreaks(() => reference.answer(input)))
      : name && withinSeconds(patience, () => runSolver(problem, name, input.table));
    if (answer && (answer.state === "answered" || answer.state === "declined")) return answer;
    this.hasLacked = true;
    this.isReferenceTooSlow ||= Boolean(answer && answer.state === "too-large");
    return { state: "too-large" };
  }

  /** The share of an output that is wrong. With no `expected`, only a checker can find fault. */
  async wrongShare(problem: Problem, input: Case, output: Buffer, expected?: Buffer): Promise<number> {
    const { checker } = this.parts;
    const leniency = this.leniencyIn(problem);
    const reference = expected && Reference.knowing(expected);
    const { verdict } = await decide(input, { state: "answered", output }, { reference, checker, leniency });
    return verdict === "pass" ? 0 : (!checker && expected && differingShare(expected, output)) || 1;
  }

  /** Where an output first parts from one of these others, in words. */
  describeDifference(
    problem: Problem,
    output: Buffer,
    others: [{ name: string }, Buffer][],
  ): string | undefined {
    const shown = (token?: string): string => (token === undefined ? "nothing" : quoted(token));
    for (const [{ name }, other] of others) {
      const difference = firstDifference(other, output, this.leniencyIn(problem));
      if (difference)
        return `token ${difference.index + 1} is ${shown(difference.actual)}, where ${name} has ${shown(difference.expected)}`;
    }
    return undefined;
  }

  private leniencyIn({ format: { settings } }: Problem): Leniency {
    return {
      tolerance: this.parts.leniency?.tolerance ?? settings.tolerance,
      ignoreCase: settings.ignoreCase,
    };
  }
}
