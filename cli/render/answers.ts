/** An input beside the answer that was expected and the one that was given. */

import type { Counterexample } from "../../stress/hunt/finding.js";
import { type Difference, firstDifference } from "../../stress/judge/compare.js";
import { outputBytes } from "../../stress/judge/output-text.js";
import { paint } from "./colours.js";
import { crop } from "./crop.js";
import { excerpt, fact, linesOf, padEnd, WIDTH, widthOf } from "./text.js";

export const MOST_LINES = 12;
const ANSWER_WIDTH = 20;

export function drawAnswers(
  { input, expected, actual, dialogue }: Pick<Counterexample, "input" | "expected" | "actual" | "dialogue">,
  kept: string[] = [],
): string {
  const isPair = expected !== null && actual !== null;
  const first = isPair ? firstLineShown(expected, actual) : 0;
  const answers = Object.entries({ expected, got: actual }).flatMap(([heading, output]) => {
    if (output === null) return [];
    return [[heading, ...excerpt(output.trim() ? output : "(nothing)", MOST_LINES, ANSWER_WIDTH, first)]];
  });

  if (dialogue !== null)
    answers.push(["dialogue (> program, < interactor)", ...endsOf(dialogue || "(nothing)")]);
  const room = answers.reduce((left, lines) => left - widthOfColumn(lines), WIDTH - 2);
  const columns = [["input", ...crop(input, MOST_LINES, room, kept)], ...answers];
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
    ...(isPair && needsPointer ? describeDifference(expected, actual) : []),
  ].join("\n");
}

/** A dialogue goes wrong at its end. */
function endsOf(dialogue: string): string[] {
  const lines = excerpt(dialogue, Number.POSITIVE_INFINITY, 2 * ANSWER_WIDTH);
  const skipped = lines.length - MOST_LINES + 1;
  return skipped > 1 ? lines.toSpliced(4, skipped, `… ${skipped} more`) : lines;
}

const widthOfColumn = (lines: string[]): number => Math.max(...lines.map(widthOf)) + 3;

/** Long answers are shown from a little before the first line on which they differ. */
function firstLineShown(expected: string, actual: string): number {
  const got = linesOf(actual);
  let differing = 0;
  for (const line of linesOf(expected)) {
    if (line.trim() !== got.next().value?.trim()) break;
    differing++;
  }
  return differing < MOST_LINES ? 0 : differing - 2;
}

export function differenceBetween(
  expected: string,
  actual: string,
  tolerance?: number,
): Difference | undefined {
  return firstDifference(outputBytes(expected), outputBytes(actual), { tolerance });
}

function describeDifference(expected: string, actual: string): string[] {
  const difference = differenceBetween(expected, actual);
  if (!difference) return [];
  const [want, got] = [difference.expected, difference.actual].map(
    (token) => excerpt(token ?? "absent", 1, 60)[0],
  );
  return [
    fact(
      "differs",
      `token ${difference.index + 1}${lineOf(expected, difference.index)} should be ${want}, and is ${got}`,
    ),
  ];
}

/** Where an answer has several lines, the one that a token is on. */
function lineOf(output: string, token: number): string {
  let [number, tokens] = [0, 0];
  for (const line of output.trim().includes("\n") ? linesOf(output) : []) {
    number++;
    tokens += line.match(/[^\t-\r ]+/g)?.length ?? 0;
    if (tokens > token) return `, on line ${number},`;
  }
  return "";
}
