/** Samples of JavaScript, from V8's own profiler. */

import { readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { SourceMap } from "node:module";
import { basename, join } from "node:path";
import { type LineSampling, supportFile } from "../language.js";

/** `lineOf` gives the user's line for a script's, or 0. A call into the runtime is the work of no line that V8 knows. */
export function ticksIn(
  { nodes }: Profiler.Profile,
  lineOf: (url: string, line: number) => number,
): number[] {
  return nodes.flatMap(({ callFrame: { url, functionName }, positionTicks, hitCount = 0 }) => {
    if (functionName === "(idle)") return [];
    const ticks = (url && positionTicks) || [{ line: 0, ticks: hitCount }];
    return ticks.flatMap(({ line, ticks }) => Array(ticks).fill(line && lineOf(url, line)));
  });
}

export const V8_SAMPLING: LineSampling = {
  // Optimised code calls the library with no frame of its own, and the time would go to some line further out.
  command: (usual) =>
    usual.toSpliced(1, 0, "--no-opt", "--no-maglev", "--require", supportFile("line_sampler.cjs")),
  async read(record, { source, folder }) {
    const bundle = readFileSync(join(folder, "program.js"), "utf8");
    const [, encoded] = bundle.split("sourceMappingURL=data:application/json;base64,");
    const map = new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString()));
    return ticksIn(JSON.parse(record), (url, line) => {
      const entry = map.findEntry(line - 1, Number.MAX_SAFE_INTEGER);
      if (!url.endsWith("/program.js") || !("originalSource" in entry)) return 0;
      return basename(entry.originalSource) === basename(source) ? entry.originalLine + 1 : 0;
    });
  },
};
