/** Layouts from a sample alone: each run of lines, and each long line, must be counted by an earlier number. */

import { type Formula, named } from "../formulas/formula.js";
import type { StatementSample } from "../text/sections.js";
import { rowsOfSample } from "./fit.js";
import { anonymousValue, type Layout, roundsOf, valuesIn } from "./layout.js";

/** Lines that nothing counts, and values on such a line. With more, the layout would only be a copy of the sample. */
const MAX_FIXED_LINES = 3;
const MAX_FIXED_VALUES = 6;
const MAX_PARTS = 5;
const MAX_STEPS = 5000;

interface Guess {
  readonly layout: Layout;
  /** Its single values, which may count what follows. */
  readonly counts: { formula: Formula; value: number }[];
  readonly parts: number;
  readonly fixedLines: number;
}

export function* guessedLayouts(samples: StatementSample[]): Generator<Layout> {
  const rows = samples.map(({ input }) => rowsOfSample(input)).sort((a, b) => b.length - a.length)[0];
  const start: Guess = { layout: [], counts: [], parts: 0, fixedLines: 0 };
  if (!rows) return;
  for (const [layout, end] of extended(rows, 0, start)) if (end === rows.length) yield layout;
  if (rows[0].length > 1) return;
  for (const [body] of extended(rows, 1, start)) yield [anonymousValue("t"), roundsOf(named("t"), body)];
}

/** Each way to go on from this row, with the row at which it stops. */
function* extended(
  rows: string[][],
  at: number,
  guess: Guess,
  budget = { steps: MAX_STEPS },
): Generator<[Layout, number]> {
  if (guess.parts > 0) yield [guess.layout, at];
  if (at === rows.length || guess.parts === MAX_PARTS || budget.steps-- < 0) return;
  const row = rows[at];
  const names = valuesIn(guess.layout).length;
  const values = row.slice(0, MAX_FIXED_VALUES).map((_, place) => anonymousValue(nameAt(names + place)));
  const singles = row.length <= MAX_FIXED_VALUES ? values : [];
  const lists = guess.counts.flatMap(({ formula, value }): Layout[] => {
    const isText = row.length === 1 && row[0].length === value && (value > 9 || /\D|^0/.test(row[0]));
    const list = roundsOf(formula, [values[0]], isText ? "none" : "spaces");
    return isText || row.length === value ? [[list]] : [];
  });
  const then = (parts: Layout, lines: number, more: Partial<Guess> = {}): Generator<[Layout, number]> => {
    const longer = { ...guess, layout: [...guess.layout, ...parts], parts: guess.parts + 1, ...more };
    return extended(rows, at + lines, longer, budget);
  };

  for (const { formula, value } of guess.counts) {
    const run = rows.slice(at, at + value);
    if (value < 2 || run.length < value || run.some(({ length }) => length !== row.length)) continue;
    for (const body of row.length > 3 || row.length === 1 ? [...lists, singles] : [singles, ...lists])
      if (body.length > 0) yield* then([roundsOf(formula, body)], value);
  }
  for (const list of lists) yield* then(list, 1);
  if (singles.length === 0 || guess.fixedLines === MAX_FIXED_LINES) return;
  const numbers = singles.flatMap(({ base }, place) =>
    /^\d+$/.test(row[place]) ? { formula: named(base), value: Number(row[place]) } : [],
  );
  const lessOne = numbers.map(({ formula, value }) => ({ formula: formula.plus(-1), value: value - 1 }));
  const counts = [...numbers, ...guess.counts, ...lessOne];
  yield* then(singles, 1, { counts, fixedLines: guess.fixedLines + 1 });
}

const nameAt = (index: number): string => "abcdefghlmnpqrsuvwxyz"[index] ?? `x${index}`;
