/** The ways in which statements speak of a whole list, a choice or a condition, each put into the one that the phrases know. */

import type { FittedField } from "../layout/fit.js";
import { NUMBER_WORDS } from "../layout/mentions.js";
import { isWholeRun, run } from "./runs.js";
import { areFillers } from "./vocabulary.js";

/** What is known of the sentence at hand. */
interface Setting {
  readonly sentence: string;
  readonly fields: readonly FittedField[];
}

/** A function that gives nothing leaves the words alone. */
type Rewrite = readonly [
  words: RegExp,
  into: string | ((match: string[], setting: Setting) => string | false | undefined),
];

const ITEM = String.raw`(?:[^\s,\x60]|[A-Z]\w+|\d+)`;
const BETWEEN_ITEMS = ",? (?:and|or) | ?, ";
const SIGNS: Record<string, string> = {
  "question mark": "?",
  underscore: "_",
  asterisk: "*",
  period: ".",
  dot: ".",
};

const isOfMatrix = ({ sentence }: Setting): boolean =>
  /_\{i,j\}/.test(sentence) && !/_\{[^}]*\} ?≠ ?\w_/.test(sentence);
const isTextNamed = (name: string, { fields }: Setting): boolean =>
  fields.some((field) => field.isText && field.base === name);

/** The samples show which bare words are meant to be typed. */
const isTyped = (word: string, { fields }: Setting): boolean =>
  fields.some(({ isText, tokens }) => isText && tokens.some((token) => [token, ...token].includes(word)));

function isWholeList([names, base]: string[], { fields }: Setting): boolean {
  const blocks = fields.flatMap((field) => (field.base === base && !field.label ? field.path : []));
  return blocks.some(({ count }) => count.constant === names.split("_").length - 1);
}

const ORDERED_RUN: Rewrite = [
  new RegExp(String.raw`(?=[^\s…(]+ ?(?:… ?)?[≤<≥>])${run("[≤<≥>]").source}(.*)`, "u"),
  ([all, base, ...rest], { fields }) => {
    const written = all.slice(0, all.length - rest[3].length);
    const [sign, other] = new Set(written.match(/[≤<≥>]/g));
    const isOrdered = sign && !other && isWholeRun(written, base, fields);
    return isOrdered && `${base}_i${rest[3]}; ${base}_i ${sign} ${base}_{i+1}`;
  },
];

/** In this order. Each is named by an example: some words, and what becomes of them. */
export const REWRITES: Record<string, Rewrite> = {
  "A_{i,j} = 0 (i = j) → A_{i,j} = 0 if i = j": [
    / ?\((i ?[=≠] ?j)\)/g,
    ([, when], at) => isOfMatrix(at) && ` if ${when}`,
  ],
  "a_i ≠ a_j if i ≠ j → a_i ≠ a_j ": [
    /(?:\b(?:if|for|when) )?\(?\b[ijk] ?≠ ?[ijk]\b\)?(?: ?⇒|,? then|,)?(?: either)?/gi,
    (_, at) =>
      !isOfMatrix(at) && ![..."ij"].every((name) => at.fields.some(({ base }) => base === name)) && "",
  ],
  "for all i from 1 to n → for 1 ≤ i ≤ n": [
    /\b(?:i|each i|all integers i|all i) from (\S+) to (\w(?: ?- ?1)?)\b/g,
    "$1 ≤ i ≤ $2",
  ],
  "either x_i ≠ x_j, or y_i ≠ y_j → (x_i,y_i) ≠ (x_j,y_j)": [
    /(?:either )?(\w+)_i ?≠ ?\1_j,? or (\w+)_i ?≠ ?\2_j/g,
    "($1_i,$2_i) ≠ ($1_j,$2_j)",
  ],
  "{u_i, v_i} ≠ {u_j, v_j} → (u_i,v_i) ≠ (u_j,v_j); (u_i,v_i) ≠ (v_j,u_j)": [
    /\{ ?(\w+)_i, ?(\w+)_i ?\}(?: ?≠ ?\{ ?\1_j, ?\2_j ?\}| are (?:pairwise |all )?(?:distinct|different))/g,
    "($1_i,$2_i) ≠ ($1_j,$2_j); ($1_i,$2_i) ≠ ($2_j,$1_j)",
  ],
  "(the length of s) ≤ len(t) → |s| ≤ |t|": [/(?:\( ?[Tt]he length of |\blen\()(\w+(?:_\w)?) ?\)/g, "|$1|"],
  "between `a` and `e` → from `a` to `e`": [/between (`.`) and (`.`)/g, "from $1 to $2"],
  "s consists of dots → s consists of `.`": [
    /\b(?:an? |the )?(question mark|underscore|asterisk|period|dot)s?(?: \(?`.`\)?)?/g,
    ([, word], at) =>
      /\b(?:consist|character|contain)/.test(at.sentence) && isTyped(SIGNS[word], at) && `\`${SIGNS[word]}\``,
  ],
  "x is 1, 2, …, or n → x is between 1 and n": [
    /(?<=\bis )(\d), ?\d,? ?…,? ?(?:or )?(\w+)/g,
    "between $1 and $2",
  ],
  "s is `a`, `b`, …, or `e` → s is a character from `a` to `e`": [
    /(?<=\bis )(`.`), ?`.`,? ?…,? ?(?:or )?(`.`)/g,
    "a character from $1 to $2",
  ],
  "n ≤ min(a, b) (min(a, b) is the smaller of a and b) → n ≤ min(a, b)": [
    / \((?:[^()≤<]|\([^()]*\))* (?:represents|denotes|is) the (?:smaller|larger|smallest|greatest)(?: of(?: the two)?| between| among| integer not (?:less|greater) than)?[^()≤<]*\)(?=\.?$)/g,
    "",
  ],
  "n ≤ 9, if provided → n ≤ 9": [/,? if provided|(?<=\d) as well(?=\.)/g, ""],
  "A_{i,i} = 0 → If i = j, A_{i,j} = 0": [/^(\w)_\{i,i\} ?= ?(\d+)\.?$/, "If i = j, $1_{i,j} = $2"],
  "|s_1| + … + |s_n| ≤ 9 → ∑|s_i| ≤ 9": [/\|(\w+)_1\| ?\+[^≤<]*…[ +]*\|\1_\w\|/g, "∑|$1_i|"],
  "0 = x_1 < n → x_1 = 0; 0 ≤ x_1 < n": [/(\d+) ?= ?(\w+_\d) ?(?=[≤<])/g, "$2 = $1; $1 ≤ $2 "],
  "s is a 3-letter string → s is a string of length 3": [
    /\ba (\d+)-(?:character|letter) string/,
    "a string of length $1",
  ],
  "a_1, a_2, a_3 ≤ 9 → a_i ≤ 9": [
    /\b(\p{L})_\d(?:,? (?:and )?\1_\d|,\1_\d)+\b(?!,? ?…)/gu,
    (match, at) => isWholeList(match, at) && `${match[1]}_i`,
  ],
  "1 ≤ x ≠ y ≤ n → 1 ≤ x, y ≤ n; x ≠ y": [
    /(\S+) ?≤ ?(\w+) ?≠ ?(\w+) ?≤ ?(\w+)(?= ?[),;.]|$)/g,
    "$1 ≤ $2, $3 ≤ $4; $2 ≠ $3",
  ],
  "s consists of four digits. → s consists of 4 digits.": [
    new RegExp(
      `(?<=of |string with )(?:${NUMBER_WORDS.join("|")})(?= (?:digits|letters|characters)(?:[.,]| consisting|$))`,
      "g",
    ),
    ([word]) => String(NUMBER_WORDS.indexOf(word) + 1),
  ],
  "n = 1 ⇒ x = 2 → If n = 1, then x = 2": [/^([^⇒]*[≤<≥>=≠][^⇒]*?) ?⇒ ?/g, "If $1, then "],
  "n can't exceed 9 → n cannot exceed 9": [/\bcan't\b/g, "cannot"],
  "n isn't odd → n is not odd": [/n't\b/g, " not"],
  "1 ≤ a_1 < … < a_n ≤ 9 → 1 ≤ a_i ≤ 9; a_i < a_{i+1}": ORDERED_RUN,
  "a_i; b_1 < … < b_n → a_i; b_i; b_i < b_{i+1}": ORDERED_RUN,
  "in 100% of the tests → in all the tests": [/\b100 ?% of/g, "all"],
  "a_1 + … + a_n ≤ 9 → ∑a_i ≤ 9": [
    run("\\+"),
    ([all, base], { fields }) => all.includes("+") && isWholeRun(all, base, fields) && `∑${base}_i`,
  ],
  "a_1, …, a_n ≤ 9 → a_i ≤ 9": [
    run(","),
    ([all, base], { fields }) => isWholeRun(all, base, fields) && `${base}_i`,
  ],
  "i = 1, 2, …, n → 1 ≤ i ≤ n": [
    /\b([ijk]) ?= ?(\d)(?: ?, ?(\d))?(?: ?, ?\d)*,? ?…,? ?/g,
    ([, index, first, second]) =>
      (!second || Number(second) - Number(first) === 1) && `${first} ≤ ${index} ≤ `,
  ],
  "x ∈ {1, 2} → x is one of 1, 2;": [/(\S+) ?∈ ?\{ ?(.*?) ?\}/g, "$1 is one of $2;"],
  "n ≤ 9, n is odd → n ≤ 9; n is odd": [
    /([≤<] ?(?:(?! and )[^,;()≤<])+)(?:,| and)(?= ?(?:\w(?:_\w)?(?:, ?| and ))*\w(?:_\w)? (?:is|are) )/g,
    "$1;",
  ],
  "x = 1 or x = 2 → x is 1 or 2": [/(\S+?) ?= ?(\S+) or \1 ?= ?(?=`|\d)/g, "$1 is $2 or "],
  "s has no 0's → s has no `0`": [/\b(\d)'s\b/g, "`$1`"],
  "s consists of ., #, and G → s consists of `.`, `#`, and `G`": [
    new RegExp(
      String.raw`(?<=^[^\x60]*\b(?:of|is|are|either|characters|letters?|only|character),? )${ITEM}(?:(?:${BETWEEN_ITEMS})${ITEM})*(?=(?:$|[ ,]|\.$)[^\x60]*$)`,
      "g",
    ),
    ([list], at) => {
      const items = list.split(new RegExp(`(${BETWEEN_ITEMS})`));
      const isMeant = items.some((item) => isTyped(item, at) && !isTextNamed(item, at));
      const typed = items.map((item, place) => (place % 2 ? item : `\`${item}\``)).join("");
      return isMeant && (items.length > 1 || /\W/.test(list)) && typed;
    },
  ],
};

/** No word may vanish that the pattern does not spell out. One that a wildcard has swallowed could be a guarantee. */
export function rewritten(text: string, [words, into]: Rewrite, setting: Setting): string {
  return text.replace(words, (...found) => {
    const match: string[] = found.slice(0, -2);
    const result =
      typeof into === "string" ? into.replace(/\$(\d)/g, (_, group) => match[group]) : into(match, setting);
    if (typeof result !== "string") return match[0];
    const known =
      `${result} ${words.source} ${setting.fields.map(({ base }) => base)} min max floor lceil rceil`.toLowerCase();
    const matched = match[0].toLowerCase().match(/\p{L}{3,}/gu) ?? [];
    const lost = matched.filter((word) => !known.includes(word.replace(/s$/, "")));
    return areFillers(lost.join(" ")) ? result : match[0];
  });
}
