/** How a program ended, in words. */
import { constants } from "node:os";
import { withoutScratchFolders } from "./shell-pool.js";

const STDERR_LINES = 8;

export function describeExit(status: number): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  return signal ? `killed by ${signal}` : `exit status ${status}`;
}

/** The end of standard error. Of a stack trace, the top frames, so that the message above them stays in view. */
export function tailOf(stderr: string): string {
  const lines = withoutScratchFolders(stderr).split("\n");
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
