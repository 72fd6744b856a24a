/** How a program ended, as its exit status and its language's messages tell. */

import { constants } from "node:os";
import type { RuntimeBug } from "../../findings/causes.js";
import { LANGUAGES } from "../languages/all.js";
import type { Language, Messages } from "../languages/language.js";
import { withUsersNames } from "../languages/staged-name.js";
import type { Ending } from "../solution.js";
import type { Execution } from "./execution.js";

const STDERR_LINES = 8;

interface Speaker {
  readonly name: string;
  /** An executable has none, and may be in any. */
  readonly language?: Language;
}

const messagesOf = ({ language }: Speaker): Messages[] =>
  (language ? [language] : LANGUAGES).map(({ messages }) => messages);

const says = (program: Speaker, what: Exclude<keyof Messages, "faults">, text: string): boolean =>
  text !== "" && messagesOf(program).some((messages) => messages[what]?.test(text));

export function hasSucceeded(program: Speaker, { status, stopped, stderr }: Execution): boolean {
  return !stopped && status === 0 && !says(program, "threadDied", stderr);
}

export function endingOf(program: Speaker, { status, stopped, stderr }: Execution): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  const exit = signal ? `killed by ${signal}` : `exit status ${status}`;
  const hasLostThread = status === 0 && says(program, "threadDied", stderr);
  const tail = tailOf(program, stderr);
  return {
    status,
    signal,
    tail,
    description: stopped
      ? `stopped at its ${stopped === "sleep" ? "time" : stopped} limit`
      : hasLostThread
        ? "an exception ended one of its threads"
        : exit,
    isAssertion: /assert/i.test(tail),
    isException: says(program, "exception", stderr),
    isOwnMistake: says(program, "ownMistake", stderr),
    isOutOfHeap: says(program, "outOfHeap", stderr),
    named: bugIn(program, tail),
  };
}

export function bugIn(program: Speaker, stderr: string): Ending["named"] {
  for (const [fault, sign] of messagesOf(program).flatMap(({ faults = {} }) => Object.entries(faults))) {
    const line = stderr.split("\n").findLast((text) => sign.test(text));
    if (line) return { fault: fault as RuntimeBug, line: line.trim() };
  }
  return undefined;
}

/** The end of standard error. Of a stack trace, the top frames, so that the message above them stays in view. */
export function tailOf(program: Speaker, stderr: string): string {
  const lines = withUsersNames(stderr.slice(-(2 ** 20)), program.name).split("\n");
  const isFrame = (index: number): boolean => /^\s+at /.test(lines[index] ?? "");
  const kept = lines.filter(
    (line, index) => line.trim() && !(isFrame(index) && isFrame(index - 1) && isFrame(index - 2)),
  );
  const message = kept.findLast((line) => says(program, "headline", line));
  const tail = kept.slice(-STDERR_LINES);
  return (message && !tail.includes(message) ? [message, ...tail.slice(1)] : tail)
    .map((line) => line.slice(0, 300))
    .join("\n");
}
