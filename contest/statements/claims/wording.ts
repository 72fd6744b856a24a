/** Rewrites the ways in which statements speak of a whole list, or of a choice, into one. */

import { constantOf } from "../formulas/formula.js";
import { type FittedField, isText } from "../layout/fit.js";
import { NUMBER_WORDS, ORDINALS } from "../layout/mentions.js";

const SUBSCRIPT = String.raw`(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w+)|\[[^\]]*\])`;
const run = (joint: string): RegExp =>
  new RegExp(
    String.raw`\b(\p{L}+)${SUBSCRIPT}(?: ?(${joint}) ?\1${SUBSCRIPT})* ?(${joint})? ?… ?(${joint})? ?\1${SUBSCRIPT}`,
    "gu",
  );
const ITEM = String.raw`(?:[^\s,\x60]|[A-Z]\w+|\d+)`;
const BARE_LIST = new RegExp(
  String.raw`(?<=\b(?:of|is|are|either|characters|letters?|only|character),? )${ITEM}(?:(?: ?, |,? (?:and|or) )${ITEM})*(?=$|[ ,]|\.$)`,
  "g",
);

const COUNTED_IN_WORDS = new RegExp(
  `(?<=of |string with )(?:${NUMBER_WORDS.join("|")})(?= (?:digits|letters|characters)(?:[.,]| consisting|$))`,
  "g",
);

/** A letter that is a subscript, and no name, counts rounds as `i` does. */
function withUsualIndex(sentence: string, fields: readonly FittedField[]): string {
  const isIndex = (letter: string): boolean =>
    !fields.some(({ base, label }) => base === letter || label.includes(letter));
  const letter = sentence.match(/(?<=_)[lmo-z]\b/g)?.find(isIndex);
  if (!letter || /\bi\b|_i/.test(sentence)) return sentence;
  return sentence.replace(new RegExp(`(?<=_|\\b)${letter}\\b`, "g"), "i");
}

/** `A_1, A_2, A_3` is all of a list of three. */
function namesWholeList(names: string, base: string, fields: readonly FittedField[]): boolean {
  const count = names.split("_").length - 1;
  return fields.some(
    (field) =>
      field.base === base && !field.label && field.path.some((block) => constantOf(block.count) === count),
  );
}

const SIGNS: Record<string, string> = {
  "question mark": "?",
  underscore: "_",
  asterisk: "*",
  period: ".",
  dot: ".",
};

const IN_QUERY = new RegExp(
  String.raw`\b(?:[Ff]or|[Ii]n) (?:an?|each|every|all|the) quer(?:y|ies) (?:of (?:the )?(?:type (\d)|(${ORDINALS.join("|")}|\d)(?:-?(?:st|nd|rd|th))? (?:kind|type))|(?:in|of) the form(?:at)? \x60(\w+) [^\x60]*\x60)(?:,|\.?$)|^If (\w+?)(?:_\w)? ?= ?(\d),(?: then)?(?: it is followed by)?`,
);

/** The first word of the kind of query that a sentence is about, if the layout has that kind. */
function queryOf(sentence: string, fields: readonly FittedField[]): string | undefined {
  const [found, type, ordinal, word, name, value] = IN_QUERY.exec(sentence) ?? [];
  const option = type ?? word ?? value ?? String(ORDINALS.indexOf(ordinal) + 1 || ordinal);
  // Only the word that starts a query has no field.
  return found && !fields.some(({ base }) => base === name) && fields.some((field) => field.option === option)
    ? option
    : undefined;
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
  return fields.filter((field) => !isHidden(field) && (!query || !field.option || field.option === query));
}

/** The samples of the fields that hold text show which bare words are meant to be typed. */
export function reworded(source: string, fields: readonly FittedField[]): string {
  const texts = fields.filter(isText);
  const said = queryOf(source, fields) ? source.replace(IN_QUERY, "") : source;
  const sentence = said.includes("…") ? said : withUsualIndex(said, fields);
  const tokens = new Set(texts.flatMap((field) => field.tokens.flatMap((token) => [token, ...token])));
  const isName = (word: string): boolean => texts.some(({ base }) => base === word);
  const quote = (list: string): string => {
    const items = list.split(/( ?, |,? (?:and|or) )/);
    const isTyped =
      items.some((item) => tokens.has(item) && !isName(item)) && (items.length > 1 || /\W/.test(list));
    return isTyped ? items.map((item, at) => (at % 2 ? item : `\`${item}\``)).join("") : list;
  };
  const orders: string[] = [];
  const isOfMatrix = /_\{i,j\}/.test(sentence) && !/_\{[^}]*\} ?≠ ?\w_/.test(sentence);
  const areValues = ["i", "j"].every((letter) => fields.some(({ base }) => base === letter));
  const text = sentence
    // In a matrix, `i ≠ j` sets a condition on one cell. Elsewhere it only makes two rounds differ.
    .replace(/ ?\((i ?[=≠] ?j)\)/g, (all, condition) => (isOfMatrix ? ` if ${condition}` : all))
    .replace(/(?:\b(?:if|for|when) )?\(?\b[ijk] ?≠ ?[ijk]\b\)?(?: ?⇒|,? then|,)?(?: either)?/gi, (all) =>
      isOfMatrix || areValues ? all : "",
    )
    .replace(/\b(?:i|each i|all integers i|all i) from (\S+) to (\w(?: ?- ?1)?)\b/g, "$1 ≤ i ≤ $2")
    .replace(
      /\b(\w+)_i ?([<≤]) ?\1_j (?:for|if)(?: all)? (?:1 ?≤ ?)?i ?< ?j(?: ?≤ ?\w)?/g,
      "$1_i $2 $1_{i+1}",
    )
    .replace(/(?<=\b\w) — (?=is )/g, " ")
    .replace(/\beither (?=\w+_i ?≠)|(?<=_i ?≠ ?\w+_j),(?= or)/g, "")
    .replace(/^No characters (?:except|other than) (.*) occur in (\w)/, "$2 consists of $1")
    .replace(
      /\b(?:an? |the )?(question mark|underscore|asterisk|period|dot)s?(?: \(?`.`\)?)?/g,
      (all, word) =>
        /\b(?:consist|character|contain)/.test(sentence) && tokens.has(SIGNS[word])
          ? `\`${SIGNS[word]}\``
          : all,
    )
    .replace(/(?<=\bis )(\d), ?\d,? ?…,? ?(?:or )?(\w+)/g, "between $1 and $2")
    .replace(/(?<=\bis )(`.`), ?`.`,? ?…,? ?(?:or )?(`.`)/g, "a character from $1 to $2")
    .replace(/\b(\w) consists (?:only )?of (\d) and (\d)\b/, (all, name, first, second) =>
      texts.some(({ base }) => base === name) ? all : `${name}_i is ${first} or ${second}`,
    )
    .replace(
      / \((?:defined in|see) [^()]*\)| \((?:[^()≤<]|\([^()]*\))* (?:represents|denotes|is) the (?:smaller|larger|smallest|greatest) [^()≤<]*\)(?=\.?$)/g,
      "",
    )
    .replace(/,? if provided|(?<=\d) as well(?=\.)/g, "")
    .replace(/^(\w)_\{i,i\} ?= ?(\d+)\.?$/, "If i = j, $1_{i,j} = $2")
    .replace(/,(?= ?\S+ ?= ?\d+ if)/, ";")
    .replace(/^At least one of the following holds: (.+) and (.+)/i, "$1 or $2")
    .replace(/\|(\w+)_1\| ?\+.*…[ +]*\|\1_\w\|/g, "∑|$1_i|")
    .replace(/\( ?[Tt]he length of (\w+(?:_\w)?) ?\)/g, "|$1|")
    .replace(/\blen\((\w+(?:_\w)?)\)/g, "|$1|")
    .replace(/\b(\w)_\{i,j\} ?≠ ?\1_\{\w,\w\} \(\(i, ?j\) ?≠ ?\(\w, ?\w\)\)/, "$1_{i,j} are distinct")
    .replace(/(\w+)_i ?≠ ?\1_j or (\w+)_i ?≠ ?\2_j/g, "($1_i,$2_i) ≠ ($1_j,$2_j)")
    .replace(/(\d+) ?= ?(\w+_\d) ?(?=[≤<])/g, "$2 = $1; $1 ≤ $2 ")
    .replace(/\b100 ?% of/g, "all")
    .replace(/(\S+) is between (\S+) and (\S+) \(inclusive\) or (-?\d)/, "$2 ≤ $1 ≤ $3 or $1 = $4")
    .replace(/(\w+(?:_\w)?) ?= ?(\w+_i) ?= ?(\d)\b/g, "$1 = $3, $2 = $3")
    .replace(/\ba (\d+)-(?:character|letter) string/, "a string of length $1")
    .replace(/\b(\p{L})_\d(?:,? (?:and )?\1_\d|,\1_\d)+\b(?!,? ?…)/gu, (all, base) =>
      namesWholeList(all, base, fields) ? `${base}_i` : all,
    )
    .replace(/\|(\p{L})_\d\|(?:, ?\|\1_\d\|)+/gu, (all, base) =>
      namesWholeList(all, base, fields) ? `|${base}_i|` : all,
    )
    .replace(/(\S+) ?≤ ?(\w+) ?≠ ?(\w+) ?≤ ?(\w+)(?= ?[),;.]|$)/g, "$1 ≤ $2, $3 ≤ $4; $2 ≠ $3")
    .replace(/(?<=characters |letters )`([A-Za-z]{2,6})`/g, (_, all) =>
      [...all].map((one) => `\`${one}\``).join(", "),
    )
    .replace(/between (`.`) and (`.`)/g, "from $1 to $2")
    .replace(COUNTED_IN_WORDS, (word) => String(NUMBER_WORDS.indexOf(word) + 1))
    .replace(/\bcan't\b/g, "cannot")
    .replace(/n't\b/g, " not")
    .replace(run("[≤<≥>]"), (all, base, ...signs) => {
      const sign = signs.slice(0, 3).find(Boolean);
      if (sign) orders.push(`; ${base}_i ${sign} ${base}_{i+1}`);
      return sign ? `${base}_i` : all;
    })
    .replace(run("\\+"), (all, base) => (all.includes("+") ? `∑${base}_i` : all))
    .replace(run(","), "$1_i")
    .replace(/\b([ijk]) ?= ?1, ?2(?:, ?3(?:, ?4)?)?(?=\))/g, (all, index) => `1 ≤ ${index} ≤ ${all.at(-1)}`)
    .replace(/\b([ijk]) ?= ?(\d)(?: ?, ?(\d))?(?: ?, ?\d)*,? ?…,? ?/g, (all, index, first, second) =>
      !second || second - first === 1 ? `${first} ≤ ${index} ≤ ` : all,
    )
    .replace(/(\S+) ?∈ ?\{ ?(.*?) ?\}(?=,? (?:if|for|when|unless|or)\b)/g, "$1 is one of $2")
    .replace(/(\S+) ?∈ ?\{ ?(.*?) ?\}/g, "$1 is one of $2;")
    .replace(
      /([≤<] ?(?:(?! and )[^,;()≤<])+)(?:,| and)(?= ?(?:\w(?:_\w)?(?:, ?| and ))*\w(?:_\w)? (?:is|are) )/g,
      "$1;",
    )
    .replace(/(\S+?) ?= ?(\S+) or \1 ?= ?(?=`|\d)/g, "$1 is $2 or ")
    .replace(/\b(\d)'s\b/g, "`$1`");
  return (text.includes("`") ? text : text.replace(BARE_LIST, quote)) + orders.join("");
}
