/** Chooses the sentences that may constrain the input, and reads each. */

import type { Fit } from "../layout/fit.js";
import { bringsIn } from "../layout/mentions.js";
import { CUES } from "../locales/cues.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import { admitted, type Claim, type GraphWord, type Known, type Reading } from "./claim.js";
import { boundsInStory, boundsOfSubtasks, onlyExplains, symbolsOfKeys, textsInStory } from "./implied.js";
import { adoptNames, markTexts, startParentsAtTwo } from "./naming.js";
import { boundsOverCases } from "./phrases/cases.js";
import { readSentence } from "./read-sentence.js";
import { givensIn, unrelatedPairsIn } from "./story.js";
import { boundsOfVertices } from "./vertices.js";
import { CONSTRAINS, CONSTRAINS_SINGLES } from "./vocabulary.js";
import { withoutAction } from "./wording.js";

const LAYOUT =
  /\b(?:lines?|rows?|input|tests?|test ?cases?|format|descriptions?|quer(?:y|ies)|follow\w*|order)\b/i;
const MEANS =
  /\b(?:means?|denot\w+|represent(?:s|ed|ing)?|describ\w+|determin\w+|specif\w+|indicat\w+|defin\w+|correspond\w*|stands? for|indexed|numbered|enumerated|separated|bidirectional|two-way|follow(?:s|ed by|ing is)?(?= (?:the |their |a )?(?:test cases )?description))\b|^(?:Otherwise|Character|Number)\b|^\S+ — |— \p{sc=Han}|\bi-th\b.*\b\w_i\b|\b\w_i\b.*\bi-th\b|\bis (?:(?:given|presented) by|(?:also )?equal to the)\b|\bthe i-th\b.* (?:is|equals(?: to)?) \w+_(?:i|\{i,j\})(?: \([^()]*\))?\.$|(?:_\S+|\b\w|-th \w+|of them) (?:is|are) the\b|^If (?:the \S+-th|\w_|\w ?=)|\bdescriptions\b|:$|\bif\b.*\b(?:if|otherwise)\b/iu;
/** These cannot constrain the input: advice on reading it, and what follows from the constraints. */
const ASIDE =
  /%lld|%I64d|\bcin\b|\bscanf\b|\b(?:fast|slow)\w* (?:input|output|I\/?O|read)|\bplay optimally|under the (?:given |above )?constraints|can be (?:shown|proved|proven|guaranteed)|possible to (?:show|prove)|\?$|\b(?:is not guaranteed|there is no guarantee)(?!.*\b(?:but|however|only)\b)|\b(?:are|processed)(?: completely)? independent|\bin (?:the )?decimal notation|\b(?:32|64)-bit\b.*\b(?:use|language)|^See Sample|^Print |^(?:Partial Scores?|Subscores)$|\bnot? (?:contain |have )?(?:any )?(?:other characters|spaces)(?:\.$|, such as)|\b(?:time|memory) limit\b|^\w+ \d$|points will be awarded|will get \d+ points|\bsubproblems\b|^Note that .*\b(?:can be|are) (?:connected by multiple|mutual|bidirectional)|^\w+ \S+ is \p{Lu}\p{Ll}+, and \w+ \S+ is \p{Lu}\p{Ll}+\.$|^(?:Each|Every|The i-th|In other words, each) query\b.* (?:one of the|the) (?:\w+ )*form(?:ats?)?\b[^≤]*$|^(?:Here,? )?\|\w\| (?:means|denotes|is) the length|(?:not? |n't )(?:be )?separated|^All [^.]* (?:except|other than) [^.]* are integers\.$/iu;
/** These are of other inputs, or define the answer, whatever formulas they have. */
const NO_RULE =
  /\bhacks?\b|^Pretests?\b|^(?:The |These )?constraints (?:of this problem )?(?:also )?guarantee|^Your (?:output|answer)\b|\b(?:irreducible|coprime)\b.*(?:≡|\bequiv\b|\bp?mod)|^(?:Here|Where),? \S+(?:\([^()]*\)+)? (?:denotes|means|stands for)\b[^≤<]*$/i;
/** A promise about the tests counts wherever it stands. */
const PROMISE =
  /^(?!If\b|.*\b(?:thus|so(?! that)|can (?:show|prove))\b).*\b(?:(?:the|all) (?:tests?|test ?cases|test data|inputs?|input data) (?:is|are|will be|were|was|have been) (?:such that|(?:randomly |always )?(?:generated|chosen|constructed|designed|made|given so))|^(?:In|For) (?:all|every) (?:the )?(?:tests?|test ?cases?|inputs?)\b(?!.*(?:print|output|answer|find|[^ -~≤≥≠×…]))|\bthere will (?:always|never) be\b|^At least one\b(?!.*\b(?:must|should|needs?|has to|if)\b).*\b(?:can|exists?|will)\b|For all tests,.*一定|\b(?:a solution|an answer|the answer) (?:will )?always exists?)/i;
/** "The same holds for the sum of q", after a sentence on the sum of n. */
const LIKEWISE = /^(?:This|The same)(?: \w+){1,3} (?:for|to) (the sum of \S+?)(?: values)?\.$/;
/** All that it says holds in only a part of the tests. */
const SUBTASK =
  /^(?!.*\b(?:all|every|each) (?:the )?(?:test|subtask)|.*\b100 ?(?:%|points))(?:(?! and )[^,;])*(?:\bsubtask|^\d+ points will be awarded|\bworth \d+ points|\d ?% of (?:the )?(?:test|data|points|score)|(?:\b(?:worth|getting|scoring) |^for |\()\d+ points)/i;
/** It sets a condition on the lines below it. */
const isHeading = (sentence: string): boolean =>
  sentence.endsWith(":")
    ? SUBTASK.test(sentence) ||
      /^(?:if|when|for (?!each test|all)|in (?:the )?(?:easy|hard)|group)\b/i.test(sentence)
    : /^subtasks?(?: \d+)?\W*(?:\d+ \w+\W*)?$/i.test(sentence);
const GUARANTEES = /(?<!\b(?:to|must|should|whether it is|whether .*|If it is|he is|she is) )\bguarantee/i;
/** In a story, this mostly simplifies the world, unless it speaks of what is given. */
const ASSUMPTION =
  /\b(?:may|can) (?:\w+ )?assume\b(?=.*(?:\b(?:answer|input|solution|exists?|distinct|at least|at most|no two|unique|given)\b|[≤<≠]))/i;
const LIMITS_OF_ALL = new RegExp(`^For all tests,(?!.*(?:${CUES.task})).*[≤<]`);
/** With one edge fewer than vertices, to be connected is to be a tree. */
const OF_A_TREE = new RegExp(
  String.raw`\b(?:a|the|this) (?:\w+ )?tree\b|\b(?:get|go|reach\w*|travel|walk|move|path|way|route)\b.*\b(?:(?:any|every|each)\b.*\b(?:any|every) other|between (?:any|every|each) (?:two|pair))\b|graph is connected|${CUES.tree}`,
);
/** These tell of the edges wherever they stand. */
const HINTS: [GraphWord, RegExp][] = [
  ["directed", /(?<!not |non-)\b(?:directed|oriented|one-way|unidirectional)\b/i],
  ["rooted", /\broot(?:ed)?\b/],
  ["mentions a tree", OF_A_TREE],
];

export function readClaims(sections: Sections, { fields, selectors }: Fit): Reading[] {
  const { constraints, input, legend, output, notes, subtasks } = sections;
  const told = sentencesOf(
    input.filter((line) => /\p{Ll}{3} | \p{Ll}{3}| is |\bno \p{sc=Han}|[≤<≥>=≠]/u.test(line)),
  );
  const story = sentencesOf(legend);
  const known: Known = { fields, selectors, constraints, told, story, recent: [], claims: [] };
  markTexts(known);
  adoptNames(known);
  const [outermost, ...others] = fields.slice(1).map(({ path }) => path[0]);
  const tests = others.every((block) => block === outermost) && /\btest/.test(told.join()) && outermost;

  const readSection = (sentences: string[], mayDescribe: boolean): Reading[] => {
    let isUnderHeading = false;
    return sentences.flatMap((sentence, at) => {
      const own = fields.filter((field) => field.sentence === sentence);
      if (own.length > 0) known.recent.unshift(own);
      if (own.length > 0 || sentence.endsWith(":")) isUnderHeading = false;
      isUnderHeading ||= own.length === 0 && isHeading(sentence);
      const isAside =
        NO_RULE.test(sentence) || (ASIDE.test(sentence) && !/[≤<]|(?<!not )guarantee/.test(sentence));
      if (own.length === 0 && (isAside || SUBTASK.test(sentence))) return [];
      const [, total] = LIKEWISE.exec(sentence) ?? [];
      const earlier = sentences[at - 1]?.split(/the sum of \w\b/i) ?? [];
      if (total && earlier.length === 2) return { ...readSentence(earlier.join(total), known), sentence };
      const bounds = mayDescribe ? withoutAction(sentence, selectors) : undefined;
      if (bounds !== undefined) return { ...readSentence(bounds, known), sentence };
      const describes =
        own.length > 0 || (bringsIn(sentence) && LAYOUT.test(sentence)) || MEANS.test(sentence);
      const isOfSingles =
        own.length > 0 && own.every(({ isText, path }) => !isText && path.every((block) => block === tests));
      const telltales = isOfSingles ? CONSTRAINS_SINGLES : CONSTRAINS;
      const reading = readSentence(sentence, known, mayDescribe && describes ? telltales : undefined);
      if (mayDescribe && own.length === 0 && !reading.isUnderstood && onlyExplains(sentence, fields))
        return [];
      return isUnderHeading && reading.claims.length > 0 ? admitted(sentence) : reading;
    });
  };
  const ofAllTests = sentencesOf(notes).filter(
    (note) =>
      note.startsWith("It is guaranteed") || !/\b(?:sample|example|first|second|third|this)\b/i.test(note),
  );
  const guarantees = [...story, ...sentencesOf(output), ...ofAllTests].filter(
    (sentence) =>
      [GUARANTEES, LIMITS_OF_ALL, ASSUMPTION, PROMISE].some((sign) => sign.test(sentence)) &&
      ![ASIDE, NO_RULE].some((sign) => sign.test(sentence)),
  );
  const hasLists = fields.some(({ isText, path }) => isText || path.some((block) => block !== tests));
  const givens = givensIn(known, hasLists);
  const hints = HINTS.filter(([, sign]) => [...story, ...told].some((sentence) => sign.test(sentence)));

  const readings = [
    ...readSection(constraints, false),
    ...readSection(told, true),
    ...guarantees.map((sentence) => readSentence(sentence, known)),
    ...givens,
  ];
  const { claims } = known;
  claims.push(...readings.flatMap((reading) => reading.claims));
  const stated = claims.length;
  startParentsAtTwo(claims);
  // Each step goes by the claims that are known before it.
  claims.push(
    ...boundsOverCases(claims),
    ...symbolsOfKeys(known),
    ...boundsInStory(known),
    ...textsInStory(known),
  );
  claims.push(...boundsOfSubtasks(subtasks, known));
  claims.push(...boundsOfVertices(known), ...hints.map(([word]): Claim => ({ kind: "graph", word })));
  const implied = { sentence: "", claims: claims.slice(stated), isUnderstood: true };
  return [...readings, ...unrelatedPairsIn(known).map(admitted), implied];
}
