/** A user's file, ready to run. */

import { accessSync, constants, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import type { Warning } from "../../findings/warnings.js";
import { LANGUAGES } from "../languages/all.js";
import type { Dependencies, Language, Launch, Staged } from "../languages/language.js";
import type { SyntaxNode } from "../syntax/node.js";

export interface Program extends Launch {
  /** The file's name. */
  readonly name: string;
  /** How it was built, such as `C++17`. */
  readonly label: string;
  /** The first line of what its compiler says of itself. */
  readonly toolchain?: string;
  readonly language?: Language;
  /** What the compiler said of a debug build. */
  readonly warnings?: string;
  /** Absent for an executable. */
  readonly source?: Staged;
  /** How to start its fork server, if it can have one. */
  forkServer?(): Promise<Launch | undefined>;
  /** Whether the user's flags went into it. */
  readonly usesFlags?: boolean;
  /** What its author should know of how it runs here. */
  readonly note?: Warning;
  /** What to do, where a failed run shows that it cannot run here at all. */
  hint?(stderr: string): string | undefined;
  /** Builds it again, with more flags or another text. Gives undefined where that does not work. */
  rebuilt?(flags: readonly string[], text?: string): Promise<Program | undefined>;
  /** Builds a mutant of it in the same way, or with these flags instead of the fork server's. That runs in the sandbox. */
  mutated?(text: string, flags?: readonly string[]): Promise<Built>;
  syntax?(): Promise<SyntaxNode>;
  dependencies?(): Promise<Dependencies>;
  /** Of all that it is made from and run by. There is none where that cannot be known. */
  fingerprint?(): Promise<string | undefined>;
}

/** The program can be run only where the compiler has found no errors. */
export interface Built {
  readonly program: Program;
  readonly errors: string;
}

const CANNOT_START = /^(?:not found|cannot execute|No such file|.*bad interpreter)/;
const NO_INTERPRETER = /^\S*env: .*No such file|Exec format error/;

export function asExecutable(path: string): Program {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`cannot read ${path}: there is no such file`);
  try {
    accessSync(path, constants.X_OK);
  } catch {
    const endings = LANGUAGES.map(({ extensions }) => extensions[0]).join(" ");
    throw new UserError(`${path} is not executable, and does not end in one of ${endings}`);
  }
  // Every shell has its own words for an interpreter that is missing, and each follows the script's path.
  const hint = (stderr: string): string | undefined => {
    const [, ...complaints] = stderr.split(`${resolve(path)}: `);
    return complaints.some((words) => CANNOT_START.test(words)) || NO_INTERPRETER.test(stderr)
      ? "Check the interpreter that its first line names, and that its line ends are LF"
      : undefined;
  };
  return { name: basename(path), label: "an executable", command: [resolve(path)], hint };
}

export function reopensStreams({ source }: Program): boolean {
  return /\/dev\/(?:stdin|stdout|fd\/)/.test(source?.text ?? "");
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
  readonly source: string;
}

export function sourceLineOf({ name, source }: Program, line?: number): SourceLine | undefined {
  const text = line ? source?.text.split("\n")[line - 1] : undefined;
  return line && text !== undefined ? { file: name, line, source: text.trim() } : undefined;
}
