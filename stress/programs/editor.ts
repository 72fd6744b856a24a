/** Runs a program warm, with one of its lines replaced. The user's file is never touched. */

import type { Hints } from "../../generators/edits/mutations/mutation.js";
import { LINE_END } from "../../problems/text.js";
import type { EditedRun, LineEdit, LineEditor } from "../judge/runner.js";
import type { Program } from "./build/program.js";
import type { Editing } from "./languages/language.js";
import type { NamedFiles } from "./named-files.js";
import type { Run } from "./run/shell.js";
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

  async run(edits: readonly LineEdit[], stdin: string, seconds: number): Promise<EditedRun[]> {
    const runs: EditedRun[] = [];
    // An edit that overruns ends its process, and the next process goes on after it.
    while (runs.length < edits.length) {
      const rest = edits.slice(runs.length);
      const whole = await this.runInOneProcess(rest, stdin, seconds);
      runs.push(...(whole ? runsWithin(whole) : rest.map(() => ({}))));
    }
    return runs;
  }

  private async runInOneProcess(edits: LineEdit[], stdin: string, seconds: number): Promise<Run | undefined> {
    const launch = await this.program.warm?.();
    if (!launch) return undefined;
    const server =
      this.idle.pop() ?? this.shells.startServer({ ...launch, env: { ...launch.env, ...this.editing.env } });
    const run = await server.run({
      args: [JSON.stringify({ edits, seconds })],
      stdin,
      inputFiles: this.files.inputs,
      seconds: 1 + (4 + edits.length) * seconds,
      megabytes: this.megabytes,
    });
    this.shells.throwIfEnded();
    if (run) this.idle.push(server);
    return run;
  }
}

/** Standard error has a line for each edit that began: where its output starts and, if it ended, its status and time. */
function runsWithin({ stdout, stderr }: Run): EditedRun[] {
  const records = stderr
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  return records.map(([start, status, seconds], at) => ({
    output: status === 0 ? stdout.subarray(start, records[at + 1]?.[0]) : undefined,
    seconds,
  }));
}
