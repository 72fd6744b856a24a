/** A statement may speak of a value by what it means: "each weight", "the coordinates", "one wall". This puts its name there. */

import { named } from "../formulas/formula.js";
import { type FittedField, fieldsNamed, isNumber, isRepeated } from "../layout/fit.js";
import { CUES } from "../locales/cues.js";
import type { Known } from "./claim.js";

const START = "(?<=^|[,;(:—] ?|that |and )";
const SUBJECT = new RegExp(
  String.raw`${START}(?<absolute>(?:the |their )?absolute values?(?: of )?)?(?<noun>(?:all|each|every|the|these|their|they)\b(?: [a-z'-]+){0,7}?|(?<=values?)|(?<=— )it)(?= (?:is|are|will|do|does|lies?|in the range)\b)`,
  "gi",
);
const CHINESE_SUBJECT =
  /(?<=^|[,;(:≤<] ?|that |and )\p{sc=Han}[\p{sc=Han} ]*?(?= ?(?:[≤<]|(?:is )?(?:at most|at least|less than|greater than|between) ))/gu;
const DETERMINERS =
  /\b(?:all|each|every|the|these|those|their|they|them|which|it|of|given|two|three|four|[nm])\b/gi;
const ANY_VALUES =
  /^(?: |\b(?:numbers?|integers?|elements?|values?|entries|in|input|(?:\w+ )?(?:array|sequence|matrix|list|table))\b)*$/;
const TOTAL = /\bthe total (number|length) of (?:all |the |given )*([a-z]+?)s\b/gi;
const COUNTED =
  /(?<=\b(?:at least|at most|exactly) (?:one|two) )[a-z]+(?: (?!in |on |and )[a-z]+)?(?=[,.]| in | on | and )/g;

/** The words that say what a value means, where its sentence has as many meanings as values. */
export function meaningOf(field: FittedField, fields: readonly FittedField[]): string {
  const own = fields.filter(({ sentence }) => sentence === field.sentence);
  const [, told = ""] =
    /(?:—|denoting|representing)(.*)/.exec(field.sentence?.replace(/\([^()]*\)/g, "") ?? "") ?? [];
  const meanings = told
    .split(/,? (?:and|以及) |以?及|[,和与]/)
    .map((meaning) => meaning.replace(/\.$/, "").trim())
    .filter((meaning) => meaning && meaning !== "respectively");
  return own.length === 1 || own.length === meanings.length ? (meanings[own.indexOf(field)] ?? "") : "";
}

function meantBy(noun: string, { fields, recent: [latest = []] }: Known): FittedField[] {
  const words = noun.replace(DETERMINERS, "").toLowerCase().trim();
  const numbers = fields.filter(isNumber);
  const lists = numbers.filter(isRepeated);
  if (ANY_VALUES.test(words)) {
    if (/input/.test(words)) return numbers;
    const last = (latest.length > 0 ? latest : lists).filter(isNumber);
    const innermost = last.filter(({ path }) => path.length === last.at(-1)?.path.length);
    const isOfOneKind = innermost.length === 1 || (latest.length > 0 && !/element/.test(words));
    return isOfOneKind ? innermost : [];
  }
  if (/^coordinates?$/.test(words))
    return numbers.filter(
      ({ base, isAnonymous, sentence = "" }) =>
        /^[xyz]$/i.test(base) &&
        (!isAnonymous || new RegExp(`coordinates|${CUES.coordinates}`).test(sentence)),
    );
  const [, head, plural] =
    /([a-z]+?)(s?)(?: (?:of|in) (?!them|these|those).*)?$/.exec(noun.replace(/^\w+ of/, "")) ?? [];
  // "The number of heavy boxes" is one number for the whole list.
  const isOfEach = plural || /\b(?:each|every)\b/i.test(noun);
  const meaning = new RegExp(`^the (?:\\w+ )?${head}s?(?:es)?\\b`);
  const meant = lists.filter((field) => meaning.test(meaningOf(field, fields)));
  const [only, other] = latest;
  const isOfLatest = !other && lists.includes(only) && new RegExp(`\\b${head}s\\b`).test(only.sentence ?? "");
  if (meant.length === 0 && isOfLatest) meant.push(only);
  return isOfEach && meant.length === 1 && !/\b(?:sum|total|number)s? of\b/.test(noun) ? meant : [];
}

function meantInChinese(noun: string, { fields }: Known): FittedField[] {
  const bare = (text: string): string => text.replace(/[的 ]/g, "");
  const words = bare(noun.replace(/^(?:所有|每.|任意|给定|给出|输入)+|[均都]$/g, ""));
  const meant = fields.filter((field) => bare(meaningOf(field, fields)).endsWith(words));
  return words.length > 1 && meant.length === 1 ? meant.filter(isNumber) : [];
}

/** Gives nothing unless those names would mean just these fields. */
function namesOf(meant: FittedField[], fields: readonly FittedField[], bars = ""): string | undefined {
  const names = meant.map((field) => {
    const index = field.label || (isRepeated(field) && !field.isBare ? "i" : "");
    const name = named(field.base, ...(index ? [named(index)] : []));
    const isExact = fieldsNamed(fields, name).every((other) => meant.includes(other));
    return isExact && `${bars}${field.base}${index && `_{${index}}`}${bars}`;
  });
  return names.length > 0 && names.every(Boolean) ? [...new Set(names)].join(", ") : undefined;
}

/** The character that stands for a thing, as in "`#` is a wall". */
function symbolOf(thing: string, keys: readonly string[]): string | undefined {
  const boundaries = [";", /;|(?<!`),|,? (?:and|or|while) (?![a-z]+\.)/];
  const clauses = keys.flatMap((key) => boundaries.flatMap((boundary) => key.split(boundary)));
  const symbols = clauses.flatMap((clause) => {
    const found = clause.match(/`\S`/g) ?? [];
    const isPlain = found.length === 1 && !/\b(?:no|not|without|otherwise)\b|n't/.test(clause);
    return isPlain && new RegExp(`\\b${thing}s?\\b`).test(clause) ? found : [];
  });
  return new Set(symbols).size === 1 ? symbols[0] : undefined;
}

export function withNounsNamed(sentence: string, scope: Known): string {
  const { fields, told, story } = scope;
  const keys = [...told, ...story];
  return sentence
    .replace(/\bno two [a-z]+ have (?:the same|equal) ([a-z]+?)s?(?=\.)/i, "the $1s are distinct")
    .replace(TOTAL, (all, measure, thing) => {
      const counts = new RegExp(`^(?:the )?${measure} of (?:the )?${thing}s?\\b`);
      const meant = fields.filter((field) => isRepeated(field) && counts.test(meaningOf(field, fields)));
      const name = meant.length === 1 && namesOf(meant, fields);
      return name ? `the sum of ${name}` : all;
    })
    .replace(SUBJECT, (all, absolute, noun, at, text) => {
      const meant = meantBy(noun, scope);
      // Several values can share a bound, and little else.
      const isClear = meant.length === 1 || /^[^,;]*\d/.test(text.slice(at + all.length));
      return (isClear && namesOf(meant, fields, absolute ? "|" : "")) || all;
    })
    .replace(CHINESE_SUBJECT, (noun) => namesOf(meantInChinese(noun, scope), fields) ?? noun)
    .replace(COUNTED, (thing) => symbolOf(thing.replace(/ (?:cell|square)s?$|s$/, ""), keys) ?? thing);
}
