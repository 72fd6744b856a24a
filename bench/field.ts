/** Readies the entrants of each heat: builds the C++ baselines, and builds and checks users' programs. */
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { TINY_CASES } from "../generators/cases.js";
import { type Limits, withLimits } from "../problems/statement.js";
import { hunt } from "../stress/hunt.js";
import type { Problem } from "../stress/problem.js";
import { build, MissingToolchain, type Program } from "../stress/programs/build.js";
import { LANGUAGES, QUICK_NODE } from "../stress/programs/languages.js";
import { ProgramContestant } from "../stress/programs/program-contestant.js";
import type { Workshop } from "../stress/programs/workshop.js";
import {
  type Entrant,
  NATIVE_SOLVERS,
  nativeEntrant,
  programEntrant,
  readerEntrant,
  solverEntrant,
} from "./entrants.js";
import type { Heat } from "./plan.js";

export interface FieldOptions {
  readonly programs?: readonly string[];
  /** For the programs' compilers. */
  readonly flags?: readonly string[];
  readonly limits?: Partial<Limits>;
  /** A command that answers an input, to race beside the programs. */
  readonly rival?: { readonly name: string; readonly command: readonly string[] };
  readonly signal?: AbortSignal;
}

export class Field {
  readonly notes = new Set<string>();
  compiler: string | null = null;
  /** The judge's, once there are programs to hold to them. */
  limits: Limits | null = null;
  private readonly natives = new Map<string, Program | undefined>();
  private programs?: Entrant[];

  constructor(
    private readonly workshop: Workshop,
    private readonly seed: number,
    private readonly options: FieldOptions,
  ) {}

  async entrantsOf({ problem, solvers, timesReader }: Heat): Promise<Entrant[]> {
    const { workshop } = this;
    const entrants: Entrant[] = [];
    for (const name of solvers) {
      const isNative = problem.builtIn && NATIVE_SOLVERS.includes(name);
      const program = isNative && (await this.native(problem.builtIn.native));
      if (!isNative) entrants.push(solverEntrant(workshop, problem, name));
      else if (program) entrants.push(nativeEntrant(workshop, program, name));
    }
    if (timesReader && problem.builtIn)
      entrants.push(readerEntrant(workshop, problem.builtIn.module, problem.name));
    this.programs ??= await this.enterPrograms(problem);
    return [...entrants, ...this.programs];
  }

  private async native(name: string): Promise<Program | undefined> {
    if (this.natives.has(name)) return this.natives.get(name);
    const source = new URL(`bench/native/${name}.cpp`, import.meta.resolve("gridbench/package.json"));
    this.natives.set(name, undefined);
    try {
      const program = await build(this.workshop, fileURLToPath(source), { flags: ["-O3"], megabytes: 0 });
      this.compiler = `${program.toolchain} -O3`;
      this.natives.set(name, program);
    } catch (error) {
      if (!(error instanceof MissingToolchain)) throw error;
      this.notes.add("The C++ rows are left out, since there is no C++ compiler here.");
    }
    return this.natives.get(name);
  }

  private async enterPrograms(problem: Problem): Promise<Entrant[]> {
    const { programs = [], flags, rival } = this.options;
    if (programs.length === 0) return [];
    const limits = withLimits(problem.limits, this.options.limits);
    this.limits = limits;
    const entrants: Entrant[] = [];
    for (const [index, path] of programs.entries()) {
      const isAmbiguous = programs.filter((other) => basename(other) === basename(path)).length > 1;
      const name = isAmbiguous ? `${basename(path)} #${index + 1}` : basename(path);
      const contestant = await ProgramContestant.enter(this.workshop, path, { limits, flags });
      entrants.push(
        (await this.disqualified(problem, path, name)) ?? programEntrant(contestant, name, limits.seconds),
      );
    }
    if (rival) {
      const language = LANGUAGES.find(({ name }) => name === "JavaScript");
      const program = { ...rival, label: "Node", env: QUICK_NODE, language };
      const contestant = new ProgramContestant(this.workshop, program, limits);
      await contestant.readyMeter();
      entrants.push(programEntrant(contestant, rival.name, limits.seconds));
    }
    return entrants;
  }

  /** A short hunt on small cases. The large ones are checked as they are timed. */
  private async disqualified(problem: Problem, path: string, name: string): Promise<Entrant | undefined> {
    const { flags, limits, signal } = this.options;
    const cases = problem.samples.length + TINY_CASES + Object.keys(problem.shapes).length;
    const options = { seed: this.seed, cases, flags, limits, signal, sanitize: false, shrinkSeconds: 3 };
    const { verdict, cause } = await hunt(problem, path, options);
    signal?.throwIfAborted();
    if (verdict === "pass") return undefined;
    const reason = `${verdict}${cause ? ` (${cause.id})` : ""}, which a hunt will show`;
    return { name, kind: "program", sample: async () => ({ state: "failed", reason }) };
  }
}
