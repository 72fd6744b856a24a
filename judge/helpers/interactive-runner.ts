/** Runs a program against an interactor, which gets the hidden input, and gives the verdict. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quoted } from "../../foundation/errors.js";
import type { Case } from "../../generators/case.js";
import { HELPER_MEGABYTES } from "../programs/build/build.js";
import { reopensStreams } from "../programs/build/program.js";
import { outcomeOf } from "../programs/outcome.js";
import type { ProgramRunner } from "../programs/program-runner.js";
import { Dialogue, type Side } from "../programs/run/dialogue.js";
import { endingOf } from "../programs/run/ending.js";
import type { Execution } from "../programs/run/execution.js";
import type { Need, ShellPool } from "../programs/run/shell-pool.js";
import { sizeOf } from "../programs/run/watchdog.js";
import type { Outcome, RunOptions, Solution } from "../programs/solution.js";
import { conventionOf, HEARD, type Helper } from "./convention.js";
import { broken, HELPER_SECONDS, hasAccepted, hasSkipped, isRejection } from "./helper-runs.js";
import { BrokenHelper } from "./reference.js";

/** What interactors print when their input ends, which is no answer that they had held back. */
const GIVES_UP = /^-1$/;

export class InteractiveRunner implements Solution {
  readonly kind = "program";
  readonly id: string;
  readonly name: string;

  constructor(
    private readonly shells: ShellPool,
    readonly target: ProgramRunner,
    private readonly interactor: Helper,
    /** False where it only writes down what it hears, for a checker or a comparison. */
    private readonly judges: boolean,
  ) {
    [this.id, this.name] = [target.id, target.name];
  }

  get usage(): Solution["usage"] {
    return this.target.usage;
  }

  run(input: Case, options: RunOptions = {}): Promise<Outcome> {
    const { shells, target, interactor, judges } = this;
    const usual = (): Promise<Outcome> => this.runHere(input, options);
    const other = (runner: ProgramRunner): Promise<Outcome> =>
      new InteractiveRunner(shells, runner, interactor, judges).run(input, { seconds: options.seconds });
    return target.otherRuntimeFor(options)?.outcome(usual, other, true) ?? usual();
  }

  private async runHere(input: Case, options: RunOptions): Promise<Outcome> {
    const outcome = await this.converse(input, options, "worker");
    // Another load on the machine must not be what fails it.
    return options.rerunsAlone && outcome.state === "time-limit"
      ? this.converse(input, options, "machine")
      : outcome;
  }

  private converse(input: Case, options: RunOptions, need: Need): Promise<Outcome> {
    const { shells, target, interactor } = this;
    return shells.withShell(async (shell) => {
      const convention = conventionOf(interactor);
      const command = [...interactor.command, ...convention.interacting(shell.folder, input)];
      const limits = { seconds: HELPER_SECONDS, megabytes: HELPER_MEGABYTES };
      const job = { command, env: interactor.env, ...limits, reopensStreams: reopensStreams(interactor) };
      const dialogue = new Dialogue({
        program: shells.startPiped(target.jobFor(options), shell, "program"),
        interactor: shells.startPiped(job, shell, "interactor"),
      });
      const ended = await dialogue.finish();
      shells.throwIfEnded();
      const stderr = ended.interactor.stderr + convention.messageIn(shell.folder);
      const runs = { ...ended, interactor: { ...ended.interactor, stderr } };
      const written = join(shell.folder, HEARD);
      const output = sizeOf(written) > 0 ? readFileSync(written) : Buffer.alloc(0);
      return { ...this.outcomeOf(input, options, dialogue, runs, output), dialogue: dialogue.text };
    }, need);
  }

  private outcomeOf(
    input: Case,
    options: RunOptions,
    dialogue: Dialogue,
    runs: Record<Side, Execution>,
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
        isDeadlock: true,
        cause: deadlock.side === "program" ? { kind: "missing-flush", held: deadlock.text ?? "" } : undefined,
      };

    target.noteTime(runs.program);
    const run: Execution = hasFlooded ? { ...runs.program, stopped: "output" } : runs.program;
    const own = outcomeOf(target, run, options);
    const isAccepted = hasAccepted(interactor, runs.interactor);
    // Once the interactor has turned it down, the program may well crash or hang on the end of its input.
    if (own.state !== "answered" && (isAccepted || firstToEnd === "program")) return own;
    if (own.state === "answered" && isAccepted) return { ...own, output, isAccepted: this.judges };
    const ending = endingOf(interactor, runs.interactor);
    if (!hasSkipped(runs.interactor) && !isRejection(interactor, runs.interactor))
      throw broken("interactor", interactor, runs.interactor, input);
    const detail = ending.tail.split("\n").at(-1) || `the interactor rejected it, with ${ending.description}`;
    const { stderr, wholeStderr } = own;
    return { state: "wrong-answer", detail, isSkipped: hasSkipped(runs.interactor), stderr, wholeStderr };
  }
}
