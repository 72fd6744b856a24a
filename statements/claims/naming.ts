/** Joins the values that a layout leaves without a name to the names that the statement bounds and never brings in. */

import { formatFormula, type Name } from "../formulas/formula.js";
import { pattern, Sentence } from "../formulas/sentence.js";
import { type FittedField, fieldsNamed, isJoined } from "../layout/fit.js";
import { isGeneric } from "../layout/layout.js";
import { isLetter } from "../layout/prose-steps.js";
import { type Claim, fieldOf, wholeField } from "./claim.js";

export function adoptNames(fields: FittedField[], bounding: string[], story: string[]): void {
  const sentences = [...bounding, ...story];
  const orphans = new Map<string, Name>();
  // A letter that only the layout has given is no name of the statement's.
  const named = fields.filter(({ isAnonymous }) => !isAnonymous);
  for (const source of bounding) {
    const sentence = new Sentence(source, isLetter);
    const chains = sentence.text.match(pattern("FORMULAS ?[≤<≥>] ?FORMULAS(?: ?[≤<≥>] ?FORMULAS)*")) ?? [];
    for (const name of sentence.namesIn(chains.join("")))
      if (!isGeneric(name) && fieldsNamed(named, name).length === 0 && !orphans.has(name.base))
        orphans.set(name.base, name);
  }

  for (const field of fields.filter((other) => other.isText && !isJoined(other))) {
    const lengths = [...orphans.values()].filter(
      (name) =>
        name.indices.length === 0 && sentences.some((sentence) => isCalledLength(sentence, name.base)),
    );
    if (lengths.length === 1) field.lengthName = lengths[0].base;
  }
  for (const { lengthName = "" } of fields) orphans.delete(lengthName);

  // Only where there are just as many of each kind can their order tell which is which.
  for (const isText of [false, true])
    for (const isList of [false, true]) {
      const nameless = fields.filter(
        (field) =>
          field.isAnonymous &&
          field.path.length > 0 === isList &&
          Boolean(field.isText && !isJoined(field)) === isText,
      );
      const names = [...orphans.values()]
        .filter(
          (name) => sentences.some((sentence) => sentence.includes(`|${name.base}`)) === isText || !isText,
        )
        .filter(({ indices }) => indices.length > 0 === isList || isText);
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

function isCalledLength(sentence: string, name: string): boolean {
  return new RegExp(
    String.raw`\blength (?:of \S+ )?(?:is |equals |is equal to )*${name}\b|\b${name} (?:\w+ ){0,3}(?:characters|letters)|\|\w\| ?= ?${name}\b|\b${name} ?= ?\|\w\||\b${name} (?:is|be) the length`,
  ).test(sentence);
}

/** With `1 ≤ p_i < i` there can be no p_1, so n − 1 such values are those from p_2 on. */
export function startParentsAtTwo(claims: Claim[]): void {
  for (const claim of claims) {
    const field =
      claim.kind === "relation" &&
      claim.relation === "<" &&
      isGeneric(claim.right) &&
      !fieldOf(claim.right) &&
      wholeField(claim.left);
    const block = field && !field.tokens.includes("0") && field.path.at(-1);
    if (block && /^\w+-1$/.test(formatFormula(block.count))) Object.assign(block, { first: 2 });
  }
}
