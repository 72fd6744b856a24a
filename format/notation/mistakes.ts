/** Ways in which people write a line as a statement or a program would, and the notation for each. */

const AT_MOST = String.raw`\s*(?:<=|≤|\\leq?)\s*`;
const BOUND = String.raw`([^\s<=≤,:]+)`;

const REWRITES: [RegExp, string | ((...parts: string[]) => string)][] = [
  [
    new RegExp(`(?<!where.*)(?<!\\S)${BOUND}${AT_MOST}(\\w+(?:\\s*,\\s*\\w+)*)${AT_MOST}${BOUND}`, "g"),
    (_, low, names, high) =>
      names
        .split(/\s*,\s*/)
        .map((name) => `${name}:${low}..${high}`)
        .join(" "),
  ],
  [/(\w+)((?:\[[^\]]*\])+)\s*:\s*(\S+)/g, "$1:$3$2"],
  [/(?<!where.*)(?<!\S)([A-Za-z_]\w*)(?:\s*=\s*|\s+in\s+|(?<!repeat)\s+)(?=-?\w+\.\.)/g, "$1:"],
  [/:\s*[[(]\s*([^,\]]+?)\s*,\s*([^\])]+?)\s*[\])]/g, ":$1..$2"],
  [/:\s*(\w+)(?:[-~–]|\.\.\.|…)(\w+)(?=[\s[]|$)/g, ":$1..$2"],
  [/:\s*\[([a-zA-Z0-9]-[^\]]*)\](?=\[)/g, ':"$1"'],
  [/(?<=\d)[,_](?=\d{3}\b)/g, ""],
  [/(?<![\w."])(\d+)(?![eE][+-]?\d)([A-Za-z]\w*)\b(?!\s*:)/g, "$1*$2"],
  [/\*\*/g, "^"],
  [/\s*&&\s*/g, " and "],
  [/\s*\|\|\s*/g, " or "],
  [/\|(\w+)\|/g, "len($1)"],
  [/(?<=where.*[^=!<>])=(?!=)/g, "=="],
  [/[“”']/g, '"'],
  [/^(repeat .*|one of.*):$/g, "$1"],
];

/** The line as it was probably meant, if it looks like a known mistake. */
export function probablyMeant(line: string): string | undefined {
  const written = line.replace(/\s#[^"]*$/, "").trim();
  if (written.length > 200) return undefined;
  const meant = REWRITES.reduce(
    (text, [mistake, notation]) => text.replace(mistake, notation as string),
    written,
  );
  return meant === written ? undefined : meant;
}
