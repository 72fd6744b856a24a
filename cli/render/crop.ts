/** Crops a long input, and keeps the values that its explanation speaks of. */

import type { Format } from "../../format/model.js";
import { valuesOf } from "../../format/table.js";
import { maxOf, minOf } from "../../format/values/ranges.js";
import { formatValue } from "../../format/values/spelling.js";
import { readIfValid } from "../../generators/case.js";
import { cut, excerpt } from "./text.js";

/** The least and the greatest value of each of these names, as they are printed. */
export function valuesNamed(names: readonly string[], format: Format, input: string): string[] {
  const fields = format.integers.filter(({ name, unstated }) => names.includes(name) && !unstated);
  const table = fields.length > 0 ? readIfValid(format, input)?.table : undefined;
  return fields.flatMap((field) => {
    const values = table ? valuesOf(table, field) : [];
    return values.length > 0
      ? [values.reduce(minOf), values.reduce(maxOf)].map((value) => formatValue(field, value))
      : [];
  });
}

/** Its first lines and its last, and the first place where each of `kept` stands. */
export function crop(text: string, count: number, width: number, kept: string[]): string[] {
  const lines = text.trimEnd().split("\n");
  const wanted = new Map<number, string[]>();
  for (const value of new Set(kept)) {
    const at = lines.findIndex((line) => ` ${line} `.includes(` ${value} `));
    if (at >= 0) wanted.set(at, [...(wanted.get(at) ?? []), value]);
  }
  const last = lines.length - 1;
  const order = [...new Set([0, last, ...wanted.keys(), ...lines.slice(0, count).keys()])];
  // Each gap takes a line too.
  const heightOf = (chosen: number[]): number =>
    chosen.length + chosen.filter((at) => at > 0 && !chosen.includes(at - 1)).length;
  const fitting = order.findLastIndex((_, index) => heightOf(order.slice(0, index + 1)) <= count);
  const shown = order.slice(0, fitting + 1).sort((a, b) => a - b);
  return shown.flatMap((at, index) => {
    const skipped = at - (shown[index - 1] ?? -1) - 1;
    return [...(skipped > 0 ? [`… ${skipped} more`] : []), cropLine(lines[at], width, wanted.get(at) ?? [])];
  });
}

function cropLine(line: string, width: number, kept: string[]): string {
  const [start] = excerpt(line, 1, width);
  const isShown = (value: string): boolean => ` ${start} `.includes(` ${value} `);
  const place = (value: string): number => ` ${line} `.indexOf(` ${value} `);
  const tail = kept.every(isShown)
    ? ""
    : kept
        .filter((value) => place(value) > 0)
        .sort((a, b) => place(a) - place(b))
        .map((value) => ` … ${value}`)
        .join("");
  if (!tail) return start;
  const head = line.slice(0, Math.max(0, width - tail.length - 2)).replace(/\s*\S*$/, "");
  return cut(`${head}${tail}${line.endsWith(tail.slice(tail.lastIndexOf(" "))) ? "" : " …"}`, width);
}
