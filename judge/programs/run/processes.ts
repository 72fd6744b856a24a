/** What the system can tell about running processes. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Set in every program's environment, so that a process that leaves its group can still be found. */
export const MARK = "GRIDBENCH_SCRATCH";

/** A file of each process that can be read. Any of them may end at any moment. */
function* fromProc(file: string, names = readdirSync("/proc")): Generator<[pid: number, text: string]> {
  for (const name of names) {
    if (!/^\d+$/.test(name)) continue;
    try {
      yield [Number(name), readFileSync(`/proc/${name}/${file}`, "latin1")];
    } catch {}
  }
}

/** Linux reports times in hundredths of a second, whatever its own clock's rate. */
export const TICK_SECONDS = 0.01;

/** How often to ask. Without /proc, each answer costs a process. */
export const POLL_MS: number = process.platform === "linux" ? 40 : 250;

export interface GroupUsage {
  megabytes: number;
  cpuSeconds: number;
  /** One of its processes is running, or waiting for a core or a disk. */
  isBusy: boolean;
}

/** What the processes that a group's leader started have used so far. */
export function groupUsage(group: number): GroupUsage {
  const usage = { megabytes: 0, cpuSeconds: 0, isBusy: false };
  for (const member of process.platform === "linux" ? membersByProc(group) : membersByPs(group)) {
    usage.megabytes += member.megabytes;
    usage.cpuSeconds += member.cpuSeconds;
    usage.isBusy ||= member.isBusy;
  }
  return usage;
}

/** Reading every process's state takes long enough to slow a compiler down. Ids are reused, so this is soon forgotten. */
const knownGroups = { byId: new Map<string, number>(), since: 0 };
const KNOWN_MS = 1000;

function* membersByProc(group: number): Generator<GroupUsage> {
  if (performance.now() - knownGroups.since > KNOWN_MS)
    Object.assign(knownGroups, { byId: new Map(), since: performance.now() });
  const { byId } = knownGroups;
  const possible = readdirSync("/proc").filter((id) => (byId.get(id) ?? group) === group);
  for (const [pid, stat] of fromProc("stat", possible)) {
    // The fields of proc_pid_stat(5), from the third on. The second is a name, which may hold anything.
    const [state, , pgrp, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    byId.set(String(pid), Number(pgrp));
    if (Number(pgrp) !== group || pid === group) continue;
    const ticks = rest.slice(8, 12).reduce((total, field) => total + Number(field), 0);
    const [[, status] = [pid, ""]] = fromProc("status", [String(pid)]);
    const peak = Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? 0);
    yield { megabytes: peak / 1024, cpuSeconds: ticks * TICK_SECONDS, isBusy: "RD".includes(state) };
  }
}

function* membersByPs(group: number): Generator<GroupUsage> {
  const columns = ["pid", "pgid", "rss", "state", "time"].flatMap((name) => ["-o", `${name}=`]);
  const { stdout } = spawnSync("ps", ["-g", String(group), ...columns], { encoding: "utf8" });
  for (const line of stdout?.split("\n") ?? []) {
    const [pid, pgid, rss, state, time] = line.trim().split(/\s+/);
    if (Number(pgid) !== group || Number(pid) === group) continue;
    const cpuSeconds = time.split(":").reduce((total, part) => 60 * total + Number(part), 0);
    yield { megabytes: Number(rss) / 1024, cpuSeconds, isBusy: /^[RU]/.test(state) };
  }
}

/** A negative id is a whole group. It is no error if it has ended already. */
export function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch {}
}

/** Ends the descendants of this scratch folder's programs that left their group, as a daemon does. */
export function killStrays(scratch: string): void {
  if (process.platform !== "linux") return;
  const mark = Buffer.from(`${MARK}=${scratch}\0`).toString("latin1");
  for (const [pid, environment] of fromProc("environ")) if (environment.includes(mark)) kill(pid);
}
