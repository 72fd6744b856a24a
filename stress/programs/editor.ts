/** Runs a program warm, with one of its lines replaced. The user's file is never touched. */

import type { Hints } from "../../generators/edits/mutations/mutation.js";
import { LINE_END } from "../../problems/text.js";
import { type LineEdit, type LineEditor, type Outcome, timedOut } from "../judge/runner.js";
import type { Program } from "./build/program.js";
import type { Editing } from "./languages/language.js";
import type { NamedFiles } from "./named-files.js";
import { describeExit, hasSucceeded } from "./run/exit-description.js";
import type { ShellPool } from "./run/shell-pool.js";
import type { WarmServer } from "./run/warm-server.js";

export class Editor implements LineEditor {
  private readonly idle: WarmServer[] = [];
  private readonly source: readonly string[];

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
    private readonly editing: Editing,
    private readonly megabytes: number,
    private readonly files: NamedFiles,
  ) {
    this.source = program.source?.text.split(LINE_END) ?? [];
  }

  editsOf(lines: readonly number[], constants: Hints): LineEdit[] {
    const edits = lines.flatMap((line) =>
      this.editing
        .editsOf(this.source, line, constants)
        .flatMap((texts, rank) => texts.map((text) => ({ line, text, rank }))),
    );
    const seen = new Set(lines.map((line) => `${line} ${this.source[line - 1]}`));
    return edits
      .sort((a, b) => a.rank - b.rank)
      .filter(({ line, text }) => seen.size < seen.add(`${line} ${text}`).size);
  }

  async run({ line, text }: LineEdit, stdin: string, seconds: number): Promise<Outcome> {
    const launch = await this.program.warm?.();
    if (!launch) return timedOut(seconds);
    const server =
      this.idle.pop() ?? this.shells.startServer({ ...launch, env: { ...launch.env, ...this.editing.env } });
    // The copy stops itself when its time is up, which spares the server.
    const run = await server.run({
      args: [JSON.stringify({ line, text, seconds })],
      stdin,
      inputFiles: this.files.inputs,
      seconds: 1 + 4 * seconds,
      megabytes: this.megabytes,
    });
    this.shells.throwIfEnded();
    if (!run) return timedOut(seconds);
    this.idle.push(server);
    return hasSucceeded(run)
      ? { state: "answered", output: run.stdout, seconds: run.seconds }
      : { state: "runtime-error", detail: describeExit(run), seconds: run.seconds };
  }
}
