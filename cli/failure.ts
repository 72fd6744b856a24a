import { tmpdir } from "node:os";
import { CommanderError } from "commander";
import { UserError } from "../foundation/errors.js";
import { explainFileError } from "../foundation/files.js";
import { saveInput } from "../judge/folder/saved-tests.js";
import { BrokenHelper } from "../judge/helpers/reference.js";
import { COULD_NOT_RUN, INTERRUPTED, Interrupted } from "./exit.js";
import { packageAround } from "./front-ends.js";
import { warn } from "./render/terminal.js";
import { excerpt } from "./render/text.js";
import { withoutTraceback } from "./render/traceback.js";

const INPUT_LINES = 20;

/** Says why a command could not be run, and returns its exit status. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  if (error instanceof Interrupted) return INTERRUPTED;
  const { syscall, path = "", stack } = error as NodeJS.ErrnoException;
  if (error instanceof BrokenHelper) warn(withoutTraceback(error.message));
  else if (error instanceof UserError) warn(error.message);
  else if (syscall) warn(`cannot ${syscall} ${path || `in ${tmpdir()}`}: ${explainFileError(error)}`);
  else
    warn(
      `this is a bug in gridbench. Please report it, with the command that you ran and these lines:\n${stack ?? error}`,
    );
  if (error instanceof BrokenHelper && error.input !== undefined) showInput(error.input);
  return COULD_NOT_RUN;
}

function showInput(input: string): void {
  const shown = excerpt(input, INPUT_LINES, 78).join("\n");
  warn(`the input was:\n${shown}`);
  if (shown === input.trimEnd()) return;
  const saved = saveInput(
    { folder: "results/helper-failures", name: "input", root: packageAround(".") },
    { input },
  );
  warn(saved.state === "saved" ? `all of it is in ${saved.path}` : `it could not be saved: ${saved.reason}`);
}
