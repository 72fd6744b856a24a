/** Runs a program in a fork server, with its toolchain recording which lines run. */

import type { InstrumentedRuns } from "./instrumented-runs.js";
import type { Launch, Tracing } from "./languages/language.js";
import { ServerPool } from "./run/server-pool.js";
import { emptyFolder } from "./run/work-folder.js";
import type { LineTracer, TracedLines } from "./solution.js";

const GCOV_SECONDS = 10;

export class Tracer implements LineTracer {
  readonly source: readonly string[];
  private readonly servers: ServerPool;
  private built = "";
  private folder = "";

  constructor(
    private readonly instrumented: InstrumentedRuns,
    private readonly tracing: Tracing,
  ) {
    this.source = instrumented.source;
    // One server, since runs that add to the record at once could spoil it.
    this.servers = new ServerPool(instrumented.shells, () => this.prepare(), Number.POSITIVE_INFINITY);
  }

  isReady(): Promise<boolean> {
    return this.servers.isReady();
  }

  async run(stdin: string, seconds: number): Promise<Buffer | undefined> {
    return (await this.servers.run(this.instrumented.requestFor(stdin, seconds)))?.stdout;
  }

  async take(): Promise<TracedLines | undefined> {
    if (!this.built) return undefined;
    const lines = await this.tracing.read(this.folder, this.built, async (command) => {
      const { status, stdout } = await this.instrumented.shells.run({ command, seconds: GCOV_SECONDS });
      return status === 0 ? stdout.toString() : "";
    });
    emptyFolder(this.folder);
    return lines;
  }

  private async prepare(): Promise<Launch | undefined> {
    const { tracing } = this;
    const { shells, program } = this.instrumented;
    let traced = tracing.flags ? undefined : program;
    for (const flags of tracing.flags ?? []) traced ??= await program.rebuilt?.(flags);
    const launch = await traced?.forkServer?.();
    if (!launch || !traced?.source) return undefined;
    this.folder = shells.newFolder();
    this.built = traced.source.folder;
    return { ...launch, env: { ...launch.env, ...tracing.env(this.folder) } };
  }
}
