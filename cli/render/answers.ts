/** An input beside the answer that was expected and the one that was given. */

import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Difference } from "../../judge/compare.js";
import type { RunRecord } from "../../judge/run-record.js";
import { paint } from "./colours.js";
import { crop } from "./crop.js";
import { harmless, withoutColours } from "./harmless.js";
import { excerpt, fact, linesOf, padEnd, screenWidth, verbatim } from "./text.js";
import { withoutTraceback } from "./traceback.js";

export const MOST_LINES = 12;
const GAP = 3;
const LEAST_WIDTH = 10;
const [TOKEN_WIDTH, LEAD] = [60, 10];

export type RecordPart = "input" | "expected" | "actual" | "dialogue" | "wholeStderr";

interface Column {
  readonly part: RecordPart;
  readonly heading: string;
  linesWithin(width: number): string[];
}

export function drawAnswers(record: RunRecord): string {
  const { expected, actual, difference } = record;
  const columns = fitted(record).map(({ heading, lines }) => [heading, ...lines]);
  const height = Math.max(...columns.map(({ length }) => length));
  const [headings, ...rows] = Array.from({ length: height }, (_, row) =>
    `  ${columns.map((lines) => padEnd(lines[row] ?? "", widthOf(lines) + GAP)).join("")}`.trimEnd(),
  );
  // Two single tokens speak for themselves.
  const needsPointer =
    cutParts(record).some((part) => part === "expected" || part === "actual") ||
    [expected, actual].some((output) => /\S\s+\S/.test(output ?? ""));
  const line = difference && expected?.trim().includes("\n") ? lineOf(expected, difference.index) : undefined;
  return [
    paint.dim(headings),
    ...rows,
    ...(difference && needsPointer ? [drawDifference(difference, line)] : []),
  ].join("\n");
}

/** Those that are not shown whole. */
export const cutParts = (record: RunRecord): RecordPart[] => [
  ...fitted(record).flatMap(({ part, lines }) => (lines.some((line) => /^…|…$/.test(line)) ? part : [])),
  ...(isShort(record.wholeStderr ?? "") ? [] : (["wholeStderr"] as const)),
];

function columnsOf({ input, expected, actual, difference, dialogue }: RunRecord): Column[] {
  const line = difference && expected ? lineOf(expected, difference.index) : 0;
  // Long answers are shown from a little before the first line on which they differ.
  const first = line < MOST_LINES ? 0 : line - 2;
  const answer = (part: RecordPart, heading: string, output: string | null): Column[] => {
    if (output === null) return [];
    const shown = (width: number): string =>
      difference ? withTokenInView(output, difference.index, width) : output;
    const linesWithin = (width: number): string[] =>
      excerpt(output.trim() ? shown(width) : "(nothing)", MOST_LINES, width, first);
    return [{ part, heading, linesWithin }];
  };
  const talk = (width: number): string[] => endsOf(dialogue || "(nothing)", width);
  return [
    { part: "input", heading: "input", linesWithin: (width) => crop(input, MOST_LINES, width) },
    // Where a checker decides, another answer may be right too.
    ...answer("expected", difference || actual === null ? "expected" : "the jury's", expected),
    ...answer("actual", "got", actual),
    ...(dialogue === null
      ? []
      : [{ part: "dialogue", heading: "dialogue (> program, < interactor)", linesWithin: talk } as const]),
  ];
}

/** Each column gets an equal share of the terminal, and a narrow one leaves the rest of its share to the others. */
function fitted(record: RunRecord): (Column & { lines: string[] })[] {
  const columns = columnsOf(record);
  let room = screenWidth() - 2 - GAP * (columns.length - 1);
  const widths = columns.map(({ heading, linesWithin }) => widthOf([heading, ...linesWithin(room)]));
  // The jury's construction says little about why another was rejected, so it gives way to that one.
  const jurys = columns.findIndex(({ heading }) => heading === "the jury's");
  const excess = widths.reduce((total, width) => total + width) - room;
  if (jurys >= 0 && excess > 0) widths[jurys] = Math.max(LEAST_WIDTH, widths[jurys] - excess);
  for (const [rank, at] of [...widths.keys()].sort((a, b) => widths[a] - widths[b]).entries()) {
    widths[at] = Math.min(widths[at], Math.floor(room / (columns.length - rank)));
    room -= widths[at];
  }
  return columns.map((column, at) => ({ ...column, lines: column.linesWithin(widths[at]) }));
}

/** A line in which a token lies too far to the right starts at that token. */
function withTokenInView(output: string, index: number, width: number): string {
  const tokens = /[^\t-\r ]+/g;
  let token = tokens.exec(output);
  for (let passed = 0; token && passed < index; passed++) token = tokens.exec(output);
  if (!token) return output;
  const lineStart = output.lastIndexOf("\n", token.index) + 1;
  const lineEnd = `${output}\n`.indexOf("\n", token.index);
  const isInView =
    output.slice(lineStart, lineEnd).trimEnd().length <= width ||
    token.index === lineStart ||
    token.index + token[0].length < lineStart + width;
  return isInView ? output : `${output.slice(0, lineStart)}… ${output.slice(token.index)}`;
}

/** A dialogue goes wrong at its end. */
function endsOf(dialogue: string, width: number): string[] {
  const lines = excerpt(dialogue, Number.POSITIVE_INFINITY, width);
  const skipped = lines.length - MOST_LINES + 1;
  return skipped > 1 ? lines.toSpliced(4, skipped, `… ${skipped} more`) : lines;
}

const widthOf = (lines: string[]): number => Math.max(...lines.map((line) => stringWidth(line)));

function drawDifference({ index, expected, actual }: Difference, line?: number): string {
  // Two long tokens are shown from a little before the place where they part.
  let same = 0;
  while (same < (expected?.length ?? 0) && expected?.[same] === actual?.[same]) same++;
  const inView = (token: string): string =>
    same < TOKEN_WIDTH - LEAD ? token : `…${token.slice(same - LEAD)}`;
  const [want, got] = [expected, actual].map(
    (token) => excerpt(token === undefined ? "absent" : inView(token), 1, TOKEN_WIDTH)[0],
  );
  const place = line === undefined || expected === undefined ? "" : `, on line ${line + 1},`;
  return fact("differs", `token ${index + 1}${place} should be ${want}, and is ${got}`);
}

/** The line that a token is on, both counted from 0. */
function lineOf(output: string, token: number): number {
  let [number, tokens] = [0, 0];
  for (const line of linesOf(output.trimEnd())) {
    tokens += line.match(/[^\t-\r ]+/g)?.length ?? 0;
    if (tokens > token) break;
    number++;
  }
  return number;
}

export function drawDetail({ detail, actual, dialogue, difference }: RunRecord): string {
  return detail
    ? fact(
        actual !== null && dialogue === null && !difference ? "checker" : "detail",
        withoutTraceback(detail),
      )
    : "";
}

const MOST_STDERR_LINES = 24;

const isShort = (stderr: string): boolean =>
  stderr.length <= MOST_STDERR_LINES * (screenWidth() - 12) &&
  stderr.trimEnd().split("\n").length <= MOST_STDERR_LINES;

/** All of it where that is short, and otherwise its end, which is where a program has gone wrong. */
export function drawStderr({ stderr, wholeStderr }: RunRecord): string {
  if (!stderr || !wholeStderr) return "";
  const width = screenWidth() - 12;
  if (!isShort(wholeStderr))
    return verbatim("stderr", "…", ...excerpt(withoutColours(stderr), MOST_LINES, width));
  const text = harmless(withoutColours(wholeStderr.trimEnd())).replaceAll("\t", "  ");
  return verbatim("stderr", ...wrapAnsi(text, width, { hard: true, trim: false }).split("\n"));
}
