/** Runs a program warm, with one of its lines replaced. The user's file is never touched. */

import { constants as system } from "node:os";
import type { Hints } from "../generators/edits/mutations/mutation.js";
import type { InstrumentedRuns } from "./instrumented-runs.js";
import type { Editing } from "./languages/language.js";
import type { Execution } from "./run/execution.js";
import { ServerPool } from "./run/server-pool.js";
import type { EditedRun, LineEdit, LineEditor } from "./runner.js";

/** A longer one is a table of values, with more edits than could ever be tried. */
const LONGEST_LINE = 300;
/** The timer by which an edit that overruns ends its process. */
const TIMED_OUT = 128 + system.signals.SIGPROF;

export class Editor implements LineEditor {
  private readonly servers: ServerPool;

  constructor(
    private readonly instrumented: InstrumentedRuns,
    private readonly editing: Editing,
  ) {
    this.servers = new ServerPool(instrumented.shells, async () => {
      const launch = await instrumented.program.warm?.();
      return launch && { ...launch, env: { ...launch.env, ...editing.env } };
    });
  }

  editsOf(lines: readonly number[], constants: Hints): LineEdit[] {
    const { source } = this.instrumented;
    const edits = lines
      .filter((line) => source[line - 1].length <= LONGEST_LINE)
      .flatMap((line) =>
        this.editing
          .editsOf(source, line, constants)
          .flatMap((texts, rank) => texts.map((text) => ({ line, text, rank }))),
      );
    const changes = edits
      .filter(({ line, text }) => text !== source[line - 1])
      .sort((a, b) => a.rank - b.rank);
    return [...new Map(changes.map(({ line, text }) => [`${line} ${text}`, { line, text }])).values()];
  }

  async run(edits: readonly LineEdit[], stdin: string, seconds: number): Promise<EditedRun[]> {
    const runs: EditedRun[] = [];
    // An edit that overruns ends its process, and the next process goes on after it.
    while (runs.length < edits.length) {
      const rest = edits.slice(runs.length);
      const whole = await this.servers.run({
        args: [JSON.stringify({ edits: rest, seconds })],
        ...this.instrumented.requestFor(stdin, 1 + (4 + rest.length) * seconds),
      });
      runs.push(...(whole?.stderr ? runsWithin(whole) : rest.map(() => ({}))));
    }
    return runs;
  }
}

/** Standard error has a line for each edit that began: where its output starts and, if it ended, its status and time. */
function runsWithin(whole: Execution): EditedRun[] {
  const { stdout, stderr } = whole;
  const records = stderr
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  // An edit that ends its process, as `os._exit` does, has that process's ending.
  const lastSeconds = whole.status === TIMED_OUT ? undefined : whole.seconds;
  return records.map(([start, status = whole.status, seconds = lastSeconds], at) => ({
    output: status === 0 ? stdout.subarray(start, records[at + 1]?.[0]) : undefined,
    seconds,
  }));
}
