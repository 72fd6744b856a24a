/** A file by which a process says that something is its own. It outlasts a process that is killed, and can then be told for stale. */

import { existsSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";

const PID_NAMESPACE = "/proc/self/ns/pid";

/** An id means nothing on another machine or in another container, with which a folder may be shared. */
const here = (): string => `${hostname()} ${existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : ""}`;

/** Says whether this process now has it. */
export function claim(path: string): boolean {
  if (isAbandoned(path)) rmSync(path, { force: true });
  try {
    writeFileSync(path, `${process.pid} ${here()}`, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** The process that has claimed it is known to have ended. */
export function isAbandoned(path: string): boolean {
  try {
    const [, pid, place] = /^(\d+) (.*)$/.exec(readFileSync(path, "utf8")) ?? [];
    if (place === here()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
