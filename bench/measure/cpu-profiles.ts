/** Where each solver spends its time, on the workload that is slowest for it. */

import { readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { originOf } from "../../judge/problem/plain-copy.js";
import { highestBy } from "../groups.js";
import { isTimed, medianOf, type Workload } from "../runs/run.js";
import { profiledCall } from "./profile-calls.js";
import type { SampledRow } from "./workload-sampler.js";

/** Warming up takes a function back to the interpreter once for each branch that it first takes late, so those count for less. */
const OFTEN = { inAll: 30, otherwise: 5 };
const BAILOUT = /^\[bailout \(kind: [^,]*, reason: (.*?)\): begin\. deoptimizing \S+ <JSFunction ([^ <]*)/gm;

export interface HotFunction {
  readonly name: string;
  /** Absent for what is built into the runtime. */
  readonly place?: { readonly path: string; readonly line: number };
  /** Of the solver's time, not counting the functions that it calls. */
  readonly share: number;
}

export interface CpuProfile {
  readonly solver: string;
  readonly workload: Pick<Workload, "problem" | "shape" | "description">;
  /** The hottest first. */
  readonly functions: HotFunction[];
  readonly garbageShare: number;
  readonly deoptimised: { readonly name: string; readonly count: number; readonly reason: string }[];
  /** What DevTools opens as a `.cpuprofile`. */
  readonly cpuprofile: Profiler.Profile;
}

/** The rows are those of one subject. Gives a sentence for a solver that should have a profile, and has none. */
export async function cpuProfileOf(rows: SampledRow[]): Promise<CpuProfile | string | undefined> {
  const timed = rows.filter(isTimed);
  if (timed.length === 0 || ["reader", "native"].includes(timed[0].subject.kind)) return undefined;
  const { subject, sampler } = highestBy(timed, (row) => medianOf(row, "warmMs"));
  const { plan, input, entrants, budgetSeconds } = sampler;
  const file = join(entrants.jury.shells.newFolder(), "profile");
  const run = await subject.profile?.(input, file, budgetSeconds);
  if (!run)
    return `${subject.name} has no CPU profile: only a solver or a module that runs under Node can be profiled.`;
  if (run.status !== 0) return `${subject.name} has no CPU profile: it did not finish under the profiler.`;
  const workload = { problem: plan.problem.name, shape: plan.shape, description: input.description };
  const cpuprofile = withOwnPlaces(JSON.parse(readFileSync(file, "utf8")));
  const shares = sharesIn(cpuprofile);
  const deoptimised = deoptimisedIn(run.stdout.toString(), shares.functions);
  return { solver: subject.name, workload, ...shares, deoptimised, cpuprofile };
}

/** With the user's own files and lines, instead of those of the copies that ran. */
function withOwnPlaces(profile: Profiler.Profile): Profiler.Profile {
  const nodes = profile.nodes.map((node) => {
    const { url, lineNumber, columnNumber } = node.callFrame;
    if (!url.startsWith("file:")) return node;
    const { path, line } = originOf(url, lineNumber, columnNumber);
    const callFrame = { ...node.callFrame, url: pathToFileURL(path).href, lineNumber: line - 1 };
    return { ...node, callFrame, positionTicks: callFrame.url === url ? node.positionTicks : undefined };
  });
  return { ...profile, nodes };
}

/** A collection has no stack, so it is charged to whoever ran just before it: the solver, or what prepares its input. */
export function sharesIn({
  nodes,
  samples = [],
}: Profiler.Profile): Pick<CpuProfile, "functions" | "garbageShare"> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const solvers = new Set(
    nodes.flatMap(({ callFrame, children = [] }) =>
      callFrame.functionName === profiledCall.name ? children : [],
    ),
  );
  for (const id of solvers) for (const child of byId.get(id)?.children ?? []) solvers.add(child);

  const frames = new Map<string, { frame: Profiler.ProfileNode["callFrame"]; count: number }>();
  let [total, garbage, isInSolver] = [0, 0, false];
  for (const id of samples) {
    const frame = (byId.get(id) as Profiler.ProfileNode).callFrame;
    const isGarbage = frame.functionName === "(garbage collector)";
    if (!isGarbage) isInSolver = solvers.has(id);
    if (!isInSolver) continue;
    total++;
    const key = `${frame.functionName} ${frame.url} ${frame.lineNumber}`;
    if (isGarbage) garbage++;
    else frames.set(key, { frame, count: (frames.get(key)?.count ?? 0) + 1 });
  }
  const functions = [...frames.values()].map(({ frame: { functionName, url, lineNumber }, count }) => ({
    name: functionName || "(anonymous)",
    place: url ? originOf(url, lineNumber, 0) : undefined,
    share: count / total,
  }));
  return { functions: functions.sort((a, b) => b.share - a.share), garbageShare: garbage / (total || 1) };
}

/** From the lines of `--trace-deopt`, for the functions that the solver was seen to run. */
export function deoptimisedIn(trace: string, functions: readonly HotFunction[]): CpuProfile["deoptimised"] {
  const bailouts = [...trace.matchAll(BAILOUT)].map(([, reason, name]) => ({ reason, name }));
  return [...new Set(functions.map(({ name }) => name))].flatMap((name) => {
    // Moving a running loop up to a better compiler is traced as one too.
    const own = bailouts.filter((bailout) => bailout.name === name && !bailout.reason.includes("OSR"));
    const unforced = own.filter(({ reason }) => !reason.startsWith("Insufficient type feedback"));
    return unforced.length >= OFTEN.otherwise || own.length >= OFTEN.inAll
      ? { name, count: own.length, reason: own[own.length - 1].reason }
      : [];
  });
}
