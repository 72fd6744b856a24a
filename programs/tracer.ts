/** Runs a program warm, with its toolchain recording which lines run. */

import { LINE_END } from "../foundation/text.js";
import type { Program } from "./build/program.js";
import type { Launch, Tracing } from "./languages/language.js";
import type { NamedFiles } from "./named-files.js";
import { ServerPool } from "./run/server-pool.js";
import type { ShellPool } from "./run/shell-pool.js";
import { emptyFolder } from "./run/work-folder.js";
import type { LineTracer, TracedLines } from "./runner.js";

const GCOV_SECONDS = 10;

export class Tracer implements LineTracer {
  readonly source: readonly string[];
  private readonly servers: ServerPool;
  private built = "";
  private folder = "";

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
    private readonly tracing: Tracing,
    private readonly megabytes: number,
    private readonly files: NamedFiles,
  ) {
    this.source = program.source?.text.split(LINE_END) ?? [];
    // One server, since runs that add to the record at once could spoil it.
    this.servers = new ServerPool(shells, () => this.prepare(), Number.POSITIVE_INFINITY);
  }

  isReady(): Promise<boolean> {
    return this.servers.isReady();
  }

  async run(stdin: string, seconds: number): Promise<Buffer | undefined> {
    const { files, megabytes } = this;
    return (await this.servers.run({ stdin, inputFiles: files.inputs, seconds, megabytes }))?.stdout;
  }

  async take(): Promise<TracedLines | undefined> {
    if (!this.built) return undefined;
    const lines = await this.tracing.read(this.folder, this.built, async (command) => {
      const { status, stdout } = await this.shells.run({ command, seconds: GCOV_SECONDS });
      return status === 0 ? stdout.toString() : "";
    });
    emptyFolder(this.folder);
    return lines;
  }

  private async prepare(): Promise<Launch | undefined> {
    const { program, tracing } = this;
    let traced = tracing.flags ? undefined : program;
    for (const flags of tracing.flags ?? []) traced ??= await program.rebuilt?.(flags);
    const launch = await traced?.warm?.();
    if (!launch || !traced?.source) return undefined;
    this.folder = this.shells.newFolder();
    this.built = traced.source.folder;
    return { ...launch, env: { ...launch.env, ...tracing.env(this.folder) } };
  }
}
