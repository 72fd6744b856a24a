/** Mutants of a module, or of a solver in a problem module. They run in the sandbox, so inputs and answers cross as values. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readInput } from "../../format/io/read.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { LIBRARY } from "../../judge/problem/plain-copy.js";
import type { Problem } from "../../judge/problem/problem.js";
import { mutantServer } from "../../judge/programs/languages/mutating/javascript.js";
import type { Mutant } from "../../judge/programs/mutations/mutant.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import { type Solution, timedOut } from "../../judge/programs/solution.js";
import type { Script } from "../../judge/solutions.js";
import type { MutantRuns } from "./mutant-runs.js";
import { recompiledRuns } from "./recompiled-runs.js";

const MEGABYTES = 2048;

export function moduleRuns(
  shells: ShellPool,
  { format, adapt, print }: Problem,
  { path, text, solver }: Script,
  mutants: readonly Mutant[],
): MutantRuns {
  const source = join(shells.newFolder(), "source");
  writeFileSync(source, text);
  const served = recompiledRuns(
    { shells, requestFor: (stdin, seconds) => ({ stdin, seconds, megabytes: MEGABYTES }) },
    async () => mutantServer({ source, path, solver, library: LIBRARY }),
    mutants,
  );
  const printed = (answer: Buffer): Buffer | undefined =>
    unlessThrown(Error, () => Buffer.from(print(deserialize(Buffer.from(answer.toString(), "base64")))));
  const run: MutantRuns["run"] = async (batch, input, seconds) => {
    const values = unlessThrown(Error, () => serialize(adapt(readInput(format, input))).toString("base64"));
    // A function or a class in the input cannot cross.
    if (!values) return batch.map(() => ({}));
    const runs = await served.run(batch, values, seconds);
    return runs.map(({ output, seconds }) => ({ output: output && printed(output), seconds }));
  };
  return { ...served, run };
}

/** How one of those mutants runs as a solution, which by default has so many seconds. */
export function runAlone(runs: MutantRuns, mutant: Mutant, usualSeconds: number): Solution["run"] {
  return async ({ text }, { seconds: allowed = usualSeconds } = {}) => {
    const [{ output, seconds }] = await runs.run([mutant], text, allowed);
    if (seconds === undefined) return timedOut(allowed);
    return output ? { state: "answered", output, seconds } : { state: "runtime-error", detail: "it threw" };
  };
}
