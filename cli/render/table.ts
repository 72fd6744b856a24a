import stringWidth from "string-width";
import type { TextRow, TextTable } from "../../bench/tables/table.js";
import { paint } from "./colours.js";
import { harmless } from "./harmless.js";
import { cut, padEnd, WIDTH, wrap } from "./text.js";

const TONES = { best: paint.green, bad: paint.red, faint: paint.dim };
const NARROWEST_NAME = 10;

/** Narrows the gaps, and then the first column, until the table fits. */
export function drawTable({ title, headings, wordColumns, rows, caption }: TextTable): string {
  const texts = [headings, ...rows.map(({ cells }) => cells)].map((cells) =>
    cells.map((cell) => harmless(cell).replace(/\s/g, " ")),
  );
  const widths = headings.map((_, column) =>
    Math.max(...texts.map((cells) => stringWidth(cells[column] ?? ""))),
  );
  const total = (gap: number): number => widths.reduce((sum, width) => sum + width + gap, -gap);
  const gap = total(2) <= WIDTH ? 2 : 1;
  widths[0] = Math.min(widths[0], Math.max(NARROWEST_NAME, widths[0] + WIDTH - total(gap)));

  const line = (cells: string[], { remark, tone }: Omit<TextRow, "cells">): string => {
    const padded = cells.map((cell, column) =>
      column < wordColumns
        ? padEnd(cut(cell, widths[column]), widths[column])
        : cell.padStart(widths[column]),
    );
    const joined = padded.join(" ".repeat(gap));
    const text = remark ? wrap(remark, joined + " ".repeat(gap)) : joined.trimEnd();
    return tone ? TONES[tone](text) : text;
  };
  const body = rows.map((row, index) => line(texts[index + 1], row));
  const footer = caption ? [paint.dim(wrap(caption))] : [];
  return [paint.bold(wrap(title)), line(texts[0], { tone: "faint" }), ...body, ...footer].join("\n");
}
