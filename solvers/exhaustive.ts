/** Every input up to a size, by index. */
import type { Table } from "../format/table.js";
import type { Enumeration } from "../judge/problem/capabilities.js";

/** The digits of a number, lowest first, as cells. */
export function cellsOf(number: number, base: number, length: number): Uint8Array {
  return new Uint8Array(length).map((_, place) => Math.floor(number / base ** place) % base);
}

export function concatenate(summary: string, parts: Omit<Enumeration, "summary">[]): Enumeration {
  const at = (index: number, part = 0): Table =>
    index < parts[part].count ? parts[part].at(index) : at(index - parts[part].count, part + 1);
  return { summary, count: parts.reduce((total, { count }) => total + count, 0), at: (index) => at(index) };
}

export const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
