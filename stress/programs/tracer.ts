/** Runs a program warm, with its toolchain recording which lines run. */

import { LINE_END } from "../../foundation/text.js";
import type { Lines, LineTracer } from "../judge/runner.js";
import type { Program } from "./build/program.js";
import type { Tracing } from "./languages/language.js";
import type { NamedFiles } from "./named-files.js";
import type { ShellPool } from "./run/shell-pool.js";
import type { Launch, WarmServer } from "./run/warm-server.js";
import { emptyFolder } from "./run/work-folder.js";

const GCOV_SECONDS = 10;

export class Tracer implements LineTracer {
  readonly source: readonly string[];
  private prepared?: Promise<{ launch: Launch; built: string } | undefined>;
  private server?: WarmServer;
  private folder = "";

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
    private readonly tracing: Tracing,
    private readonly megabytes: number,
    private readonly files: NamedFiles,
  ) {
    this.source = program.source?.text.split(LINE_END) ?? [];
  }

  async isReady(): Promise<boolean> {
    this.prepared ??= this.prepare();
    return (await this.prepared) !== undefined;
  }

  async run(text: string, seconds: number): Promise<Buffer | undefined> {
    const prepared = (await this.isReady()) && (await this.prepared);
    if (!prepared) return undefined;
    if (!this.server || this.server.isLost) this.server = this.shells.startServer(prepared.launch);
    const run = await this.server.run({
      stdin: text,
      inputFiles: this.files.inputs,
      seconds,
      megabytes: this.megabytes,
    });
    this.shells.throwIfEnded();
    return run?.stdout;
  }

  async take(): Promise<Lines | undefined> {
    const prepared = await this.prepared;
    if (!prepared) return undefined;
    const lines = await this.tracing.read(this.folder, prepared.built, async (command) => {
      const { status, stdout } = await this.shells.run({ command, seconds: GCOV_SECONDS });
      return status === 0 ? stdout.toString() : "";
    });
    emptyFolder(this.folder);
    return lines;
  }

  private async prepare(): Promise<{ launch: Launch; built: string } | undefined> {
    const { program, tracing } = this;
    let traced = tracing.flags ? undefined : program;
    for (const flags of tracing.flags ?? []) traced ??= await program.rebuilt?.(flags);
    const launch = await traced?.warm?.();
    if (!launch || !traced?.source) return undefined;
    this.folder = this.shells.newFolder();
    return {
      launch: { ...launch, env: { ...launch.env, ...tracing.env(this.folder) } },
      built: traced.source.folder,
    };
  }
}
