/** How a program ended, in words. */

import { constants } from "node:os";
import type { Run } from "./shell.js";

const STDERR_LINES = 8;
/** An exception in any thread but the main one leaves the exit status at 0, in Python, Java and Rust. */
const THREAD_DIED = /^Exception (?:ignored )?in thread\b|^thread '(?!main').*panicked at/m;

export function describeExit({ status, stopped, stderr }: Run): string {
  if (stopped) return `stopped at its ${stopped === "sleep" ? "time" : stopped} limit`;
  if (status === 0 && THREAD_DIED.test(stderr)) return "an exception ended one of its threads";
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  return signal ? `killed by ${signal}` : `exit status ${status}`;
}

export function hasSucceeded({ status, stopped, stderr }: Run): boolean {
  return !stopped && status === 0 && !THREAD_DIED.test(stderr);
}

/** A source is built under a name of ours, so that no character of its own name can mean anything to a tool. */
export const STAGED_NAME = "gridbench-source";

/** A cached build names the scratch folder of the run that built it, so any such folder is taken out. */
export function withUsersNames(text: string, name: string): string {
  return text
    .replace(/\/[^\s"':(]*?\bgridbench-\w{6}\/\d+\//g, "")
    .replace(new RegExp(`${STAGED_NAME}\\.[\\w+]+`, "g"), () => name);
}

/** The end of standard error. Of a stack trace, the top frames, so that the message above them stays in view. */
export function tailOf(stderr: string, name: string): string {
  const lines = withUsersNames(stderr.slice(-(2 ** 20)), name).split("\n");
  const isFrame = (index: number): boolean => /^\s+at /.test(lines[index] ?? "");
  const kept = lines.filter(
    (line, index) => line.trim() && !(isFrame(index) && isFrame(index - 1) && isFrame(index - 2)),
  );
  const message = kept.findLast((line) => /^(?:panic|fatal error): /.test(line));
  const tail = kept.slice(-STDERR_LINES);
  return (message && !tail.includes(message) ? [message, ...tail.slice(1)] : tail)
    .map((line) => line.slice(0, 300))
    .join("\n");
}
