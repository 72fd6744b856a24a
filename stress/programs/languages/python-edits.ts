/** The small edits that mend most slips in a line of Python. One that does not compile simply fails its first run. */
import type { Hints } from "../../../generators/edits/mutations/mutation.js";

const TOKEN =
  /#.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\p{L}_][\p{L}\d_]*|\d[\w.]*|(?:\*\*|\/\/|<<|>>|[-+*/%&|^<>=!])=?|\S/gu;
const KEYWORDS = new Set(
  `and as assert break class continue def del elif else except False finally for from global if import in is lambda None
  nonlocal not or pass raise return self True try while with yield int str`.split(/\s+/),
);
/** Sets of tokens that are written for each other. */
const COMMON_MIX_UPS = [
  ...["< <=", "> >=", "== !=", "+ -", "+= -=", "min max", "and or", "any all", "True False"],
  ...["break continue", "elif if", "pop popleft", "append appendleft", "bisect_left bisect_right"],
];
const RARER_MIX_UPS = ["< > <= >= == !=", "* + // /", "= +=", "& | ^", "<< >>"];
const TERM = /(?<=[\w)\]]) ?[-+] ?\w+(?:\[[^\]]*\])*(?![\w(.])/g;
const ENDS_OPERAND = /^(?:[,:)\]]|[<>=!]=|[<>]|and|or|)$/;
/** How many lines away a name may be, to be tried in the place of another. */
const NEARBY_LINES = 8;

interface Token {
  readonly text: string;
  readonly at: number;
}

function tokensIn(line: string): Token[] {
  return [...line.matchAll(TOKEN)].flatMap(({ 0: text, index }) =>
    text[0] === "#" ? [] : { text, at: index },
  );
}

/** Not a keyword, a function that is called, or a member. */
function variablesIn(tokens: Token[]): Token[] {
  return tokens.filter(
    ({ text }, at) =>
      /^[\p{L}_]/u.test(text) &&
      !KEYWORDS.has(text) &&
      tokens[at + 1]?.text !== "(" &&
      tokens[at - 1]?.text !== ".",
  );
}

export function pythonEdits(source: readonly string[], line: number, constants: Hints): string[][] {
  const text = source[line - 1];
  const tokens = tokensIn(text);
  if (tokens.length === 0 || /^(?:import|from|def|class|global|@)$/.test(tokens[0].text)) return [];
  const replaced = ({ at, text: old }: Token, by: string): string =>
    text.slice(0, at) + by + text.slice(at + old.length);
  const mixedUp = (sets: string[]): string[] =>
    tokens.flatMap((token) =>
      (sets.map((set) => set.split(" ")).find((set) => set.includes(token.text)) ?? []).map((other) =>
        replaced(token, other),
      ),
    );
  const withNumbers = (change: (number: bigint) => bigint[]): string[] =>
    tokens
      .filter((token) => /^\d+$/.test(token.text))
      .flatMap((token) => change(BigInt(token.text)).map((number) => replaced(token, String(number))));

  const variables = variablesIn(tokens);
  const offByOne = tokens
    .filter(
      (token, at) =>
        (variables.includes(token) || /^[)\]]$/.test(token.text)) &&
        ENDS_OPERAND.test(tokens[at + 1]?.text ?? ""),
    )
    .flatMap((token) => [" + 1", " - 1"].map((step) => replaced(token, token.text + step)));
  const nearby = source.slice(Math.max(0, line - 1 - NEARBY_LINES), line + NEARBY_LINES);
  const names = new Set(nearby.flatMap((other) => variablesIn(tokensIn(other)).map((name) => name.text)));
  const misspelt = tokens
    .filter((token) => /^["']..|^\d\d/.test(token.text))
    .flatMap((token) => {
      const literals = /\d/.test(token.text[0])
        ? constants.numbers.map(String)
        : constants.words.map((word) => token.text[0] + word + token.text[0]);
      return literals
        .filter(({ length }) => Math.abs(length - token.text.length) < 2)
        .map((literal) => replaced(token, literal));
    });
  const swapped = variables.flatMap(({ text: one }) =>
    variables.map(({ text: other }) =>
      text.replace(TOKEN, (word) => (word === one ? other : word === other ? one : word)),
    ),
  );
  const indent = text.slice(0, tokens[0].at);

  return [
    [
      ...(tokens.at(-1)?.text === ":" ? [] : [`${indent}pass`]),
      ...mixedUp(COMMON_MIX_UPS),
      text.replace(/\bnot /, ""),
      text.replace("print(", "print(*"),
      text.replace(".pop()", ".pop(0)"),
    ],
    [...withNumbers((number) => [number + 1n, number - 1n]), ...offByOne],
    [
      ...misspelt,
      ...[...text.matchAll(TERM)].map(({ 0: term, index }) => replaced({ text: term, at: index }, "")),
      ...mixedUp(RARER_MIX_UPS),
      ...withNumbers((number) => (number > 2n ? [number * 10n] : [])),
    ],
    [...variables.flatMap((token) => ["0", ...names].map((name) => replaced(token, name))), ...swapped],
  ];
}
