/** Some judges' own ways of telling an input, in the words that most others use. */

const REWRITES: [RegExp, string | ((words: string) => string)][] = [
  // USACO's older statements number their lines.
  [/(?<=^\W*Lines? \S+: (?:Line \S+: )?)(?:A|One|Two|Three|Four|Five)\b/, (word) => word.toLowerCase()],
  [/(?<=^\W*Lines \S+: )Line \S+: /, ""],
  [/^\W*Line 1: /, "The first line contains "],
  [
    /^\W*Lines 2 ?\.\. ?(?:(\w) ?\+ ?1|1 ?\+ ?(\w)): (?:Line \S+ (?:contains|describes .*? with) |Each line contains )?/,
    "Each of the next $1$2 lines contains ",
  ],
  [
    /^\W*Lines \S+\.\.\S+: (?:Line \S+ (?:contains|describes .*? with) |Each line contains )?/,
    "Each of the following lines contains ",
  ],
  [/^\W*Line \S+: /, "The next line contains "],
  // CSES leaves its letters bare, and says what a value means after a colon.
  [/(?:between )?(?<![\w`])`?([aA])`?[–-]`?([b-zB-Z])`?(?![\w`])/g, "from `$1` to `$2`"],
  [
    /(?<=^(?:The|After|Then|Each|Finally)[^:]* (?:integers?|numbers?) [^:]*[\w}]): (?=the |a |there |[a-z]+s? \w )/g,
    " — ",
  ],
  [/(?<=`) \([a-z ]+\)/g, ""],
  [/(?<=\w) -- /g, " — "],
  [/(\b[A-Za-z][\w{},]*) ?∈ ?\[(-?[\w^{}×]+), ?(-?[\w^{}×]+)\]/g, "$2 ≤ $1 ≤ $3"],
  [/\bguar[ae]{1,2}nt[ae]{1,2}d\b/g, "guaranteed"],
];

export function inUsualWords(line: string): string {
  return REWRITES.reduce((text, [words, usual]) => text.replace(words, usual as string), line);
}

/** A statement that was typed for a terminal breaks its sentences at a margin. */
export function withWrappedLinesJoined(lines: string[]): string[] {
  return lines
    .join("\n")
    .replace(/(?<=\w+ \w+ \w+ [a-z]+,?) ?\n(?=[a-z]{2,} )/g, " ")
    .split("\n");
}
