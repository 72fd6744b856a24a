/** Runs a program against a testlib interactor, which gets the hidden input and a file to write, and gives the verdict. */

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quoted } from "../../../foundation/errors.js";
import type { Case } from "../../case.js";
import { BrokenHelper } from "../../judge/reference.js";
import { type Cause, DECLINED, type Outcome, type Runner, type RunOptions } from "../../judge/runner.js";
import { HELPER_MEGABYTES } from "../build/build.js";
import type { Program } from "../build/program.js";
import type { ProgramRunner } from "../program-runner.js";
import { describeExit, hasSucceeded, tailOf } from "../run/exit-description.js";
import type { Run } from "../run/shell.js";
import type { Need, ShellPool } from "../run/shell-pool.js";
import { sizeOf } from "../run/watchdog.js";
import { broken, HELPER_SECONDS, isRejection } from "../testlib.js";
import { Dialogue, type Side } from "./dialogue.js";

/** What interactors print when their input ends, which is no answer that they had held back. */
const GIVES_UP = /^-1$/;

export class InteractiveRunner implements Runner {
  readonly name: string;

  constructor(
    private readonly shells: ShellPool,
    private readonly target: ProgramRunner,
    private readonly interactor: Program,
  ) {
    this.name = target.name;
  }

  async run(input: Case, options: RunOptions = {}): Promise<Outcome> {
    const outcome = await this.converse(input, options, "lane");
    // Another load on the machine must not be what convicts it.
    return options.confirm && outcome.state === "time-limit"
      ? this.converse(input, options, "machine")
      : outcome;
  }

  private converse(input: Case, options: RunOptions, need: Need): Promise<Outcome> {
    const { shells, target, interactor } = this;
    return shells.withShell(async (shell) => {
      const [hidden, written] = ["input", "output"].map((name) => join(shell.folder, name));
      for (const file of [hidden, written]) rmSync(file, { force: true });
      writeFileSync(hidden, input.text);
      const command = [...interactor.command, hidden, written];
      const dialogue = new Dialogue({
        program: shells.startPiped(target.jobFor(options), shell, "program"),
        interactor: shells.startPiped(
          { command, env: interactor.env, seconds: HELPER_SECONDS, megabytes: HELPER_MEGABYTES },
          shell,
          "interactor",
        ),
      });
      const runs = await dialogue.finish();
      shells.throwIfEnded();
      const output = sizeOf(written) > 0 ? readFileSync(written) : Buffer.alloc(0);
      return { ...this.outcomeOf(input, options, dialogue, runs, output), dialogue: dialogue.text };
    }, need);
  }

  private outcomeOf(
    input: Case,
    options: RunOptions,
    dialogue: Dialogue,
    runs: Record<Side, Run>,
    output: Buffer,
  ): Outcome {
    const { target, interactor } = this;
    const { deadlock, firstToEnd, hasFlooded } = dialogue;
    if (deadlock?.side === "interactor" && !GIVES_UP.test(deadlock.text ?? ""))
      throw new BrokenHelper(
        `the interactor ${interactor.name} does not flush its output: it held back ${quoted(deadlock.text ?? "")}`,
        "",
        input.text,
      );
    if (deadlock)
      return {
        state: "time-limit",
        detail: "it and the interactor each wait for the other",
        cause: deadlock.side === "program" ? missingFlush(deadlock.text ?? "") : undefined,
      };

    target.noteTime(runs.program);
    const own = target.outcomeOf(hasFlooded ? { ...runs.program, stopped: "output" } : runs.program, options);
    const isAccepted = hasSucceeded(runs.interactor);
    // Once the interactor has turned it down, the program may well crash or hang on the end of its input.
    if (own.state !== "answered" && (isAccepted || firstToEnd === "program")) return own;
    if (own.state === "answered" && isAccepted) return { ...own, output, isAccepted };
    if (runs.interactor.status === DECLINED) return { state: "wrong-answer", detail: "", status: DECLINED };
    if (!isRejection(runs.interactor)) throw broken("interactor", interactor, runs.interactor, input);
    const said = tailOf(runs.interactor.stderr, interactor.name).split("\n").at(-1);
    return {
      state: "wrong-answer",
      detail: said || `the interactor turned it down, with ${describeExit(runs.interactor)}`,
      stderr: own.stderr,
    };
  }
}

function missingFlush(held: string): Cause {
  return {
    id: "missing-flush",
    evidence: `both sides waited, and it wrote ${quoted(held)} only once its input was closed`,
    mend: "flush after each line: endl, fflush(stdout), flush=True or out.flush(). If it does, it reads where it should write",
  };
}
