import { createRequire } from "node:module";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import type { Run } from "../runs/run.js";

const require = createRequire(import.meta.url);

/** Nothing here names the host or the user, so a saved run is safe to share. */
export function describeMachine(compiler: string | null): Pick<Run, "machine" | "versions"> {
  return {
    machine: {
      cpu: cpus()[0]?.model.trim() ?? "unknown",
      cores: availableParallelism(),
      system: `${process.platform} ${process.arch}`,
      node: process.versions.node,
      compiler,
    },
    versions: {
      gridbench: require("gridbench/package.json").version,
      tinybench: require(join(require.resolve("tinybench"), "../../package.json")).version,
      v8: process.versions.v8,
    },
  };
}
