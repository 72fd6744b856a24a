/** An input beside the answer that was expected and the one that was given. */

import stringWidth from "string-width";
import type { Difference } from "../../judge/compare.js";
import type { RunRecord } from "../../judge/run-record.js";
import { paint } from "./colours.js";
import { crop } from "./crop.js";
import { excerpt, fact, linesOf, padEnd, WIDTH } from "./text.js";
import { withoutTraceback } from "./traceback.js";

export const MOST_LINES = 12;
const ANSWER_WIDTH = 20;
const [TOKEN_WIDTH, LEAD] = [60, 10];

export function drawAnswers({ input, expected, actual, difference, dialogue }: RunRecord): string {
  const line = difference && expected ? lineOf(expected, difference.index) : 0;
  // Long answers are shown from a little before the first line on which they differ.
  const first = line < MOST_LINES ? 0 : line - 2;
  // Where a checker decides, another answer may be right too.
  const answers = Object.entries({
    [difference || actual === null ? "expected" : "the jury's"]: expected,
    got: actual,
  }).flatMap(([heading, output]) => {
    if (output === null) return [];
    const shown = difference ? withTokenInView(output, difference.index) : output;
    return [[heading, ...excerpt(output.trim() ? shown : "(nothing)", MOST_LINES, ANSWER_WIDTH, first)]];
  });

  if (dialogue !== null)
    answers.push(["dialogue (> program, < interactor)", ...endsOf(dialogue || "(nothing)")]);
  const room = answers.reduce((left, lines) => left - widthOfColumn(lines), WIDTH - 2);
  const columns = [["input", ...crop(input, MOST_LINES, room)], ...answers];
  const height = Math.max(...columns.map(({ length }) => length));
  const [headings, ...rows] = Array.from({ length: height }, (_, row) =>
    `  ${columns.map((lines) => padEnd(lines[row] ?? "", widthOfColumn(lines))).join("")}`.trimEnd(),
  );
  // Two single tokens speak for themselves.
  const needsPointer =
    answers.flat().some((line) => line.endsWith("…")) ||
    [expected, actual].some((output) => /\S\s+\S/.test(output ?? ""));
  return [
    paint.dim(headings),
    ...rows,
    ...(difference && needsPointer
      ? [describeDifference(difference, expected?.trim().includes("\n") ? line : undefined)]
      : []),
  ].join("\n");
}

/** A line in which a token lies too far to the right starts at that token. */
function withTokenInView(output: string, index: number): string {
  const tokens = /[^\t-\r ]+/g;
  let token = tokens.exec(output);
  for (let passed = 0; token && passed < index; passed++) token = tokens.exec(output);
  if (!token) return output;
  const lineStart = output.lastIndexOf("\n", token.index) + 1;
  const isInView = token.index === lineStart || token.index + token[0].length < lineStart + ANSWER_WIDTH;
  return isInView ? output : `${output.slice(0, lineStart)}… ${output.slice(token.index)}`;
}

/** A dialogue goes wrong at its end. */
function endsOf(dialogue: string): string[] {
  const lines = excerpt(dialogue, Number.POSITIVE_INFINITY, 2 * ANSWER_WIDTH);
  const skipped = lines.length - MOST_LINES + 1;
  return skipped > 1 ? lines.toSpliced(4, skipped, `… ${skipped} more`) : lines;
}

const widthOfColumn = (lines: string[]): number => Math.max(...lines.map((line) => stringWidth(line))) + 3;

function describeDifference({ index, expected, actual }: Difference, line?: number): string {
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

export function drawDetail({ detail, actual, dialogue }: RunRecord): string {
  return detail
    ? fact(actual !== null && dialogue === null ? "checker" : "what", withoutTraceback(detail))
    : "";
}
