/** The order of an input's values, as a statement gives it. Where its lines end is left to the samples. */
import { type Formula, isGeneric, type Name, named, numeral } from "../formulas/formula.js";

export type Layout = Part[];
export type Part = LayoutValue | Rounds | Alternatives;

export interface LayoutValue {
  readonly kind: "value";
  readonly base: string;
  /** The subscripts that are part of its name, as in x_1, and that count no rounds. */
  readonly label: string;
  /** The statement calls it a string. */
  readonly isText?: boolean;
  /** The statement gives it no name. */
  readonly isAnonymous?: boolean;
  /** The statement brings it in with no subscript. */
  readonly isBare?: boolean;
  /** In prose, the sentence that brings it in. */
  readonly sentence?: string;
  /** The statement ends a line with it. Samples overrule this. */
  readonly isLast?: boolean;
}

export interface Rounds {
  readonly kind: "rounds";
  readonly count: Formula;
  /** Where the count is a guess, what else it could be. */
  rivals?: readonly Formula[];
  /** The subscript of the first round. */
  readonly first: number;
  readonly body: Layout;
  /** How the statement has them: a line each, on one line, or as the characters of a string. */
  readonly spacing: Spacing;
}

export type Spacing = "lines" | "spaces" | "none";

/** Kinds of line, each starting with a word of its own. */
export interface Alternatives<Body = Layout> {
  readonly kind: "alternatives";
  readonly options: { readonly word: string; readonly body: Body }[];
}

/** In a count, the number of the round that it lies in. */
export const ROUND: Name = named("#");

export const labelOf = (indices: readonly Formula[]): string =>
  indices.map((index) => (index.names.some(isGeneric) ? "" : index.format().replace(/\W/g, ""))).join("");

export const valueNamed = ({ base, indices }: Name): LayoutValue => ({
  kind: "value",
  base,
  label: labelOf(indices),
});

export const anonymousValue = (base: string): LayoutValue => ({
  ...valueNamed(named(base)),
  isAnonymous: true,
});

export function roundsOf(count: Formula, body: Layout, spacing: Spacing = "lines"): Rounds {
  return { kind: "rounds", count, first: 1, spacing, body };
}

/** What `A_1 … A_N` stands for: the place of the subscript that runs, its first value, and how many it takes. */
export function spanOf(from: Name, to: Name): { at: number; first: number; count: Formula } | undefined {
  // `a_{11} … a_{1W}` has two subscripts, written with no comma.
  const texts = [from, to].map(({ indices }) =>
    indices.map((index) => index.format().replace("*", "")).join(""),
  );
  const arePairs = /^\w1$/.test(texts[0]) && /^\w\w$/.test(texts[1]);
  const [start, end] = arePairs ? texts.map(splitPair) : [from.indices, to.indices];
  const at = start.findIndex((index, place) => place < end.length && index.format() !== end[place].format());
  const first = at < 0 ? undefined : start[at].constant;
  return first === undefined ? undefined : { at, first, count: end[at].plus(1 - first) };
}

export const splitPair = (text: string): Formula[] =>
  [...text].map((part) => (/\d/.test(part) ? numeral(part) : named(part)));

export function listOf(from: Name, to: Name, spacing: Spacing): Rounds | undefined {
  const span = from.base === to.base ? spanOf(from, to) : undefined;
  return span && { kind: "rounds", ...span, spacing, body: [valueNamed(named(from.base))] };
}

export function valuesIn(layout: Layout): LayoutValue[] {
  return layout.flatMap((part) => {
    if (part.kind === "value") return part;
    return valuesIn(part.kind === "rounds" ? part.body : part.options.flatMap(({ body }) => body));
  });
}

/** With the sentence that brings its values in. */
export const toldIn = (parts: Layout, sentence?: string): Layout =>
  parts.map((part) =>
    part.kind === "rounds" ? { ...part, body: toldIn(part.body, sentence) } : { ...part, sentence },
  );
