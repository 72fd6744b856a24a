import { minOf } from "../../format/values/ranges.js";
import type { GridTimeline } from "../../judge/problem/capabilities.js";
import { paint } from "./colours.js";
import { WIDTH } from "./text.js";

/** Two frames of this many columns fit side by side. */
const MOST_ROWS = 12;
const MOST_COLUMNS = 18;
const INDENT = "  ";
const GAP = 2;

/** The first moments, then some on the way, and always the one asked about. */
function moments({ first, settled, asked }: GridTimeline, most: number): bigint[] {
  const last = minOf(settled, asked);
  const count = most - (asked > last ? 1 : 0);
  const span = last > first ? last - first : 0n;
  const shown = Array.from(
    { length: count },
    (_, index) => first + (span * BigInt(index)) / BigInt(count - 1),
  );
  return [...new Set([...shown, asked])];
}

function around(centre: number, length: number, most: number): number[] {
  const from = Math.max(0, Math.min(centre - (most >> 1), length - most));
  return Array.from({ length: Math.min(length, most) }, (_, offset) => from + offset);
}

/** Frames side by side. Brackets mark the cell asked about, so that the picture needs no colour. */
export function drawTimeline(
  timeline: GridTimeline,
  mostFrames: number,
  centre: number = timeline.focus,
): string {
  const rows = around(Math.floor(centre / timeline.columns), timeline.rows, MOST_ROWS);
  const columns = around(centre % timeline.columns, timeline.columns, MOST_COLUMNS);
  const isMarked = (row: number, column: number): boolean =>
    timeline.marksFocus && columns.includes(column) && row * timeline.columns + column === timeline.focus;

  const frames = moments(timeline, mostFrames).map((time) => {
    const title = ` ${timeline.unit} ${time}`;
    const width = Math.max(title.length, 2 * columns.length + 1) + GAP;
    const lines = rows.map((row) => {
      const edge = (column: number): string =>
        isMarked(row, column) ? "[" : isMarked(row, column - 1) ? "]" : " ";
      const cells = columns.map((column) => {
        const text = timeline.at(row * timeline.columns + column, time);
        return edge(column) + ("1@".includes(text) ? paint.yellow.bold(text) : text);
      });
      return cells.join("") + edge(columns[columns.length - 1] + 1).padEnd(width - 2 * columns.length);
    });
    return { width, lines: [paint.dim(title) + " ".repeat(width - title.length), ...lines] };
  });

  const bands: string[][] = [];
  let used = WIDTH;
  for (const { width, lines } of frames) {
    if (used + width - GAP > WIDTH) {
      bands.push(lines.map(() => INDENT));
      used = INDENT.length;
    }
    bands.push((bands.pop() ?? []).map((line, index) => line + lines[index]));
    used += width;
  }
  const isCropped = rows.length < timeline.rows || columns.length < timeline.columns;
  const part = (list: number[]): string => `${list[0] + 1}..${list[list.length - 1] + 1}`;
  const note = isCropped
    ? [`rows ${part(rows)} and columns ${part(columns)} of ${timeline.rows}×${timeline.columns}`]
    : [];
  return [...note, ...bands.map((lines) => lines.map((line) => line.trimEnd()).join("\n"))].join("\n\n");
}
