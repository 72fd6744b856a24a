/** Japanese, as AtCoder words it. Its layouts are drawn and its constraints are mostly formulas, so few phrases are needed. */

import type { Locale, Phrases } from "./locale.js";

const PHRASES: Phrases = {
  "、": ",",
  "^.*(?:形式|標準入力).*与えられ.*": "Input is given in the following format:",
  "^(?:入力|与えられる|値|数値|される|中の|全ての|すべての|の|は|,| )+(?:全て|すべて)?,? ?整数(?:である|です|からなる)?$":
    "All values are integers",
  "(XS) ?は,? ?(?:全て|すべて|いずれも)?整数(?:である|です)?$": "$1 are integers",
  "(XS) ?は,? ?(?:全て|すべて|互いに)?相?異な(?:る|ります)$": "$1 are distinct",
  "(XS) ?は,? ?(X) ?以上 ?(X) ?以下の整数(?:である|です)?$": "$2 ≤ $1 ≤ $3",
  "(XS) ?は,? ?(?:それぞれ)?(.+?)(?:のみ)?からなる,? ?長さ ?(X) ?以上 ?(X) ?以下の文字列(?:である|です)?$":
    "$1 is a string of length between $3 and $4 consisting of $2",
  "(XS) ?は,? ?(?:それぞれ)?(.+?)(?:のみ)?からなる,? ?長さ ?(X) ?の文字列(?:である|です)?$":
    "$1 is a string of length $3 consisting of $2",
  "(XS) ?は,? ?(?:それぞれ)?(.+?)(?:のみ)?からな(?:る|ります)(?:文字列)?(?:である|です)?$":
    "$1 consists of $2",
  英小文字: "lowercase letters",
  英大文字: "uppercase letters",
  "(?<=[\\w\\x60] ?)(?:と|および)(?= ?[\\w\\x60])": "and",
  または: "or",
  "^.*保証.*": "It is guaranteed that $&",
  誤差: "error",
  "(?:どれ|いずれ)を出力しても|[1一] ?つ(?:求め|出力|構築|構成)": "print any",
  インタラクティブ: "This is an interactive problem",
};

export const japanese: Locale = {
  sign: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  headings: {
    "sample input": /^入力例[ \d]*$/,
    "sample output": /^出力例[ \d]*$/,
    input: /^入力$/,
    output: /^出力$/,
    constraints: /^制約$/,
    legend: /^問題文$/,
    notes: /^(?:注記|注意|部分点)$/,
  },
  boundary: /。|(?<=\p{sc=Hiragana})\.(?!\d)/u,
  phrases: [PHRASES],
};
