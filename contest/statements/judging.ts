/** What a statement says of how answers are judged. */

import { type Sections, sentencesOf } from "./text/sections.js";

const TIME = /time limit(?: per test)?\W*([\d.]+) ?(ms|milli|s)/i;
const MEMORY = /memory limit(?: per test)?\W*([\d.]+) ?([kmg])/i;
const ERROR = /\b(?:error|precision|accuracy|absolute|relative)\b/i;
/** "In any case" is of letters only where it says how something is printed. */
export const ANY_CASE =
  /(?<=[\w`)] \(?)(?<!\b(?:and|but|that) )in (?:any|arbitrary) (?:letter )?(?:case|register)\b(?!,? (?:print|output|you (?:must|should|need|have))\b)|(?<!not )case[- ]insensitive|not case[- ]sensitive|\bcase (?:of [\w ]+ )?(?:does not matter|doesn't matter|is ignored)|\b(?:may|can|accept\w*)\b[^.]*\b(?:in|either) (?:either )?(?:upper|lower)(?:[- ]?case)? or (?:in )?(?:upper|lower)|\((?:upper|lower)(?:case)? or (?:upper|lower)(?:case)?\)/i;
const SMALL_NUMBER = /(?:([\d.]+) ?[×*x] ?)?10\^?[{(]? ?- ?(\d+)|([\d.]+)e-(\d+)|\b(0\.0\d+)/i;
/** As lines of a format. */
export function settingsOf({ legend, output }: Sections): string[] {
  const [header, answer] = [legend.join(" "), output.join(" ")];
  const [, time, timeUnit] = TIME.exec(header) ?? [];
  const [, memory, memoryUnit] = MEMORY.exec(header) ?? [];
  const tolerance =
    toleranceOf(sentencesOf(output)) ?? toleranceOf(sentencesOf(legend).filter((line) => /error/.test(line)));
  return [
    time && `time ${time} ${/^m/i.test(timeUnit) ? "ms" : "s"}`,
    memory && `memory ${memory} ${memoryUnit.toUpperCase()}B`,
    tolerance && `tolerance ${tolerance}`,
    ANY_CASE.test(answer) && "ignore case",
  ].filter((line) => typeof line === "string");
}

function toleranceOf(sentences: string[]): string | undefined {
  for (const sentence of sentences.filter((other) => ERROR.test(other))) {
    const [found, factor, exponent, mantissa, power, decimal] = SMALL_NUMBER.exec(sentence) ?? [];
    if (found) return decimal ?? `${factor ?? mantissa ?? 1}e-${exponent ?? power}`;
  }
  return undefined;
}
