/** The JavaScript runtimes that take the samples, and the machine that they run on. */

import { createRequire } from "node:module";
import { availableParallelism, cpus } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { split } from "shlex";
import { UserError } from "../../foundation/errors.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { QUICK_NODE } from "../../judge/programs/languages/mutating/javascript.js";
import type { Execution } from "../../judge/programs/run/execution.js";
import type { ShellPool } from "../../judge/programs/run/shell-pool.js";
import type { Run } from "../runs/run.js";
import { RUNTIME_NAME } from "./runtime-name.js";
import type { TimedJob } from "./timed-process.js";

const TIMED_PROCESS = fileURLToPath(new URL("./timed-process.js", import.meta.url));
const START_SECONDS = 20;

export interface JsRuntime {
  readonly command: readonly string[];
  /** What it says that it is. */
  readonly identity: string;
  /** What its rows are called. Absent for gridbench's own, where no other was asked for. */
  readonly name?: string;
}

export const OWN_RUNTIME: JsRuntime = { command: [process.execPath], identity: RUNTIME_NAME };

/** Started by the shell, because on Linux a child of ours would inherit our peak memory as its own. */
export function runJob(
  shells: ShellPool,
  { command }: Pick<JsRuntime, "command">,
  job: TimedJob,
  seconds: number,
): Promise<Execution> {
  return shells.run({ command: [...command, TIMED_PROCESS, JSON.stringify(job)], seconds, env: QUICK_NODE });
}

/** A process reports on its last line, after anything that a user's solver has printed. */
export function reportOf<Report>({ stdout }: Execution): Report {
  return JSON.parse(stdout.subarray(stdout.lastIndexOf("\n", -2) + 1).toString());
}

/** A row is named for its command, which an upgrade leaves as it is. Two commands of one name go by their versions. */
export async function findRuntimes(shells: ShellPool, commands: readonly string[]): Promise<JsRuntime[]> {
  const found = await Promise.all(commands.map((command) => identified(shells, command)));
  const nameOf = ({ command: [file, ...flags] }: JsRuntime, own = basename(file)): string =>
    [own, ...flags].join(" ");
  const named = found.map((runtime) => {
    const isShared = found.some((other) => other !== runtime && nameOf(other) === nameOf(runtime));
    return { ...runtime, name: nameOf(runtime, isShared ? runtime.identity : undefined) };
  });
  if (new Set(named.map(({ name }) => name)).size < named.length)
    throw new UserError("--runtime names one runtime twice. Give each only once");
  return named;
}

async function identified(shells: ShellPool, text: string): Promise<JsRuntime> {
  const [file = "", ...flags] = unlessThrown(Error, () => split(text)) ?? [];
  const command = [file.includes("/") ? resolve(file) : file, ...flags];
  const run = await runJob(shells, { command }, { task: "identify" }, START_SECONDS);
  const identity = run.status === 0 && unlessThrown(SyntaxError, () => reportOf<unknown>(run));
  if (typeof identity === "string") return { command, identity };
  throw new UserError(
    `the runtime \`${text}\` could not run a script. Give a command such as node, bun or "deno run -A"\n${run.stderr}`.trim(),
  );
}

/** Nothing here names the host or the user, so a saved run is safe to share. */
export function describeMachine(
  compiler: string | null,
  runtimes: readonly JsRuntime[],
): Pick<Run, "machine" | "versions"> {
  const require = createRequire(import.meta.url);
  const isNode = RUNTIME_NAME.startsWith("Node");
  const described = ({ name, identity }: JsRuntime): string =>
    !name || name.startsWith(identity) ? identity : `${name} is ${identity}`;
  return {
    machine: {
      cpu: cpus()[0]?.model.trim() ?? "unknown",
      cores: availableParallelism(),
      system: `${process.platform} ${process.arch}`,
      runtime: runtimes.map(described).join(", "),
      node: isNode ? process.versions.node : null,
      compiler,
    },
    versions: {
      gridbench: require("gridbench/package.json").version,
      tinybench: require(join(require.resolve("tinybench"), "../../package.json")).version,
      ...(isNode && { v8: process.versions.v8 }),
    },
  };
}
