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

const isProse = (line: string): boolean =>
  SIGNS_OF_PROSE.some((sign) => sign.test(line)) ||
  (hasCommonWord(line) && /\p{L}\W* \W*\w|\p{L},? $/u.test(line));

/** Few answers are as long as this, and punctuated. */
const isSentence = (line: string): boolean =>
  /\(c\) Copyright/.test(line) ||
  (hasCommonWord(line) && line.trim().split(/\s+/).length > 4 && /[.,:] ?$/.test(line));

/** `isExplained` says that the statement's style has explanations here. Otherwise only the rest of a page may follow. */
export function answerIn(lines: string[], isExplained: boolean): { lines: string[]; isDoubtful?: true } {
  const gap = lines.findIndex((line) => !line.trim());
  const end = lines.findIndex((line, at) => {
    if (!isExplained) return at > 0 && isSentence(line);
    const isAfterGap = gap >= 0 && at > gap && /\p{L}{3}.*\W\p{L}{2}/u.test(line);
    return isSentence(line) || (at > 0 && isProse(line)) || isAfterGap;
  });
  const answer = end < 0 ? lines : lines.slice(0, startOfExplanation(lines, end));
  const text = answer.join("\n").trim();
  // An answer that has words of its own may go on in words.
  const isOfValues = /^(?:\P{L}|yes|no)+$/iu.test(text);
  const isClearCut =
    isExplained &&
    end > 0 &&
    (isSentence(lines[end]) || (isOfValues && /[^ -~]|[.,: )]$|=/.test(lines[end])));
  const hasGap = isExplained && /\n\s*\n/.test(text);
  return (end < 0 || isClearCut) && !hasGap ? { lines: answer } : { lines: answer, isDoubtful: true };
}

function startOfExplanation(lines: string[], end: number): number {
  // The explanation may open with a formula that the copy has taken apart. Rejoined, its first line runs on past `end`.
  const rejoined = (from: number, to = end + MAX_FORMULA_LINES): string[] =>
    withFormulasRejoined(lines.slice(from, to));
  const opensFormula = (at: number): boolean =>
    rejoined(at)[0].length > lines[at].length && rejoined(at)[0] !== rejoined(at, end)[0];
  for (let at = Math.max(1, end - MAX_FORMULA_LINES); at < end; at++) if (opensFormula(at)) return at;
  return end;
}
