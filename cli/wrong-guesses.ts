/** Arguments in the wrong place get the command that was probably meant. */

import { basename, dirname, join } from "node:path";
import { UserError } from "../foundation/errors.js";
import { readFileWithin } from "../foundation/files.js";
import { MAX_STATEMENT_BYTES } from "../foundation/limits.js";
import { toText } from "../foundation/text.js";
import { isOnlySettings } from "../judge/folder/format-file.js";
import { FORMAT_FILE, isSource } from "../judge/folder/problem-folder.js";
import { isProblemModule } from "../judge/problem/modules.js";
import { problems } from "../solvers/catalog.js";
import { manualPage } from "./manual.js";
import { asArguments, commandLine, mention } from "./render/replay.js";

const isProblem = (word: string): boolean =>
  Object.hasOwn(problems, word) || word.endsWith(".format") || isProblemModule(word);
const isStatement = (word: string): boolean => /\.(?:txt|md|html?)$/i.test(word);

function meant(why: string, ...words: string[]): UserError {
  return new UserError(`${why}. Try: ${commandLine(...words)}`);
}

export interface Aim {
  /** Absent where it is the one in the solution's folder. */
  readonly problem?: string;
  readonly solution: string;
  /** The two, as they are typed. */
  readonly words: string[];
}

/** For a command that takes a solution, and a problem before it or none. */
export function aimOf(command: string, first: string, second?: string, solver?: string): Aim {
  if (solver !== undefined && second !== undefined)
    throw meant("--solver names the solution, so name no second one", command, first, "--solver", solver);
  if (solver !== undefined)
    return { problem: first, solution: solver, words: [...asArguments(first), "--solver", solver] };
  requireProblemThenProgram(command, first, second);
  return { problem: second && first, solution: second ?? first, words: asArguments(first, second) };
}

function requireProblemThenProgram(command: string, first: string, second?: string): void {
  if (isStatement(first) && !readsAsFormat(first))
    throw meant(`${first} is not a format, but one can be drafted from a statement`, "init", first);
  if (second === undefined && isProblem(first))
    throw meant("name a file or a solver too", command, first, "mine.cpp");
  if (second === undefined || isProblem(first)) return;
  if (isProblem(second)) throw meant("the problem comes first", command, second, first);
  if (!isSource(first)) return;
  const [target, reference] = /^brute\b/i.test(basename(first)) ? [second, first] : [first, second];
  throw meant(
    `${first} is a program, and not a format`,
    command,
    target,
    ...(command === "hunt" ? ["--ref", reference] : []),
  );
}

/** A format may have any name. */
function readsAsFormat(path: string): boolean {
  return /^\s*\w+:\S/m.test(
    toText(readFileWithin(path, MAX_STATEMENT_BYTES))
      .replace(/^\s*#.*/gm, "")
      .trim()
      .split("\n")[0],
  );
}

/** Only a hunt `takesGenerator`. */
export function noFormat(program: string, takesGenerator = false): UserError {
  const draft = `${mention("init")} drafts one from a statement`;
  const otherwise = takesGenerator
    ? `Where that fails, ${mention("new", "gen.py")} starts a generator, which needs no format`
    : `Where that fails, write it as ${manualPage("formats.md")} shows`;
  if ([dirname(program), "."].some((folder) => isOnlySettings(join(folder, FORMAT_FILE))))
    return new UserError(
      `${FORMAT_FILE} does not describe the input yet. Run ${mention("init")} there, and paste the statement. ${otherwise}`,
    );
  const names = Object.keys(problems).join(", ");
  return new UserError(
    `there is no ${FORMAT_FILE} here. ${draft}. ${otherwise}. Or name a problem (${names}) or a .format file before ${program}`,
  );
}

/** `run` takes no problem. */
export function requireProgramFirst(first: string, second?: string): void {
  if (second === undefined || !isSource(second)) return;
  if (isProblem(first)) throw meant("run takes a program, and then an input", "run", second);
  if (!isSource(first)) throw meant("the program comes first", "run", second, first);
}
