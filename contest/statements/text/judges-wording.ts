/** Some judges' own ways of telling an input, in the words that most others use. */

const NAMES = String.raw`\b[A-Za-z][\w{},]*(?:, [A-Za-z][\w{},]*)*`;
const END = String.raw`-? ?[\w^{}]+(?: ?[×*+-] ?[\w^{}]+)*`;
const INTERVAL = String.raw`([[(]) ?(${END})(?: ?, ?|\.\.)(${END}) ?([\])])`;

const RANGE = String.raw`-?\d[\w^{}×]* ?[≤<] ?(?![ij]\b)(${NAMES}) ?[≤<] ?${END}`;

const chain = (name: string, ...[opening, low, high, closing]: string[]): string =>
  `${low} ${opening === "[" ? "≤" : "<"} ${name} ${closing === "]" ? "≤" : "<"} ${high}`;

const REWRITES: [RegExp, string | ((words: string, ...groups: string[]) => string)][] = [
  // USACO's older statements number their lines.
  [/(?<=^\W*Lines? \S+: (?:Line \S+: )?)(?:A|One|Two|Three|Four|Five)\b/, (word) => word.toLowerCase()],
  [/(?<=^\W*Lines \S+: )Line \S+: /, ""],
  [/^\W*Line 1: /, "The first line contains "],
  [
    /^\W*Lines ([^.:]+?) ?(?:\.\.|…) ?([^.:]+): (?:Line \S+ (?:contains|describes .*? with) |Each line contains )?/,
    "Each of the next ($2)-($1)+1 lines contains ",
  ],
  [/^\W*Line \S+: /, "The next line contains "],
  // CSES leaves its letters bare, and says what a value means after a colon.
  [/(?:between )?(?<![\w`])`?([aA])`?[–-]`?([b-zB-Z])`?(?![\w`])/g, "from `$1` to `$2`"],
  [
    /(?<=^(?:The|After|Then|Each|Finally)[^:]* (?:integers?|numbers?) [^:]*[\w}]): (?=the |a |there |[a-z]+s? \w )/g,
    " — ",
  ],
  [/(?<=`) \((?!(?:[a-z]+ )*?(?:only|once|exactly|most|least|no|not|never|always)\b)[a-z ]+\)/g, ""],
  [/(?<=\w) -- /g, " — "],
  // Kattis puts a range instead of its name.
  [
    new RegExp(
      String.raw`(?<=\b(?:integers?|numbers?)[:,]? (?:${RANGE}(?:,? and|,) )*)${RANGE}(?=[,. ]|$)(?! ?[≤<])`,
      "g",
    ),
    "$2 ($&)",
  ],
  [new RegExp(`(${NAMES}) ?∈ ?${INTERVAL}`, "g"), (_, name, ...ends) => chain(name, ...ends)],
  [
    new RegExp(
      `(?:(?:lies?|belongs?) )?(?:in|to|within|from) (?:the )?(?:range|segment|interval) \\[(${END}), ?(${END})\\]`,
      "g",
    ),
    "in the range from $1 to $2",
  ],
  [
    new RegExp(`\\b(?:in (?:the )?range|ranging)(?: from)? (${END}) ?(?:\\.\\.|…|to) ?(?=\\w)`, "g"),
    "in the range from $1 to ",
  ],
  [/\bguar[ae]{1,2}nt[aei]{1,2}d\b/g, "guaranteed"],
];

export function inUsualWords(line: string): string {
  return REWRITES.reduce((text, [words, usual]) => text.replace(words, usual as string), line);
}

/** A statement that was typed for a terminal breaks its sentences at a margin. */
export const AT_THE_MARGIN = /(?<=\w+ \w+ \w+ [a-z]+,?) ?\n(?=[a-z]{2,} )/g;

/** Where a statement bounds `ai` or `x1`, it means `a_i` and `x_1`, there and everywhere. */
export function subscripter(statement: string): (line: string) => string {
  const bounds = statement.match(
    /(?:[≤<]|\\le\w*) ?\|?(?:\w+ ?, ?)*[A-Za-z][ij\d](?:, ?\w+)*\|? ?(?:[≤<]|\\le)/g,
  );
  const letters = bounds?.join(" ").match(/\b[A-Za-z](?=[ij\d]\b)/g);
  const flat = letters && new RegExp(`(?<![\\w\`{])([${letters.join("")}])([ij\\d])(?![\\w\`])`, "g");
  return (line) => (flat ? line.replace(flat, "$1_$2") : line);
}
