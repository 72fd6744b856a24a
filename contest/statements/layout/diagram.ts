/** AtCoder's style, in which the input is drawn: `N`, then `A_1 … A_N`, then `L_1 R_1`, `⋮` and `L_Q R_Q`. */

import { call, named } from "../formulas/formula.js";
import type { Sections } from "../text/sections.js";
import { type Layout, ROUND, type Rounds, roundsOf, spanOf } from "./layout.js";
import { alternativesIn, type Row, rowOf } from "./rows.js";

const VERTICAL_DOTS = /^[ .:⋮…︙]+$/;
const DOTS: Row = { parts: [], names: [named("⋮")] };
/** A name that stands for lines which are drawn further down. */
const STAND_IN = /case|test|quer|event|operation/i;

export function* diagramLayouts({ input, legend, constraints }: Sections): Generator<Layout> {
  const [main, ...later] = diagramsIn(input);
  if (!main) return;
  const queries = [...alternativesIn(later.flat()), ...alternativesIn([...input, ...constraints, ...legend])];
  const standIns = [
    ...(later[0] ? [layoutOf(later[0], queries.slice(0, 1))] : []),
    ...queries.map((kinds) => [kinds]),
  ];
  for (const standIn of [...standIns, undefined]) {
    const layout = layoutOf(main, standIn);
    if (layout) yield* [layout, triangular(layout, "-"), triangular(layout, "+")];
  }
  // Some statements draw only the count of tests, and then one test.
  const [[count] = [], test] = [layoutOf(main), later[0] && layoutOf(later[0])];
  if (count?.kind === "value" && test) yield [count, roundsOf(named(count.base), test)];
}

/** The runs of lines that have no ordinary word in them. */
function diagramsIn(lines: string[]): string[][] {
  const diagrams: string[][] = [[]];
  for (const line of lines) {
    const words = line.replace(/\p{L}+_(?:\{.*?\}|.)|`.*?`/gu, "");
    if (VERTICAL_DOTS.test(line) || !/\p{Ll}{3}.* |\p{L} \p{Ll}{3}|[≤<=]|[.:]$/u.test(words))
      diagrams[diagrams.length - 1].push(line);
    else diagrams.push([]);
  }
  return diagrams.filter(({ length }) => length > 0);
}

function layoutOf(lines: string[], standIn?: Layout): Layout | undefined {
  const drawn = lines.map((line) => (VERTICAL_DOTS.test(line) ? DOTS : rowOf(line)));
  if (!drawn.every((row) => row !== undefined)) return undefined;
  const rows = drawn.filter((row, at) => row !== DOTS || drawn[at - 1] !== DOTS);
  while (rows.includes(DOTS)) if (!foldRounds(rows, rows.indexOf(DOTS), standIn)) return undefined;
  return withRuns(rows).flatMap(({ parts }) => parts);
}

const basesOf = (rows: Row[]): string =>
  rows.map(({ names }) => [...new Set(names.map(({ base }) => base))].join(" ")).join("\n");

/** Replaces the rows on both sides of the dots with the rounds that they stand for. */
function foldRounds(rows: Row[], dots: number, standIn?: Layout): boolean {
  const basesAt = (from: number, size: number): string => basesOf(rows.slice(from, from + size));
  const period = [1, 2, 3, 4].find(
    (size) => size <= dots && basesAt(dots - size, size) === basesAt(dots + 1, size),
  );
  if (!period) return false;
  const isRound = (from: number): boolean =>
    from >= 0 && from < rows.length && basesAt(from, period) === basesAt(dots - period, period);
  let [start, end] = [dots - period, dots + 1];
  while (isRound(start - period)) start -= period;
  while (isRound(end + period)) end += period;
  const folded = rows[end] && roundsFrom(rows.slice(start, start + period), rows[end]);
  if (!folded) return false;
  const [only, other] = folded.body;
  const isStandIn = !other && only?.kind === "value" && STAND_IN.test(only.base);
  if (isStandIn && !standIn?.length) return false;
  const rounds = { ...folded, body: (isStandIn && standIn) || folded.body };
  rows.splice(start, end + period - start, { parts: [rounds], names: [] });
  return true;
}

/** The rounds from the first, which has these rows, to the one that starts with `last`. */
function roundsFrom(round: Row[], last: Row): Rounds | undefined {
  const span = last.names[0] && spanOf(round[0].names[0], last.names[0]);
  if (!span) return undefined;
  const number = new RegExp(span.at === 0 ? `^${span.first}` : `${span.first}$`);
  const body = round
    .flatMap(({ parts }) => parts)
    .map((part) => (part.kind === "value" ? { ...part, label: part.label.replace(number, "") } : part));
  return { kind: "rounds", ...span, spacing: "lines", body };
}

/** `S_1`, `S_2` and `S_3`, a line each, are three rounds, though they have no dots. */
function withRuns(rows: Row[]): Row[] {
  for (let start = 0; start < rows.length; start++) {
    const bases = basesOf([rows[start]]);
    let end = start;
    while (bases && end + 1 < rows.length && basesOf([rows[end + 1]]) === bases) end++;
    const isRun = end - start >= 2 || (end > start && rows[start].parts[0].kind === "rounds");
    const rounds = isRun && roundsFrom([rows[start]], rows[end]);
    if (rounds) rows.splice(start, end - start + 1, { parts: [rounds], names: [] });
  }
  return rows;
}

/** The rows of a triangle grow or shrink by one, from the length of the first. */
function triangular(layout: Layout, operator: "+" | "-", isInRounds = false): Layout {
  return layout.map((part) => {
    if (part.kind !== "rounds") return part;
    if (part.spacing === "lines") return { ...part, body: triangular(part.body, operator, true) };
    const count = call(operator, part.count.plus(operator === "-" ? 1 : -1), ROUND);
    return isInRounds ? { ...part, count } : part;
  });
}
