/** The text of what a library user's solver returns. */
import { UserError } from "../../foundation/errors.js";

/** A value, or a list of lines, each a value or a list of values. */
export type Printable = string | number | bigint | boolean | readonly Printable[];

/** Two such answers would look the same, whatever they hold. */
export class UnprintableAnswer extends UserError {}

export function printAnswer(answer: Printable): string {
  const lines = itemsOf(answer) ?? [answer];
  return lines.map((line) => `${printValue(line)}\n`).join("");
}

function itemsOf(value: unknown): unknown[] | undefined {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[]) : undefined;
}

function printValue(value: unknown): string {
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value);
  const items = itemsOf(value);
  if (items) return items.map(printValue).join(" ");
  // This is what a bad index gives, so it is the solver's failure, and not a misuse of the library.
  if (value === undefined || value === null)
    throw new TypeError(`the answer has ${value} where a value should be`);
  if (value instanceof Promise) value.catch(() => {});
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  throw new UnprintableAnswer(
    `returned ${kind === "Object" ? "an object" : `a ${kind}`}. It must be synchronous, and return numbers, strings or booleans, or arrays of them`,
  );
}
