import type { Mutant } from "../../judge/programs/mutations/mutant.js";

export interface MutantRun {
  /** Absent where it failed or overran. */
  readonly output?: Buffer;
  /** Absent where it overran. */
  readonly seconds?: number;
}

/** Runs a program in a fork server with one mutant after another, and no build between them. The user's file is never touched. */
export interface MutantRuns {
  /** Those that it can make, and those that it has no way to. One that does not compile is in neither. */
  readonly mutants: readonly Mutant[];
  readonly unswitched: readonly Mutant[];
  /** Once with each mutant, or as it is for one that is absent. */
  run(mutants: readonly (Mutant | undefined)[], input: string, seconds: number): Promise<MutantRun[]>;
  /** Whether the program, as it is, comes to a mutant's place on this input. */
  reachedOn(input: string, seconds: number): Promise<(mutant: Mutant) => boolean>;
}
