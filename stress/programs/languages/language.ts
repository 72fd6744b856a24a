import { join } from "node:path";

/** A source file, copied into a folder of its own to be built there. */
export interface Staged {
  readonly text: string;
  readonly source: string;
  readonly folder: string;
  /** Where the user's file is, and so its local headers and modules. */
  readonly home: string;
  /** What the language's `probe` printed. */
  readonly probed: string;
  /** The user's own compiler flags. */
  readonly flags: readonly string[];
}

export interface Attempt {
  /** Such as `C++17`. */
  readonly label: string;
  readonly command: string[];
  readonly cwd?: string;
  readonly stdin?: string;
}

export interface Room {
  readonly stackMegabytes: number;
  readonly megabytes: number;
}

export interface Language {
  readonly name: string;
  readonly extensions: readonly string[];
  /** Shows that the toolchain is there. Its output is part of a build's key. */
  probe(): string[];
  /** The name and text to build, where they must differ from the user's. */
  stage?(text: string, name: string): { text?: string; name?: string; extras?: Record<string, string> };
  /** Ways to build it, tried in turn. */
  attempts(staged: Staged): Attempt[];
  /** Flags that make it start faster, used if a build with them works. */
  readonly fastFlags?: readonly string[];
  readonly sanitizerFlags?: readonly string[];
  /** Prints whatever else the build reads, for its key. */
  dependencies?(staged: Staged): string[] | undefined;
  /** Building is as quick as looking it up would be. */
  readonly isUncached?: boolean;
  run(staged: Staged, room: Room): { command: string[]; env?: Record<string, string> };
  /** It gets more queries in each input. */
  readonly isSlowToStart?: boolean;
  /** A program that does nothing, to measure a runtime that is large at rest. */
  readonly idleSource?: string;
}

/** For a language whose attempts leave an executable named `program`. */
export const runProgram: Language["run"] = ({ folder }) => ({ command: [join(folder, "program")] });
