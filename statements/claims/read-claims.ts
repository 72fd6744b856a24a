/** Chooses the sentences that may constrain the input, and reads each. */

import { type Fit, type FittedField, isJoined, NUMBER } from "../layout/fit.js";
import { bringsIn } from "../layout/prose-steps.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import type { Claim, GraphWord, Reading } from "./claim.js";
import { boundsInStory, lengthsInStory, onlyExplains, symbolsOfKeys } from "./implied.js";
import { adoptNames } from "./naming.js";
import { boundsOverCases } from "./phrases/cases.js";
import { readSentence } from "./read-sentence.js";
import { givenIn, STRUCTURES } from "./story.js";
import { CONSTRAINS, CONSTRAINS_SINGLES } from "./vocabulary.js";

const LAYOUT =
  /\b(?:lines?|rows?|input|tests?|test ?cases?|format|descriptions?|quer(?:y|ies)|follow\w*|order)\b/i;
const MEANS =
  /\b(?:means?|denot\w+|represent(?:s|ed|ing)?|describ\w+|determin\w+|specif\w+|indicat\w+|defin\w+|correspond\w*|stands? for|indexed|numbered|enumerated|separated|bidirectional|two-way|follow(?:s|ed by|ing is)?(?= (?:the |their |a )?(?:test cases )?description))\b|^(?:Otherwise|Character|Number)\b|^\S+ — |\bthe i-th\b.* (?:is|equals(?: to)?) \w+_(?:i|\{i,j\})(?: \([^()]*\))?\.$|(?:_\S+|\b\w|-th \w+|of them) (?:is|are) the\b|^If (?:the \S+-th|\w_|\w ?=)|\bdescriptions\b|:$|\bif\b.*\b(?:if|otherwise)\b/i;
/** These cannot constrain the input: advice on reading it, and what follows from the constraints. */
const ASIDE =
  /%lld|%I64d|\bcin\b|\bscanf\b|\b(?:fast|slow)\w* (?:input|output|I\/?O|read)|\bplay optimally|under the (?:given |above )?constraints|constraints guarantee|can be (?:shown|proved|proven)|possible to (?:show|prove)|\?$|\bhacks?\b|\b(?:are|processed) independent|\bin decimal notation|^Partial Scores?$|^\w+ \d$|points will be awarded|will get \d+ points|\bsubproblems\b|^Note that .*\b(?:can be|are) (?:connected by multiple|mutual|bidirectional)|^\w+ \S+ is \p{Lu}\p{Ll}+, and \w+ \S+ is \p{Lu}\p{Ll}+\.$|^(?:Each|Every|The i-th|In other words, each) query\b.* (?:one of the|the) (?:\w+ )*form(?:ats?)?\b[^≤]*$|^(?:Here,? )?\|\w\| (?:means|denotes|is) the length|(?:not? |n't )(?:be )?separated|^All [^.]* (?:except|other than) [^.]* are integers\.$/iu;
/** All that it says holds in only a part of the tests. */
const SUBTASK =
  /^(?!.*\b(?:all|every|each) (?:the )?(?:test|subtask)|.*\b100 ?(?:%|points))(?:(?! and )[^,;])*(?:\bsubtask|\d ?% of (?:the )?(?:test|data|points|score)|(?:\b(?:worth|getting|scoring) |^for |\()\d+ points)/i;
/** It sets a condition on the lines below it. */
const isHeading = (sentence: string): boolean =>
  sentence.endsWith(":")
    ? SUBTASK.test(sentence) ||
      /^(?:if|when|for (?!each test|all)|in (?:the )?(?:easy|hard)|group)\b/i.test(sentence)
    : /^subtasks?(?: \d+)?\W*(?:\d+ \w+\W*)?$/i.test(sentence);
const GUARANTEES = /(?<!\b(?:to|must|should|whether it is|whether .*|If it is|he is|she is) )\bguarantee/i;
/** In a story, this mostly simplifies the world, unless it speaks of what is given. */
const ASSUMPTION =
  /\b(?:may|can) assume\b(?=.*(?:\b(?:answer|input|solution|exists?|distinct|at least|at most|no two|unique|given)\b|[≤<≠]))/i;
/** These tell of the edges wherever they stand. */
const HINTS = {
  directed: /(?<!not |non-)\b(?:directed|oriented|one-way|unidirectional)\b/i,
  // With one edge fewer than vertices, to be connected is to be a tree.
  "mentions a tree":
    /\b(?:a|the|this) (?:\w+ )?tree\b|\b(?:get|go|reach\w*|travel|walk|move|path|way|route)\b.*\b(?:(?:any|every|each)\b.*\b(?:any|every) other|between (?:any|every|each) (?:two|pair))\b/,
};

export function readClaims(
  { constraints, input, legend, output, notes }: Sections,
  { fields, selectors }: Fit,
): Reading[] {
  const told = sentencesOf(input.filter((line) => /\p{Ll}{3} | \p{Ll}{3}| is |[≤<≥>=≠]/u.test(line)));
  const story = sentencesOf(legend);
  markTexts(fields, [...constraints, ...told, ...story]);
  adoptNames(fields, [...constraints, ...told], story);
  const recent: FittedField[][] = [];
  const tests =
    fields[1]?.path[0] &&
    fields.slice(1).every(({ path }) => path[0] === fields[1].path[0]) &&
    /\btest/.test(told.join())
      ? fields[1].path[0]
      : undefined;
  const read = (sentence: string, telltales?: RegExp): Reading =>
    readSentence(sentence, { fields, recent, telltales, selectors });

  const readSection = (sentences: string[], mayDescribe: boolean): Reading[] => {
    let isUnderHeading = false;
    return sentences.flatMap((sentence) => {
      const own = fields.filter((field) => field.sentence === sentence);
      if (own.length > 0) recent.unshift(own);
      if (own.length > 0 || sentence.endsWith(":")) isUnderHeading = false;
      isUnderHeading ||= own.length === 0 && isHeading(sentence);
      const isAside =
        ASIDE.test(sentence) &&
        (/\bhacks?\b/.test(sentence) || !/[≤<]|(?<!constraints )guarantee/.test(sentence));
      if (own.length === 0 && (isAside || SUBTASK.test(sentence))) return [];
      const describes =
        own.length > 0 || (bringsIn(sentence) && LAYOUT.test(sentence)) || MEANS.test(sentence);
      const isOfSingles =
        own.length > 0 && own.every(({ isText, path }) => !isText && path.every((block) => block === tests));
      const whole = read(
        sentence,
        mayDescribe && describes ? (isOfSingles ? CONSTRAINS_SINGLES : CONSTRAINS) : undefined,
      );
      const reading =
        mayDescribe && own.length === 0 && !whole.isUnderstood && onlyExplains(sentence, fields)
          ? { sentence, claims: [], isUnderstood: true }
          : whole;
      return isUnderHeading && reading.claims.length > 0
        ? { sentence, claims: [], isUnderstood: false }
        : reading;
    });
  };
  const guarantees = [
    ...story,
    ...sentencesOf(output),
    ...sentencesOf(notes).filter((note) => /^It is guaranteed/.test(note)),
  ].filter((sentence) => (GUARANTEES.test(sentence) || ASSUMPTION.test(sentence)) && !ASIDE.test(sentence));
  const givens = story.flatMap((sentence) => {
    const given = givenIn(sentence, constraints, fields);
    return given ? { ...read(given, STRUCTURES), sentence } : [];
  });
  const hints = Object.entries(HINTS).flatMap(([word, sign]): Claim[] =>
    [...story, ...told].some((sentence) => sign.test(sentence))
      ? [{ kind: "graph", word: word as GraphWord }]
      : [],
  );

  const readings = [
    ...readSection(constraints, false),
    ...readSection(told, true),
    ...guarantees.map((sentence) => read(sentence)),
    ...givens,
  ];
  const claims = readings.flatMap((reading) => reading.claims);
  const implied = [
    ...boundsOverCases(claims),
    ...symbolsOfKeys(fields, told, claims),
    ...boundsInStory(story, fields, claims, read),
    ...lengthsInStory(story, fields, claims, read),
  ];
  return [
    ...readings,
    {
      sentence: "",
      claims: [...implied, ...hints],
      isUnderstood: true,
    },
  ];
}

/** A value whose samples are all digits may still be a string. */
function markTexts(fields: FittedField[], sentences: string[]): void {
  for (const field of fields) {
    const name = String.raw`\b${field.base}(?:_\w|_\{[^}]*\})?`;
    const said = new RegExp(
      String.raw`${name}(?:(?:,| and) \w{1,2}(?:_\S+)?)* (?:(?:is|are)(?: an?| all| each| non-empty| binary)* strings?|consists? of|(?:is|are)(?: an?)? (?:\S+ )?(?:digit |01-)sequences?|is a \d+-character)|\bbinary number ${name}\b|\bstrings? (?:\S+ and )?${name}\b|character (?:of|in) ${name}\b`,
    );
    field.isText ||= isJoined(field) || field.tokens.some((token) => !NUMBER.test(token));
    // The letters of a string may be given as numbers.
    const areNumbers =
      field.path.at(-1)?.spacing === "spaces" && field.tokens.every((token) => NUMBER.test(token));
    field.isText ||=
      /^\w+$/.test(field.base) &&
      !field.isAnonymous &&
      !areNumbers &&
      sentences.some((sentence) => said.test(sentence));
  }
}
