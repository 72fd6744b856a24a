/** Which fields a sentence may speak of, and its words as the phrases know them. */

import type { FittedField } from "../layout/fit.js";
import { numberOf, ORDINALS } from "../layout/mentions.js";
import { CUES } from "../locales/cues.js";
import { REWRITES, rewritten } from "./rewrites.js";

/** A letter that is a subscript, and no name, counts rounds as `i` does. */
function withUsualIndex(sentence: string, fields: readonly FittedField[]): string {
  const isIndex = (letter: string): boolean =>
    !fields.some(({ base, label }) => base === letter || label.includes(letter));
  const letter = sentence.match(/(?<=_)[lmo-z]\b/g)?.find(isIndex);
  if (!letter || /\bi\b|_i/.test(sentence)) return sentence;
  return sentence.replace(new RegExp(`(?<=_|\\b)${letter}\\b`, "g"), "i");
}

const IN_QUERY = new RegExp(
  String.raw`\b(?:[Ff]or|[Ii]n) (?:an?|each|every|all|the) quer(?:y|ies) (?:of (?:the )?(?:type (\d)|(${ORDINALS.join("|")}|\d)(?:-?(?:st|nd|rd|th))? (?:kind|type))|(?:in|of) the form(?:at)? \x60(\w+) [^\x60]*\x60)(?:,|\.?$)|^If (\w+?)(?:_\w)? ?= ?(\d),(?: then)?(?: it is followed by)?`,
);

/** The first word of the kind of query that a sentence is about, if the layout has that kind. */
function queryOf(sentence: string, fields: readonly FittedField[]): string | undefined {
  const [found, type, ordinal = "", word, name, value] = IN_QUERY.exec(sentence) ?? [];
  const option = type ?? word ?? value ?? numberOf(ordinal);
  // Only the word that starts a query has no field.
  const isOfKind = found && !fields.some(({ base }) => base === name);
  return isOfKind && fields.some((field) => field.option === option) ? option : undefined;
}

/** A sentence that draws one kind of query goes on to tell what it does, in any words. Only its bounds are about the input. */
const FORM =
  /^(?:(?:The|A) query of [a-z ]+ line )?`?(\d)`?(?: [A-Za-z]{1,3}(?:_\w)?)*`?(?: ?\((?<bounds>[^()]*≤[^()]*)\))?(?: ?[:—–]| -|,? (?:and )?(?:meaning|denoting|means))(?<action>.*)/;
/** What must hold for the query to be done. */
const DEMANDS = new RegExp(
  String.raw`guarantee|assume|\b(?:always|never|valid|exists?|present|already|currently|yet|been|non-empty|is not)\b|[≤<≥>≠∈]|${CUES.moment}`,
  "i",
);
/** The rounds that it acts on. */
const COUNTERS = /\w+ ?[≤<] ?[ijk] ?[≤<] ?\w+/g;

/** The sentence with only its bounds, and those held to its own kind. */
export function withoutAction(sentence: string, selectors: readonly FittedField[]): string | undefined {
  const match = FORM.exec(sentence);
  const { bounds = "", action = "" } = match?.groups ?? {};
  const isKind = match && selectors.some(({ choices }) => choices?.includes(match[1]));
  if (!isKind || DEMANDS.test(action.replace(COUNTERS, ""))) return undefined;
  return bounds && `For each query of type ${match[1]}, ${bounds}.`;
}

/** The fields that a sentence may speak of. Those that it brings in hide any others of their names. */
export function fieldsInScope(sentence: string, fields: readonly FittedField[]): readonly FittedField[] {
  const query = queryOf(sentence, fields);
  const own = fields.filter((field) => field.sentence === sentence);
  const isHidden = (field: FittedField): boolean =>
    !own.includes(field) &&
    own.some(
      ({ base, label, path, isBare }) =>
        base === field.base && label === field.label && (isBare || path.length === field.path.length),
    );
  // In a line of its own, c_i is another value than the c of some earlier lines.
  const isNamesake = ({ base, isBare, path, sentence: told }: FittedField): boolean =>
    Boolean(isBare && told !== sentence && path.length > 0 && sentence.includes(`${base}_i`)) &&
    own.some((field) => field.path.length > 0 && !field.path.includes(path[path.length - 1]));
  return fields.filter(
    (field) => !isHidden(field) && !isNamesake(field) && (!query || !field.option || field.option === query),
  );
}

export function reworded(source: string, fields: readonly FittedField[]): string {
  const said = queryOf(source, fields) ? source.replace(IN_QUERY, "") : source;
  const sentence = said.includes("…") ? said : withUsualIndex(said, fields);
  const setting = { sentence, fields };
  return Object.values(REWRITES).reduce((text, rewrite) => rewritten(text, rewrite, setting), sentence);
}
