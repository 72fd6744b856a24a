/** Chooses the sentences that may constrain the input, and reads each. */

import { type Fit, type FittedField, isJoined, NUMBER } from "../layout/fit.js";
import { bringsIn } from "../layout/prose-steps.js";
import { type Sections, sentencesOf } from "../text/sections.js";
import type { Reading } from "./claim.js";
import { readSentence } from "./read-sentence.js";
import { givenIn, STRUCTURES } from "./story.js";
import { CONSTRAINS } from "./vocabulary.js";

const LAYOUT =
  /\b(?:lines?|rows?|input|tests?|test ?cases?|format|descriptions?|quer(?:y|ies)|follow\w*|order)\b/i;
const MEANS =
  /\b(?:means?|denot\w+|represent(?:s|ed|ing)?|describ\w+|indicat\w+|defin\w+|correspond\w*|stands? for|indexed|numbered|enumerated|separated|bidirectional)\b|(?:_\S+|\b\w|-th \w+|of them) (?:is|are) the\b|^If (?:the \S+-th|\w_|\w ?=)|\bdescriptions\b|:$|\bif\b.*\b(?:if|otherwise)\b/i;
/** These cannot constrain the input: advice on reading it, and what follows from the constraints. */
const ASIDE =
  /%lld|%I64d|\bcin\b|\bscanf\b|\b(?:fast|slow)\w* (?:input|output|I\/?O|read)|\bplay optimally|under the (?:given |above )?constraints|constraints guarantee|can be (?:shown|proved|proven)|possible to (?:show|prove)|\?$|^All [^.]* (?:except|other than) [^.]* are integers\.$/i;
/** All that it says holds in only a part of the tests. */
const SUBTASK =
  /^(?!.*\b(?:all|every|each) (?:the )?(?:test|subtask)|.*\b100 ?(?:%|points))(?:(?! and )[^,;])*(?:\bsubtask|\d ?% of (?:the )?(?:test|data|points|score)|(?:\b(?:worth|getting|scoring) |^for |\()\d+ points)/i;
/** It sets a condition on the lines below it. */
const isHeading = (sentence: string): boolean =>
  sentence.endsWith(":")
    ? SUBTASK.test(sentence) ||
      /^(?:if|when|for (?!each test|all)|in (?:the )?(?:easy|hard)|group)\b/i.test(sentence)
    : /^subtasks?(?: \d+)?\W*(?:\d+ \w+\W*)?$/i.test(sentence);
const GUARANTEES = /\bguarantee|\b(?:may|can) assume\b/i;
const DIRECTED = /(?<!not |non-)\b(?:directed|one-way|unidirectional)\b/i;

export function readClaims(
  { constraints, input, legend, output, notes }: Sections,
  { fields }: Fit,
): Reading[] {
  const told = sentencesOf(input.filter((line) => /\p{Ll}{3} | \p{Ll}{3}| is |[≤<≥>=≠]/u.test(line)));
  const story = sentencesOf(legend);
  markTexts(fields, [...constraints, ...told, ...story]);
  const recent: FittedField[][] = [];
  const read = (sentence: string, telltales?: RegExp): Reading =>
    readSentence(sentence, { fields, recent, telltales });

  const readSection = (sentences: string[], mayDescribe: boolean): Reading[] => {
    let isUnderHeading = false;
    return sentences.flatMap((sentence) => {
      const own = fields.filter((field) => field.sentence === sentence);
      if (own.length > 0) recent.unshift(own);
      if (own.length > 0 || sentence.endsWith(":")) isUnderHeading = false;
      isUnderHeading ||= own.length === 0 && isHeading(sentence);
      const isAside = ASIDE.test(sentence) && !/[≤<]|(?<!constraints )guarantee/.test(sentence);
      if (own.length === 0 && (isAside || SUBTASK.test(sentence))) return [];
      const describes =
        own.length > 0 || (bringsIn(sentence) && LAYOUT.test(sentence)) || MEANS.test(sentence);
      const reading = read(sentence, mayDescribe && describes ? CONSTRAINS : undefined);
      return isUnderHeading && reading.claims.length > 0
        ? { sentence, claims: [], isUnderstood: false }
        : reading;
    });
  };
  const guarantees = [
    ...story,
    ...sentencesOf(output),
    ...sentencesOf(notes).filter((note) => /^It is guaranteed/.test(note)),
  ].filter((sentence) => GUARANTEES.test(sentence) && !ASIDE.test(sentence));
  const givens = story.flatMap((sentence) => {
    const given = givenIn(sentence, constraints, fields);
    return given ? { ...read(given, STRUCTURES), sentence } : [];
  });
  const isDirected = [...story, ...told].some((sentence) => DIRECTED.test(sentence));
  const direction: Reading = {
    sentence: "",
    claims: [{ kind: "graph", word: "directed" }],
    isUnderstood: true,
  };
  return [
    ...readSection(constraints, false),
    ...readSection(told, true),
    ...guarantees.map((sentence) => read(sentence)),
    ...givens,
    ...(isDirected ? [direction] : []),
  ];
}

/** A value whose samples are all digits may still be a string. */
function markTexts(fields: FittedField[], sentences: string[]): void {
  for (const field of fields) {
    const name = String.raw`\b${field.base}(?:_\w|_\{[^}]*\})?`;
    const said = new RegExp(
      String.raw`${name}(?:(?:,| and) \w{1,2}(?:_\S+)?)* (?:(?:is|are)(?: an?| all| each| non-empty| binary)* strings?|consists? of)|\bstrings? (?:\S+ and )?${name}\b|character (?:of|in) ${name}\b`,
    );
    field.isText ||= isJoined(field) || field.tokens.some((token) => !NUMBER.test(token));
    field.isText ||=
      /^\w+$/.test(field.base) && !field.isAnonymous && sentences.some((sentence) => said.test(sentence));
  }
}
