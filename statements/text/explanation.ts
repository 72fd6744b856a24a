/** In plain text, nothing but its wording sets the explanation that follows a sample's answer apart from that answer. */
import { withFormulasRejoined } from "./katex-copy.js";

const COMMON_WORD =
  /\b(?:the|is|are|we|of|in|to|for|and|if|can|be|has|have|it|this|there|you|as|by|with|that|when|note|so)\b/i;
const SIGNS_OF_PROSE = [
  /[^ -~\s\u200b\ufeff]|^\u200b$|^Figure$/,
  // The end of a sentence, or the start of one that a formula breaks off.
  /\p{Ll}{3}.*[.,:] ?$/u,
  /^(?!Yes |No )\p{Lu}\p{Ll}{2}.* $/u,
  /\w ?[=+] ?\(?\w.*(?:[a-z]{2}|\.$)/,
];
const MAX_FORMULA_LINES = 40;

export const hasCommonWord = (line: string): boolean => COMMON_WORD.test(line);

function isProse(line: string): boolean {
  return (
    SIGNS_OF_PROSE.some((sign) => sign.test(line)) ||
    (hasCommonWord(line) && /\p{L}\W* \W*\w|\p{L},? $/u.test(line))
  );
}

export function withoutExplanation(lines: string[]): string[] {
  const end = lines.findIndex((line, at) => at > 0 && (!line.trim() || isProse(line)));
  if (end < 0) return lines;
  // The explanation may open with a formula that the copy has taken apart. Rejoined, its first line runs on past `end`.
  const rejoined = (from: number, to = end + MAX_FORMULA_LINES): string[] =>
    withFormulasRejoined(lines.slice(from, to));
  const opensFormula = (at: number): boolean =>
    rejoined(at)[0].length > lines[at].length && rejoined(at)[0] !== rejoined(at, end)[0];
  const formula = lines
    .slice(0, end)
    .findIndex((_, at) => at > 0 && at >= end - MAX_FORMULA_LINES && opensFormula(at));
  return lines.slice(0, formula < 0 ? end : formula);
}
