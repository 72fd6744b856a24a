/** What a statement says of how answers are judged. */

import { type Sections, sentencesOf } from "./text/sections.js";

const TIME = /time limit(?: per test)?\W*([\d.]+) ?(ms|milli|s)/i;
const MEMORY = /memory limit(?: per test)?\W*([\d.]+) ?([kmg])/i;
const ERROR = /\b(?:error|precision|accuracy|absolute|relative)\b/i;
const ANY_CASE =
  /in (?:any|either|arbitrary) (?:case|register)|case[- ]insensitive|not case[- ]sensitive|(?:upper|lower)(?:[- ]?case)? or (?:upper|lower)[- ]?case|\((?:upper|lower) or (?:upper|lower)\)/i;
const MANY_ANSWERS =
  /\b(?:print|output|find|return|report)(?:ing)? (?:any\b|one (?:such|of them))|\bany (?:one )?of (?:them|these|those|the (?:\w+ )?(?:solutions|answers))\b[^.]*(?:accepted|printed|correct)|(?:multiple|several|many|more than one)(?: \w+){0,2} (?:solutions?|answers?)\b|in (?:any|arbitrary) order|\bconstruct (?:an?|one)\b|any (?:\w+ ){0,3}(?:will be|is) (?:accepted|considered correct)/i;

const ANOTHER_ANSWER =
  /\balso (?:be )?(?:accepted|considered correct)|\bany output that satisfies|\bother valid\b/i;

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
    const [, exponent, decimal] = /(?:10\^?\{? ?|1[eE])- ?(\d+)|(0\.0+1)\b/.exec(sentence) ?? [];
    if (exponent || decimal) return decimal ?? `1e-${exponent}`;
  }
  return undefined;
}

/** The sentence that allows more than one answer, if there is one. */
export function manyAnswers(sections: Sections): string | undefined {
  const { legend, output, notes } = sections;
  const aboutAnswers = sentencesOf(legend).filter((sentence) =>
    /\b(?:print|output|accepted)\b|find one/i.test(sentence),
  );
  const stated = [...sentencesOf(output), ...aboutAnswers].find(
    (sentence) => MANY_ANSWERS.test(sentence) && !ANY_CASE.test(sentence),
  );
  // A tolerance, or a free choice of case, is reason enough for a sample to have other answers.
  const isLenient = settingsOf(sections).some((line) => /^(?:tolerance|ignore)/.test(line));
  return stated ?? (isLenient ? undefined : sentencesOf(notes).find((note) => ANOTHER_ANSWER.test(note)));
}
