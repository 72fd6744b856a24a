/** Settles what a layout leaves open of its values: their names, which of them are strings, and their first subscripts. */

import { isGeneric, type Name } from "../formulas/formula.js";
import { Sentence } from "../formulas/sentence.js";
import { fieldsNamed, isJoined, isRepeated, isString, NUMBER } from "../layout/fit.js";
import { type Claim, isCounter, type Known, relationsAmong, wholeField } from "./claim.js";

/** Joins the values that have no name to the names that the statement bounds and never brings in. */
export function adoptNames({ fields, constraints, told, story }: Known): void {
  const sentences = [...constraints, ...told, ...story];
  const orphans = new Map<string, Name>();
  // A letter that only the layout has given is no name of the statement's.
  const named = fields.filter(({ isAnonymous }) => !isAnonymous);
  for (const source of [...constraints, ...told]) {
    const sentence = new Sentence(source);
    const chains = sentence.partsLike("FORMULAS ?[≤<≥>] ?FORMULAS(?: ?[≤<≥>] ?FORMULAS)*");
    for (const name of sentence.namesIn(...chains))
      if (!isGeneric(name) && fieldsNamed(named, name).length === 0 && !orphans.has(name.base))
        orphans.set(name.base, name);
  }

  const lengths = [...orphans.values()].filter((name) => isCalledLength(name, sentences));
  for (const field of lengths.length === 1 ? fields.filter(isString) : []) {
    field.lengthName = lengths[0].base;
    orphans.delete(field.lengthName);
  }

  // Only where there are just as many of each kind can their order tell which is which.
  for (const isText of [false, true])
    for (const isList of [false, true]) {
      const nameless = fields.filter(
        (field) => field.isAnonymous && isRepeated(field) === isList && isString(field) === isText,
      );
      const names = [...orphans.values()].filter(({ base, indices }) =>
        isText ? sentences.some((sentence) => sentence.includes(`|${base}`)) : indices.length > 0 === isList,
      );
      const isTaken = ({ base }: Name): boolean =>
        fields.some((field) => field.name === base && !nameless.includes(field));
      if (names.length !== nameless.length || (!isList && names.length > 1) || names.some(isTaken)) continue;
      // Bounds may be listed in any order, which only counts where the alphabet agrees with it.
      if (names.some(({ base }, at) => at > 0 && base.localeCompare(names[at - 1].base) < 0)) continue;
      for (const [at, { base }] of names.entries()) {
        Object.assign(nameless[at], { base, name: base, isAnonymous: false });
        orphans.delete(base);
      }
    }
}

function isCalledLength({ base: name, indices }: Name, sentences: string[]): boolean {
  const said = new RegExp(
    String.raw`\blength (?:of \S+ )?(?:is |equals |is equal to )*${name}\b|\b${name} (?:\w+ ){0,3}(?:characters|letters)|\|\w\| ?= ?${name}\b|\b${name} ?= ?\|\w\||\b${name} (?:is|be) the length`,
  );
  return indices.length === 0 && sentences.some((sentence) => said.test(sentence));
}

/** With `1 ≤ p_i < i` there can be no p_1, so n − 1 such values are those from p_2 on. */
export function startParentsAtTwo(claims: Claim[]): void {
  for (const { left, relation, right } of relationsAmong(claims)) {
    const field = relation === "<" && isCounter(right) && wholeField(left);
    const block = field && !field.tokens.includes("0") && field.path.at(-1);
    if (block && /^\w+-1$/.test(block.count.format())) Object.assign(block, { first: 2 });
  }
}

/** A value whose samples are all digits may still be a string. */
export function markTexts({ fields, constraints, told, story }: Known): void {
  const counts = fields.flatMap(({ path }) => path.flatMap(({ count }) => count.names));
  for (const field of fields) {
    const name = String.raw`\b${field.base}(?:_\w|_\{[^}]*\})?`;
    const said = new RegExp(
      String.raw`${name}(?:(?:,| and) \w{1,2}(?:_\S+)?)* (?:(?:is|are)(?: an?| all| each| non-empty| binary)* strings?|consists? (?:only )?of|(?:is|are)(?: an?)? (?:\S+ )?(?:digit |01-)sequences?|is a \d+-character)|\bbinary number ${name}\b|\bstrings? (?:\S+ and )?${name}\b|character (?:of|in) ${name}\b`,
    );
    field.isText ||= isJoined(field) || field.tokens.some((token) => !NUMBER.test(token));
    // The letters of a string may be given as numbers.
    const areNumbers =
      field.path.at(-1)?.spacing === "spaces" && field.tokens.every((token) => NUMBER.test(token));
    field.isText ||=
      /^\w+$/.test(field.base) &&
      !field.isAnonymous &&
      !areNumbers &&
      !counts.some((count) => fieldsNamed(fields, count)[0] === field) &&
      !new RegExp(String.raw`\bintegers (?:\S+, )*${name}[,.]`).test(field.sentence ?? "") &&
      [...constraints, ...told, ...story].some((sentence) => said.test(sentence));
  }
}
