/** How a program ended, as its exit status and its language's messages tell. */

import { constants } from "node:os";
import { basename } from "node:path";
import type { RuntimeBug } from "../../findings/causes.js";
import { LANGUAGES } from "../languages/all.js";
import { type Language, type Messages, withUsersNames } from "../languages/language.js";
import { FATAL_REPORT, withoutClutter } from "../languages/sanitizer.js";
import type { Ending } from "../solution.js";
import type { Execution } from "./execution.js";

const STDERR_LINES = 8;
const MOST_READ = 2 ** 20;

interface Speaker {
  readonly name: string;
  /** An executable has none, and may be in any. */
  readonly language?: Language;
  readonly source?: { readonly source: string };
}

const messagesOf = ({ language }: Speaker): Messages[] =>
  (language ? [language] : LANGUAGES).map(({ messages }) => messages);

const says = (program: Speaker, what: Exclude<keyof Messages, "bugs">, text: string): boolean =>
  text !== "" && messagesOf(program).some((messages) => messages[what]?.test(text));

export function hasSucceeded(program: Speaker, { status, stopped, stderr }: Execution): boolean {
  return !stopped && status === 0 && !says(program, "threadDied", stderr);
}

export function endingOf(program: Speaker, { status, stopped, stderr }: Execution): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  const exit = signal ? `killed by ${signal}` : `exit status ${status}`;
  const hasLostThread = status === 0 && says(program, "threadDied", stderr);
  const byItself = hasLostThread ? "an exception ended one of its threads" : exit;
  const tail = tailOf(program, stderr);
  return {
    status,
    signal,
    tail,
    description: stopped ? `stopped at its ${stopped === "sleep" ? "time" : stopped} limit` : byItself,
    isAssertion: /assert/i.test(tail),
    isException: says(program, "exception", stderr),
    isOwnMistake: says(program, "ownMistake", stderr),
    isOutOfHeap: says(program, "outOfHeap", stderr),
    line: lineOfCrash(program, stderr),
    named: bugIn(program, tail),
  };
}

/** A line of a stack trace, or a message that gives its own place. A debugging macro's `mine.cpp:7` is neither. */
const FRAME = /^(?:\s+(?:at |#\d+ |File "|\/)|thread '.*panicked at |.*Assertion .*failed).*/gm;

export function lineOfCrash({ name, source }: Speaker, stderr: string): number | undefined {
  const end = stderr.slice(-MOST_READ);
  const frames = end.slice(Math.max(0, end.search(FATAL_REPORT))).match(FRAME) ?? [];
  const places = frames.flatMap((frame) => [...frame.matchAll(/([^/(":]*)(?::|", line )(\d+)/g)]);
  const isOwn = (file: string): boolean =>
    [name, basename(source?.source ?? name)].some((own) => file === own || file.endsWith(` ${own}`));
  const place = places.filter(([, file]) => isOwn(file)).at(end.includes("most recent call last") ? -1 : 0);
  return place && Number(place[2]);
}

export function bugIn(program: Speaker, stderr: string): Ending["named"] {
  for (const [bug, sign] of messagesOf(program).flatMap(({ bugs = {} }) => Object.entries(bugs))) {
    const line = stderr.split("\n").findLast((text) => sign.test(text));
    if (line) return { bug: bug as RuntimeBug, line: line.trim() };
  }
  return undefined;
}

export const readable = ({ name }: Speaker, stderr: string): string =>
  withUsersNames(withoutClutter(stderr), name);

/** The end of standard error. Of a stack trace, the top frames, so that the message above them stays in view. */
export function tailOf(program: Speaker, stderr: string): string {
  const lines = readable(program, stderr.slice(-MOST_READ)).split("\n");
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
