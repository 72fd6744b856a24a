/** How a conclusion looks. No command that judges has a mark or a colour of its own. */

import type { ChalkInstance } from "chalk";
import { type Conclusion, MARKS } from "../../judge/conclusion.js";
import { paint } from "./colours.js";
import { fact, wrap } from "./text.js";

const COLOURS: Partial<Record<Conclusion, ChalkInstance>> = {
  passed: paint.green,
  failed: paint.red,
  unconfirmed: paint.yellow,
};

/** For a row of a table. */
export const mark = (conclusion: Conclusion): string =>
  COLOURS[conclusion]?.(MARKS[conclusion]) ?? MARKS[conclusion];

export function headline(conclusion: Conclusion, text: string): string {
  const line = wrap(text, `${MARKS[conclusion]} `);
  return COLOURS[conclusion]?.bold(line) ?? line;
}

export const drawWarnings = (warnings: readonly string[]): string[] =>
  warnings.map((warning) => fact("warning", warning));
