/** Measures a program's peak memory. The system's `time`, in its GNU or BSD form, misses nothing. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Execution } from "./execution.js";
import type { Job, Shell } from "./shell.js";
import type { ShellPool } from "./shell-pool.js";

const FORMS = [
  { flags: ["-f", "%M peak"], pattern: /(\d+) peak/, unitsPerMegabyte: 2 ** 10 },
  { flags: ["-l"], pattern: /(\d+)\s+maximum resident/, unitsPerMegabyte: 2 ** 20 },
];
const EMPTY_JOB = { command: ["/bin/sh", "-c", ":"], seconds: 10 };

export type Meter = (shell: Shell, job: Job) => Promise<Execution>;

/** The watchdog reads the kernel's high-water mark, and misses only what a run adds in its last milliseconds. */
export const watchClosely: Meter = (shell, job) => shell.run({ ...job, isWatchedClosely: true });

export async function findMeter(shells: ShellPool): Promise<Meter> {
  for (const { flags, pattern, unitsPerMegabyte } of FORMS) {
    const meter: Meter = async (shell, job) => {
      const file = join(shell.folder, "usage");
      rmSync(file, { force: true });
      const command = ["/usr/bin/time", ...flags, "-o", file, ...job.command];
      const run = await shell.run({ ...job, command });
      const peak = pattern.exec(readFileSync(file, { encoding: "utf8", flag: "a+" }))?.[1];
      return peak ? { ...run, megabytes: Number(peak) / unitsPerMegabyte } : run;
    };
    const trial = await shells.withShell((shell) => meter(shell, EMPTY_JOB));
    if (trial.status === 0 && trial.megabytes > 0) return meter;
  }
  return watchClosely;
}
