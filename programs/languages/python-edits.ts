/** The small edits that mend most slips in a line of Python. One that does not compile simply fails its first run. */
import type { Hints } from "../../generators/edits/mutations/mutation.js";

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
const RARER_MIX_UPS = [
  "< > <= >= == !=",
  "* + // /",
  "= +=",
  "& | ^",
  "<< >>",
  "if while",
  "list set sorted",
  "int round",
];
const REWRITES: [RegExp, string][] = [
  [/\bnot /, ""],
  [/print\(/, "print(*"],
  [/\.pop\(\)/, ".pop(0)"],
  [/\.sort\(\)/, ".sort(reverse=True)"],
  [/\[::-1\]/, ""],
  [/( ?[-+] ?1)\]/, "]$1"],
  [/\]( ?[-+] ?1)\b/, "$1]"],
  [/range\(([^,]+)\)/, "range(1, $1)"],
];
const TERM = /(?<=[\w)\]]) ?[-+] ?\w+(?:\[[^\]]*\])*(?![\w(.])/g;
const ENDS_OPERAND = /^(?:[,:)\]]|[<>=!]=|[<>]|and|or|)$/;
/** Each of these has three groups: what comes before a value or a condition, that itself, and what comes after it. */
const ASSIGNED_OR_RETURNED =
  /^(\s*(?:return |[\w.[\], +-]+?(?<![<>=!])[-+*]?= ?(?!=)))([^#]+?)(\s*(?:#.*)?)$/;
const PRINTED = /^(\s*print\()(.+)(\)\s*)$/;
const CONDITIONAL = /^(\s*(?:if|elif|while)\b ?)(.+?)(:(?: .*)?\s*)$/;
/** How many lines away a name may be, to be tried in the place of another. */
const NEARBY_LINES = 8;
const LEAST_MODULUS = 10_000n;

const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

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

/** One line of a program, and the ways to change it. */
class Line {
  readonly text: string;
  readonly tokens: Token[];
  private readonly variables: Token[];

  constructor(
    private readonly source: readonly string[],
    private readonly number: number,
  ) {
    this.text = source[number - 1];
    this.tokens = tokensIn(this.text);
    this.variables = variablesIn(this.tokens);
  }

  leftOut(): string[] {
    return this.tokens.at(-1)?.text === ":" ? [] : [`${indentOf(this.text)}pass`];
  }

  mixedUp(sets: string[]): string[] {
    const words = sets.map((set) => set.split(" "));
    return this.replacing(this.tokens, (text) => words.find((set) => set.includes(text)) ?? []);
  }

  withNumbers(change: (number: bigint) => (bigint | string)[]): string[] {
    return this.replacing(this.tokens, (text) =>
      /^\d+$/.test(text) ? change(BigInt(text)).map(String) : [],
    );
  }

  offByOne(): string[] {
    const ends = this.tokens.filter(
      (token, at) =>
        (this.variables.includes(token) || /^[)\]]$/.test(token.text)) &&
        ENDS_OPERAND.test(this.tokens[at + 1]?.text ?? ""),
    );
    return this.replacing(ends, (text) => [`${text} + 1`, `${text} - 1`]);
  }

  misspelt({ numbers, words }: Hints): string[] {
    return this.replacing(this.tokens, (text) => {
      const literals = /^\d\d/.test(text)
        ? numbers.map(String)
        : /^["']../.test(text)
          ? words.map((word) => text[0] + word + text[0])
          : [];
      return literals.filter(({ length }) => Math.abs(length - text.length) < 2);
    });
  }

  withoutATerm(): string[] {
    return this.replacing(
      [...this.text.matchAll(TERM)].map(({ 0: text, index: at }) => ({ text, at })),
      () => [""],
    );
  }

  /** With a step that was forgotten, such as taking the remainder, or keeping the better of the old value and the new. */
  withValueWrapped({ numbers }: Hints): string[] {
    const [, before, value, after] = ASSIGNED_OR_RETURNED.exec(this.text) ?? PRINTED.exec(this.text) ?? [];
    if (!value) return [];
    const operand = /^[\w.[\]]+$/.test(value) ? value : `(${value})`;
    const assigned = /^\s*([^,]+?) ?(?<![-+*])= ?$/.exec(before)?.[1];
    return [
      ...["abs", "int", "sorted"].map((name) => `${name}(${value})`),
      ...["0", assigned ?? []]
        .flat()
        .flatMap((other) => [`max(${other}, ${value})`, `min(${other}, ${value})`]),
      ...numbers.filter((number) => number > LEAST_MODULUS).map((modulus) => `${operand} % ${modulus}`),
      `${operand}[::-1]`,
      `-${operand}`,
    ].map((other) => before + other + after);
  }

  withConditionChanged(): string[] {
    const [, before, condition, after] = CONDITIONAL.exec(this.text) ?? [];
    if (!condition) return [];
    const parts = condition.split(/(?= (?:and|or) )/);
    const fewer = parts.map((_, at) =>
      parts
        .toSpliced(at, 1)
        .join("")
        .replace(/^ (?:and|or) /, ""),
    );
    return [...fewer.filter(Boolean), `not (${condition})`, "True", "False"].map(
      (other) => before + other + after,
    );
  }

  /** Into the block above, or out of it. */
  reindented(): string[] {
    return [...new Set(this.nearby().map(indentOf))].map((indent) => indent + this.text.trimStart());
  }

  withOtherNames(): string[] {
    const names = [
      ...new Set(this.nearby().flatMap((line) => variablesIn(tokensIn(line)).map(({ text }) => text))),
    ];
    const swapped = this.variables.flatMap(({ text: one }) =>
      this.variables.map(({ text: other }) =>
        this.text.replace(TOKEN, (word) => (word === one ? other : word === other ? one : word)),
      ),
    );
    return [
      ...this.replacing(this.variables, () => ["0", ...names]),
      ...swapped,
      ...this.withNumbers(() => names),
    ];
  }

  private nearby(): string[] {
    const { source, number } = this;
    return source
      .slice(Math.max(0, number - 1 - NEARBY_LINES), number + NEARBY_LINES)
      .filter((line) => line.trim());
  }

  private replacing(tokens: Token[], others: (text: string) => string[]): string[] {
    return tokens.flatMap(({ text, at }) =>
      others(text).map((other) => this.text.slice(0, at) + other + this.text.slice(at + text.length)),
    );
  }
}

export function pythonEdits(source: readonly string[], number: number, constants: Hints): string[][] {
  const line = new Line(source, number);
  const [first] = line.tokens;
  if (!first || /^(?:import|from|def|class|global|@)$/.test(first.text)) return [];
  return [
    [
      ...line.leftOut(),
      ...line.mixedUp(COMMON_MIX_UPS),
      ...REWRITES.map(([from, to]) => line.text.replace(from, to)),
    ],
    [...line.withNumbers((value) => [value + 1n, value - 1n]), ...line.offByOne()],
    [
      ...line.misspelt(constants),
      ...line.withoutATerm(),
      ...line.mixedUp(RARER_MIX_UPS),
      ...line.withConditionChanged(),
      ...line.withNumbers((value) => (value > 2n ? [value * 10n] : [])),
      ...line.reindented(),
    ],
    line.withValueWrapped(constants),
    line.withOtherNames(),
  ];
}
