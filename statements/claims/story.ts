/** The sentences of a story that tell what is given, though they do not call it a guarantee. */

import type { FittedField } from "../layout/fit.js";
import { CONDITION } from "./vocabulary.js";

const INTRODUCES =
  /^(?:You(?: are|'re| will be) given|Given|We have|There (?:is|are)(?!.* (?:such|so) that)|\w+ has(?! \w+ed to))\b/;
const ASSERTS = /^(?:(?:It(?: is|'s) (?:also )?known|We know) that|Here,|All\b|No two\b)/;
const TASK =
  /,? (?:and )?\b(?:find|print|determine|count|compute|calculate|output|how many|what|please|can you|your task|you (?:have|need|are) to)\b.*/i;
const RELATION = /(?:\bsatisfy|^(?:It holds|Assume) that|^Let|,) (\w+) ?[≤<≥>≠] ?(\w+)/;
/** A story has any words, so only these show that it constrains the input. */
export const STRUCTURES =
  /\b(?:distinct|permutation|tree|binary(?= \0| tree)|simple|connected (?:\w+ )*graph|convex|acyclic|prime|sorted|result of|(?:in|de)creasing)\b|\bno two\b|\bco-?prime|\b(?:different|even|odd) (?:integer|number)|(?<=(?:with|where|that|satisfying|Here,|\() ?\d?[a-z]\w* ?)[≤<≥>≠]/i;

/** The part of a sentence that may constrain the input. Words that the constraints have too are left to those. */
export function givenIn(
  sentence: string,
  constraints: string[],
  fields: readonly FittedField[],
): string | undefined {
  const given = sentence.replace(TASK, "");
  const isNews = given
    .match(new RegExp(STRUCTURES, "gi"))
    ?.some((word) => !/\w/.test(word) || !constraints.some((other) => other.includes(word)));
  const tells = INTRODUCES.test(sentence) || (constraints.length === 0 && ASSERTS.test(sentence));
  const isValue = (name: string): boolean =>
    fields.some((field) => field.name === name && field.path.length === 0);
  const relatesValues = RELATION.exec(given)?.slice(1).every(isValue) && !CONDITION.test(given);
  // A sentence that leads into a list of conditions defines a word.
  return ((tells && isNews) || relatesValues) && !/\bif:?$/.test(given) ? given : undefined;
}
