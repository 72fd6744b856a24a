/**
 * A copy of a page that KaTeX has drawn, as AtCoder's are. A subscript stands on a line of its own, with a zero-width
 * space on the next, and an exponent with none. Some browsers put the whole formula in first too, a symbol on each line.
 */

const PART = String.raw`([^\n]*[^ \n\u200b])`;
const STACKED = new RegExp(String.raw`(.?) \n${PART}\n${PART}\n\u200b\n ?`, "g");
const SUBSCRIPT = new RegExp(String.raw` ?\n${PART}\n\u200b(?:\n ?|$)`, "g");
/**
 * An editor may have trimmed the spaces that mark it, and then only the exponent of a bound can be told. At the very end,
 * a name after a name is the last of a row.
 */
const EXPONENT = new RegExp(
  String.raw` \n${PART}(?:\n |(?<![A-Za-z}] \n[A-Za-z].*)\n?$)|(?<=[≤<×] ?[-−]?(?:10|2))\n(−?\d\d?)(?:\n |(?=\n)|$)`,
  "g",
);
/** A line that a formula has broken off. A row of dots is a whole line, whatever spaces follow it. */
const UNFINISHED = /^(?![ .:⋮…]*$).*(?:[^:] |[(“"])$/;
const NOT_DRAWN = /[\s_^{}()/\u200b\u2061-\u2064]/g;
const MAX_NESTING = 3;
const MAX_SYMBOLS = 300;

export const KATEX_COPY =
  /\n\u200b\r?\n|(?:10|2) ?\r?\n\d\d?\r?\n |≤ ?10\r?\n\d|\n≤\r?\n|\n([A-Za-z]|\d+)\r?\n\1 [a-z]{2}/;

export function withFormulasRejoined(lines: string[]): string[] {
  let text = lines.join("\n").replace(/\n(?:\ue020|\u0338)\n=/g, "≠");
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    text = text
      .replace(STACKED, (_, base, low, high) =>
        /[\p{L}∑]/u.test(base) ? `${base}_{${low}}^{${high}}` : `${base}(${high})/(${low})`,
      )
      .replace(SUBSCRIPT, "_{$1}")
      .replace(EXPONENT, (_, marked, trimmed) => `^{${marked ?? trimmed}}`);
  }
  const drawn = text.split("\n");
  const result: string[] = [];
  for (let at = 0; at < drawn.length; at++) {
    const end = endOfSymbols(drawn, at);
    const goesOn = UNFINISHED.test(result.at(-1) ?? "");
    result.push((goesOn ? result.pop() : "") + drawn[end]);
    at = end;
  }
  return result;
}

const symbolsOf = (text: string): string[] => [...text.replace(NOT_DRAWN, "").replace(/[∣∥]/g, "|")];

/** If a formula starts here with a symbol on each line, the line on which it starts again as it is drawn. */
function endOfSymbols(lines: string[], start: number): number {
  const symbols: string[] = [];
  let found = start;
  for (let end = start + 1; end < Math.min(lines.length, start + MAX_SYMBOLS); end++) {
    if (!/^(?:\s*[^\s_^{]+|\s+|[\u00a0\p{L}\d]+)$/u.test(lines[end - 1])) break;
    symbols.push(...symbolsOf(lines[end - 1]));
    const drawn = symbolsOf(lines[end]).slice(0, symbols.length);
    // A fraction is drawn from below, so the order may differ.
    if (symbols.length > 0 && drawn.sort().join() === symbols.toSorted().join()) found = end;
  }
  return found;
}
