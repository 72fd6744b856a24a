/** What a statement says of how answers are judged, and whether more than one may be right, which few say outright. */

import { type Sections, type StatementSample, sentencesOf } from "./text/sections.js";

/** Where each language has its own, the first is that of C and C++. */
const TIME =
  /(?:time limit(?: per test)?|时间限制|時間制限)\W*(?:C\W+)*((?=[\d.]*[1-9])\d{1,6}(?:\.\d+)?)[ `]*(ms|milli|s|毫|秒)/i;
const MEMORY =
  /(?:memory limit(?: per test)?|(?:内存|空间)限制|メモリ制限)\W*(?:C\W+)*((?=[\d.]*[1-9])\d{1,6}(?:\.\d+)?)[ `]*([kmg])/i;
const ERROR = /\b(?:error|precision|accuracy|absolute|relative|differs?)\b/i;
/** "In any case" is of letters only where it says how something is printed. */
const ANY_CASE =
  /(?<=[\w`)] \(?)(?<!\b(?:and|but|that) )in (?:any|arbitrary) (?:letter )?(?:case|register)\b(?!,? (?:print|output|you (?:must|should|need|have))\b)|(?<!not )case[- ]insensitive|not case[- ]sensitive|\bcase (?:of [\w ]+ )?(?:does not matter|doesn't matter|is ignored)|\b(?:may|can|accept\w*)\b[^.]*\b(?:in|either) (?:either )?(?:upper|lower)(?:[- ]?case)? or (?:in )?(?:upper|lower)|\((?:upper|lower)(?:case)? or (?:upper|lower)(?:case)?\)/i;
const SMALL_NUMBER = /(?:([\d.]+) ?[×*x] ?)?10\^?[{(]? ?- ?(\d+)|([\d.]+)e-(\d+)|\b(0\.0\d+)/i;

/** As lines of a format. */
export function settingsOf({ legend, constraints, output, limits }: Sections): string[] {
  const [, time, timeUnit] = TIME.exec(limits) ?? [];
  const [, memory, memoryUnit] = MEMORY.exec(limits) ?? [];
  const elsewhere = sentencesOf([...legend, ...constraints]).filter((line) => /error/.test(line));
  const tolerance = toleranceOf(sentencesOf(output)) ?? toleranceOf(elsewhere);
  return [
    time && `time ${time} ${/^[m毫]/i.test(timeUnit) ? "ms" : "s"}`,
    memory && `memory ${Number(memory) * 1024 ** ("kmg".indexOf(memoryUnit.toLowerCase()) - 1)} MB`,
    tolerance && `tolerance ${tolerance}`,
    ANY_CASE.test(output.join(" ")) && "ignore case",
  ].filter((line) => typeof line === "string");
}

function toleranceOf(sentences: string[]): string | undefined {
  for (const sentence of sentences.filter((other) => ERROR.test(other))) {
    const [found, factor, exponent, mantissa, power, decimal] = SMALL_NUMBER.exec(sentence) ?? [];
    if (found) return decimal ?? `${factor ?? mantissa ?? 1}e-${exponent ?? power}`;
  }
  return undefined;
}

const MANY_ANSWERS =
  /(?<!(?:not|n't|never) )\b(?:print|output|find|return|report)(?:ing)? (?:any\b|one (?:such|of them))|\b(?:multiple|several) ways\b.*\b(?:use|choose|pick) any\b|\bany (?:one )?of (?:them|these|those|the (?:\w+ )?(?:solutions|answers))\b[^.]*(?:accepted|printed|correct)|(?:multiple|several|many|more than one)(?: \w+){0,2} (?:solutions?|answers?)\b|(?<!\b(?:if|when|after|by \w+ing|(?:can|may) (?!print|output|be|list|write|go|follow|appear|come)\w+)\b[^,.]*)in (?:any|arbitrary) order|(?<!\b(?:can|possible to) )\bconstruct (?:an?|one|some|any)\b|any (?:\w+ ){0,6}(?:will be|is) (?:accepted|considered correct)/i;

const ANOTHER_ANSWER =
  /\balso (?:be )?(?:accepted|considered correct)|\bany output that satisfies|\bother valid\b|\banother (?:possible|valid|correct|accepted) (?:output|answer|solution)/i;

/** The answer is something to be built, and not a fact about the input. */
const WITNESS = new RegExp(
  [
    // Limits on what is printed.
    String.raw`\(-?\d[^()]*≤ ?(?![ij]\b)[a-z][^()]*≤[^()]*\)`,
    String.raw`\b(?:print|output|construct|find)\b[^.]*\b(?:such that|so that|satisf(?:ies|ying)|(?:required|desired|suitable|valid|resulting optimal) (?:path|permutation|sequence|array|matrix|table|tree|graph|string|set|order))`,
    String.raw`\b(?:next|following|second|then|after that)\b[^.]*\b(?:operations?|moves?|steps?|actions|swaps|indices|indexes|description|cycles?|path|route|edges?|order of)\b`,
    String.raw`\bprint (?:a|one) (?:solution|way|program)\b|\bconstruct(?:ed|ion)\b|\bsuch an? \w+ exists, print it\b|\byour sequence of operations\b`,
    // What backs up a yes.
    String.raw`\b(?:if|in case)\b[^.,]*\banswer is (?:\x60(?:yes|win)\x60|positive)[^.]*\b(?:print|output)\b[^.]*\b(?:integers|numbers|lines)\b`,
    String.raw`\bmust form\b|\blines,? each describing|\boperations you perform|\beach of the (?:following|next) \S+ lines should\b|\bpath as\b|(?:not|n't) (?:need|have) to minimi[sz]e`,
  ].join("|"),
  "i",
);
const IMPOSSIBLE =
  /\bimpossible|\bno (?:solution|such|way|answer)|not (?:exist|possible|achievable)|n't exist|there (?:is|exists) (?:an? |such |no\b)/i;
const OTHERWISE =
  /^Otherwise\b(?!.*\b(?:two|three) (?:space-separated )?(?:integers|numbers)\b.*(?:min|max))|\botherwise,? (?:print|output) [a-z] /;

/** The statement itself chooses among the answers. */
const ONE_ANSWER =
  /lexicographical|\bunique|the (?:m(?:in|ax)im\w+|smallest|largest) one|(?:print|output|choose|find) the (?:one|\w+) (?:with|that has|where) the (?:min|max|small|larg|least)|(?:increasing|ascending|sorted|alphabetical) order|\ball (?:the )?possible\b|modulo/i;

/** Each line of each answer is one number or one word, as no construction is. Answers that all say no show nothing. */
function arePlain(samples: StatementSample[]): boolean {
  const lines = samples.flatMap(({ output = "" }) => output.trim().split(/ *\n */));
  const areAll = (answer: RegExp): boolean => lines.every((line) => answer.test(line));
  return areAll(/^(?:-?[\d.]+|yes|no)$/i) && (lines.length === 0 || !areAll(/^(?:-1|no)$/i));
}

/** The sentence that allows more than one answer, if there is one. */
export function manyAnswers(sections: Sections): string | undefined {
  const { legend, output, notes, samples } = sections;
  const told = sentencesOf(output);
  const aboutAnswers = sentencesOf(legend).filter((sentence) =>
    /\b(?:print|output|accepted)\b|find (?:one|any)|^Construct\b/i.test(sentence),
  );
  const stated = [...told, ...aboutAnswers].find(
    (sentence) =>
      MANY_ANSWERS.test(sentence) &&
      !ANY_CASE.test(sentence) &&
      !ONE_ANSWER.test(sentence.replace(/.*\bany\b.*/, "")),
  );
  // A tolerance, or a free choice of case, is reason enough for a sample to have other answers.
  const isLenient = settingsOf(sections).some((line) => /^(?:tolerance|ignore)/.test(line));
  const noted = isLenient ? undefined : sentencesOf(notes).find((note) => ANOTHER_ANSWER.test(note));
  if (stated || noted) return stated ?? noted;
  if (arePlain(samples) || [...told, ...aboutAnswers].some((sentence) => ONE_ANSWER.test(sentence)))
    return undefined;
  return told.find(
    (sentence, at) =>
      WITNESS.test(sentence) || (OTHERWISE.test(sentence) && IMPOSSIBLE.test(told[at - 1] ?? sentence)),
  );
}

const BEST_OR_NONE =
  /\b(?:m(?:in|ax)im\w+|optimal|(?:small|larg|short|long|few|cheap|great)est|least|best|impossible|there (?:is|are|exists?) no|(?:not|n't) (?:exist|possible))\b|-1\b|`no`|最/i;

/** A checker cannot see by itself that an answer is the best, or that there is none. */
export function needsReference({ output, legend }: Sections): boolean {
  const asked = [...output, ...legend.slice(-2)].join(" ");
  return BEST_OR_NONE.test(asked.replace(/(?:not|n't) (?:need|have|required) to m\w+|at least/g, ""));
}
