/** Each suggested fix, as a small diff. */

import wrapAnsi from "wrap-ansi";
import type { Hunk } from "../../judge/programs/mutations/mutant.js";
import type { Finding } from "../../stress/hunt/finding.js";
import { paint } from "./colours.js";
import { harmless } from "./harmless.js";
import { block, excerpt, fact, verbatim, WIDTH } from "./text.js";

const CODE_WIDTH = WIDTH - 14;
const CONTEXT = 24;

export function drawSuspects(suspects: Finding["suspects"]): string[] {
  return suspects.map(({ file, diff, evidence }, at) =>
    block([
      ...diff.map((hunk, index) =>
        verbatim(
          index ? "" : at ? "or" : "try",
          ...excerpt(`${file}:${hunk.line}`, 1, CODE_WIDTH),
          ...drawHunk(hunk),
        ),
      ),
      fact("", evidence),
    ]),
  );
}

/** Nothing that changes is ever cut, since the reader will make the edit from this. */
function drawHunk(hunk: Hunk): string[] {
  const [removed, added] = shortened(hunk);
  const drawn = (sign: string, lines: string[], colour = (text: string): string => text): string[] =>
    lines.flatMap((line) =>
      wrapAnsi(harmless(line).replaceAll("\t", "  "), CODE_WIDTH, { hard: true, trim: false })
        .split("\n")
        .map((part, at) => colour(`${at ? " " : sign} ${part}`.trimEnd())),
    );
  if (removed.length === 1 && added.length > 1 && removed[0] === added[0])
    return [...drawn(" ", removed), ...drawn("+", added.slice(1), paint.green)];
  return [...drawn("-", removed, paint.red), ...drawn("+", added, paint.green)];
}

/** Without the indentation that its lines share. One long line loses what lies far before its change, and far after it. */
function shortened({ removed, added }: Hunk): string[][] {
  const indent = Math.min(
    ...[...removed, ...added].filter(Boolean).map((line) => line.length - line.trimStart().length),
  );
  const sides = [removed, added].map((lines) => lines.map((line) => line.slice(indent)));
  const [[before], [after]] = sides;
  if (removed.length !== 1 || added.length !== 1 || Math.max(before.length, after.length) <= CODE_WIDTH)
    return sides;
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  [start, end] = [start, end].map((count) => Math.max(0, count - CONTEXT));
  return [before, after].map((line) => [
    `${start ? "…" : ""}${line.slice(start, line.length - end)}${end ? "…" : ""}`,
  ]);
}
