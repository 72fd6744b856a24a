/** What the system can tell about running processes. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Set in every program's environment, so that a process that leaves its group can still be found. */
export const MARK = "GRIDBENCH_SCRATCH";

/** A file of each process that can be read. Any of them may end at any moment. */
function* fromProc(file: string): Generator<[pid: number, text: string]> {
  for (const name of readdirSync("/proc")) {
    if (!/^\d+$/.test(name)) continue;
    try {
      yield [Number(name), readFileSync(`/proc/${name}/${file}`, "latin1")];
    } catch {}
  }
}

/** The resident memory of a process group right now. */
export function groupMegabytes(group: number): number {
  let kilobytes = 0;
  if (process.platform === "linux") {
    for (const [, status] of fromProc("status")) {
      if (Number(/^NSpgid:\s*(\d+)/m.exec(status)?.[1]) === group)
        kilobytes += Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0);
    }
  } else {
    for (const line of execFileSync("ps", ["-A", "-o", "pgid=", "-o", "rss="], { encoding: "utf8" }).split(
      "\n",
    )) {
      const [pgid, rss] = line.trim().split(/\s+/).map(Number);
      if (pgid === group) kilobytes += rss;
    }
  }
  return kilobytes / 1024;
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
