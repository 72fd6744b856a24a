/** A list that is written out with dots, as in `a_1, a_2, …, a_n`. */

import type { FittedField } from "../layout/fit.js";

const SUBSCRIPT = String.raw`(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w+)|\[[^\]]*\])`;
export const run = (joint: string): RegExp =>
  new RegExp(
    String.raw`\b(\p{L}+)${SUBSCRIPT}(?: ?(${joint}) ?\1${SUBSCRIPT})* ?(${joint})? ?… ?(${joint})? ?\1${SUBSCRIPT}(?: ?(?:${joint}) ?\1${SUBSCRIPT}(?!,? ?…))?`,
    "gu",
  );

/** `n-1` is n and -1, and `3` is nothing and 3. */
function partsOf(index: string): [stem: string, offset: number] {
  const [, stem, offset = 0] = /^(.*?)((?:^|[-+])\d+)?$/.exec(index.replace(/[\s×*·]|_[ij]/g, "")) ?? [];
  return [stem.toLowerCase(), Number(offset)];
}

/** Of each term, the index that changes along the run. `a_{i1}` is `a_{i,1}`. */
function indicesIn(written: string): string[] {
  const terms = (written.match(new RegExp(SUBSCRIPT, "g")) ?? []).map((term) =>
    term
      .replace(/^_|[{}[\]\s]/g, "")
      .replace(/^([ij])_?(?=\w)/, "$1,")
      .split(","),
  );
  const place = terms[0].findLastIndex((index, at) => index !== terms[terms.length - 1][at]);
  return terms.map((term) => term.at(place) ?? "");
}

/** What is said of only some of a list's values must not be taken for all of them. */
export function isWholeRun(written: string, base: string, fields: readonly FittedField[]): boolean {
  const indices = indicesIn(written).map(partsOf);
  const [[firstStem, first], [, second]] = indices;
  const [stem, last] = indices[indices.length - 1];
  // A row that starts at its own index, as in a triangle, has no count to go by.
  if (firstStem !== "") return true;
  const hasSecond = (written.split("…")[0].match(new RegExp(SUBSCRIPT, "g")) ?? []).length > 1;
  if (hasSecond && second !== first + 1) return false;
  const counts = fields
    .filter((field) => field.base === base)
    .flatMap(({ path }) => path.map(({ count }) => partsOf(count.format((name) => name.base))));
  const alike = counts.filter(([own]) => own === stem);
  if (alike.length > 0) return alike.some(([, offset]) => offset === last - first + 1);
  return first <= 1 && (counts.length === 0 || !fields.some(({ base }) => base.toLowerCase() === stem));
}

/** The rewrites leave no whole list written out. */
export const hasPartOfList = (rewritten: string, fields: readonly FittedField[]): boolean =>
  [...rewritten.matchAll(run("[,+≤<≥>]"))].some(([written, base]) => !isWholeRun(written, base, fields));
