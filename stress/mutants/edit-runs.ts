import type { Edit } from "../../judge/programs/mutations/edit.js";

export interface EditedRun {
  /** Absent where it failed or overran. */
  readonly output?: Buffer;
  /** Absent where it overran. */
  readonly seconds?: number;
}

/** Runs a program in a fork server with one edit after another, and no build between them. The user's file is never touched. */
export interface EditRuns {
  /** Those that it can make, and those that it has no way to. One that does not compile is in neither. */
  readonly edits: readonly Edit[];
  readonly unswitched: readonly Edit[];
  /** Once with each edit, or as it is for one that is absent. */
  run(edits: readonly (Edit | undefined)[], input: string, seconds: number): Promise<EditedRun[]>;
  /** Whether the program, as it is, comes to an edit's place on this input. */
  reachedOn(input: string, seconds: number): Promise<(edit: Edit) => boolean>;
}
