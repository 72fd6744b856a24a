/** Runs a program warm, with its toolchain saying how far each run got. */

import type { InstrumentedRuns } from "./instrumented-runs.js";
import type { Launch } from "./languages/language.js";
import { ServerPool } from "./run/server-pool.js";

/** Far more than a quick program needs, so that a busy machine does not change what is heard. */
const SECONDS = 5;

export interface Reach {
  /** How often each branch was taken, by a number that stands for its place. */
  readonly branches: ReadonlyMap<string, number>;
  /** For each comparison of integers, the least difference between its two sides. */
  readonly gaps: ReadonlyMap<string, bigint>;
}

export class Feedback {
  private readonly servers: ServerPool;

  constructor(
    private readonly instrumented: InstrumentedRuns,
    flags: readonly string[],
  ) {
    const { shells, program } = instrumented;
    const prepare = async (): Promise<Launch | undefined> => (await program.rebuilt?.(flags))?.warm?.();
    this.servers = new ServerPool(shells, prepare, Number.POSITIVE_INFINITY);
  }

  /** That takes a build. */
  isReady(): Promise<boolean> {
    return this.servers.isReady();
  }

  async reachOn(input: string): Promise<Reach | undefined> {
    const run = await this.servers.run(this.instrumented.requestFor(input, SECONDS));
    if (!run) this.servers.isAbandoned = true;
    const [, line] = /^gridbench feedback(.*)$/m.exec(run?.stderr ?? "") ?? [];
    if (line === undefined) return undefined;
    const [branches, gaps] = [new Map<string, number>(), new Map<string, bigint>()];
    for (const [, site, sign, number] of line.matchAll(/ (\d+)([:=])(-?\d+)/g))
      if (sign === ":") branches.set(site, Number(number));
      else gaps.set(site, BigInt(number));
    return { branches, gaps };
  }
}
