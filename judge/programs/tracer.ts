/** Runs a program in a fork server, with its toolchain recording which lines run. */

import type { InstrumentedRuns } from "./instrumented-runs.js";
import type { Launch } from "./languages/language.js";
import { ServerPool } from "./run/server-pool.js";
import { emptyFolder } from "./run/work-folder.js";
import type { LineTracer } from "./solution.js";

const GCOV_SECONDS = 10;

/** There is none where the toolchain cannot trace. */
export function tracerOf(instrumented: InstrumentedRuns): LineTracer | undefined {
  const { shells, program, source } = instrumented;
  const tracing = program.source && program.language?.tracing?.(program.source);
  if (!tracing) return undefined;
  let [record, built] = ["", ""];
  const prepare = async (): Promise<Launch | undefined> => {
    let traced = tracing.flags ? undefined : program;
    for (const flags of tracing.flags ?? []) traced ??= await program.rebuilt?.(flags);
    const launch = await traced?.forkServer?.();
    if (!launch || !traced?.source) return undefined;
    [record, built] = [shells.newFolder(), traced.source.folder];
    return { ...launch, env: { ...launch.env, ...tracing.env(record) } };
  };
  // One server, since runs that add to the record at once could spoil it.
  const servers = new ServerPool(shells, prepare, Number.POSITIVE_INFINITY);
  return {
    source,
    isReady: () => servers.isReady(),
    run: async (stdin, seconds) => (await servers.run(instrumented.requestFor(stdin, seconds)))?.stdout,
    async take() {
      if (!built) return undefined;
      const lines = await tracing.read(record, built, (command) =>
        shells.run({ command, seconds: GCOV_SECONDS }),
      );
      emptyFolder(record);
      return lines;
    },
  };
}
