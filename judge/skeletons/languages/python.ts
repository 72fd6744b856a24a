import { isLarge } from "../../../format/items.js";
import { hasFields } from "../../../format/model.js";
import { magnitude } from "../../../format/values/ranges.js";
import type { LineReader, LineValue } from "../reading.js";
import {
  BREAKS_A_RULE,
  GENERATOR_TODO,
  rulesToCheck,
  SEED_PERIOD,
  type SkeletonLanguage,
  TASKS,
  type TaskRole,
} from "../roles.js";
import { Runtime } from "../runtime.js";
import {
  type CodeSyntax,
  call,
  indented,
  type Lines,
  literal,
  type Scalar,
  type ValidatorSyntax,
  withSeparators,
} from "../syntax.js";
import { checksLater, testByTest } from "../test-by-test.js";
import { validation } from "../validator.js";
import { scalarOf } from "../variables.js";

const RESERVED =
  `False None True and as assert async await break class continue def del elif else except finally for from global if import in
  is lambda nonlocal not or pass raise return try while with yield _ abs all any float input int len list lines main map max min next open pow print
  range sorted sum words tests getattr set bool str NotImplementedError ZeroDivisionError`.split(/\s+/);

const CONVERSIONS: Partial<Record<Scalar, string>> = { int: "int", long: "int", large: "int", real: "float" };

/** Python refuses a longer decimal literal. */
const MAX_DIGITS = 4000;

function number(value: bigint): string {
  const [, lead, zeros] = /^(-?\d)(0{5,})$/.exec(String(value)) ?? [];
  if (zeros) return `${lead === "1" ? "" : lead === "-1" ? "-" : `${lead} * `}10**${zeros.length}`;
  if (String(value).length <= MAX_DIGITS) return withSeparators(value, "_");
  if (/^9+$/.test(String(value))) return `10**${String(value).length} - 1`;
  return `${value < 0n ? "-" : ""}0x${magnitude(value).toString(16)}`;
}

const blocks: CodeSyntax["blocks"] = (...all) =>
  all.flatMap(([head, condition, body]) => [
    `${head.replace("else if", "elif")}${condition && ` ${condition}`}:`,
    ...indented(body.length > 0 ? body : ["pass"]),
  ]);

const allocate: CodeSyntax["allocate"] = ({ place }, count) =>
  `${place} = [None] * ${/^[\w()[\]]+$/.test(count) ? count : `(${count})`}`;

const syntax: ValidatorSyntax = {
  reserved: RESERVED,
  operators: {
    "/": "//",
    "^": "pow(",
    min: "min(",
    max: "max(",
    abs: "abs(",
    gcd: "gcd(",
    and: "and",
    or: "or",
    not: "not ",
  },
  number,
  length: (of) => call("len", of),
  statement: (code) => code,
  assign: ({ place }, value = "None") => `${place} = ${value}`,
  allocate,
  truncate: (list, count) => `del ${list}[${count}:]`,
  edge: (u, v) => `${u}, ${v}`,
  loop({ lists, index, count, body }) {
    const head = (code: Lines): string =>
      `for ${code.some((line) => new RegExp(`\\b${index}\\b`).test(line)) ? index : "_"} in range(${count})`;
    const element =
      lists.length === 1 && body.length === 1 ? body[0].split(`${lists[0].place}[${index}] = `) : [];
    if (element[0] === "") return [`${lists[0].place} = [${element[1]} ${head([element[1]])}]`];
    return [...lists.map((list) => allocate(list, count)), ...blocks([head(body), "", body])];
  },
  blocks,
  areEqual: (word, other) => `${word} == ${other}`,
  unwrap: (place) => place,
  lambda: (parameter, body) => `lambda${parameter && ` ${parameter}`}: ${body}`,
  comment: (text) => `# ${text}`,
  letter: literal,
  list: (items) => `[${items.join(", ")}]`,
  repeated: (character, count) => `"${character}" * ${count}`,
  lazy: (name, value) => `${name} = lru_cache(None)(lambda: ${value})`,
};

const conversionOf = ({ field }: LineValue): string | undefined => CONVERSIONS[scalarOf(field)];

const reader: LineReader = {
  startLine: ["words = deque(input().split())"],
  wordsLeft: "len(words)",
  read: (slots) =>
    slots.map((slot) => {
      const [conversion, { target, ifEmpty }] = [conversionOf(slot), slot];
      const word = ifEmpty ? `words.popleft() if ${ifEmpty.length ?? "words"} else ""` : "words.popleft()";
      return target ? `${target.place} = ${conversion ? call(conversion, word) : word}` : word;
    }),
  readRest(slots, { isStarted, list }) {
    if (!slots.some(({ target }) => target)) return isStarted ? [] : ["input()"];
    const [conversion, ...others] = new Set(slots.map(conversionOf));
    const words = isStarted ? "words" : "input().split()";
    const converted = conversion ? call("map", conversion, words) : words;
    if (list)
      return [`${list.place} = ${converted === "input().split()" ? converted : call("list", converted)}`];
    const places = slots.map(({ target }) => target?.place ?? "_").join(", ");
    const whole = conversion ? call(conversion, "input()") : "input().strip()";
    if (slots.length === 1) return isStarted ? undefined : [`${places} = ${whole}`];
    const areAlike = others.length === 0 && !slots.some(({ ifEmpty }) => ifEmpty);
    return areAlike ? [`${places} = ${converted}`] : undefined;
  },
};

/** A helper gets its input as a file, and more than a test's values. */
const HELPERS: Partial<Record<TaskRole, Record<"about" | "start" | "end", string>>> = {
  checker: {
    about: `"""out is the program's answer, and jury a right one. Both have int(lo, hi), ints(count, lo, hi), real() and word()."""`,
    start: "out, jury = answer_in(2, fail), answer_in(3, blame_jury)",
    end: "out.end()",
  },
  interactor: {
    about: `"""program has int(lo, hi), ints(count, lo, hi), real(), word() and send(…), which writes one line to it."""`,
    start: "program = Program()",
    end: "program.end()",
  },
};

/** Imports come first, and the rest is set apart as PEP 8 has it. */
function fileOf(runtime: Runtime, head: Lines, ...parts: Lines[]): string {
  const needed = runtime.neededBy([...head, ...parts.flat()]);
  const isImport = (text: string): boolean => /^(?:import|from) /.test(text);
  const imports = needed.filter(isImport).sort((a, b) => b[0].localeCompare(a[0]) || a.localeCompare(b));
  const [last, ...rest] = [parts.at(-1), ...parts.slice(0, -1)].map((part) => part?.join("\n"));
  return `${[[...imports, "", ...head].join("\n").trim(), ...rest, ...needed.filter((text) => !isImport(text)), last].join("\n\n\n")}\n`;
}

export const pythonSkeletons: SkeletonLanguage = {
  extensions: [".py"],

  generator: `import random
import sys


def generate(size):
    """Use random, which is seeded. size is 2 at first, and grows to 50: keep lengths and values to about that."""
    raise NotImplementedError("${GENERATOR_TODO}")


seed = int(sys.argv[1])
random.seed(seed)
generate(2 + seed % ${SEED_PERIOD} * 49 // ${SEED_PERIOD})
`,

  withTask(format, role) {
    const { name, extras, todo } = TASKS[role];
    const helper = HELPERS[role];
    const runtime = new Runtime("reading.py", ...(helper ? ["answers.py"] : []));
    const isLater = checksLater(format, role);
    const handOn = (values: string[]): string => {
      if (isLater) return `tests.append([${values.join(", ")}])`;
      const calling = call(name, ...values, ...extras);
      return role === "rule" ? `${calling} or sys.exit("${BREAKS_A_RULE}")` : calling;
    };
    const { parameters, body } = testByTest(format, syntax, reader, role, runtime.names, handOn);
    const [start, end] = isLater ? ["tests = []", "check_each(tests)"] : [helper?.start, helper?.end];
    const source = helper ? "open(sys.argv[1])" : "sys.stdin";
    const head = body.some((line) => /\b(?:peek|remains)\(/.test(line))
      ? [`lines = deque(${source})`, 'input = lambda: lines.popleft() if lines else ""']
      : [`input = ${source}.readline`];
    if (format.texts.some(isLarge)) head.push('getattr(sys, "set_int_max_str_digits", int)(0)');
    const hint = !hasFields(format) && "# Read the input with input().";
    const task = [
      ...(role === "rule" ? rulesToCheck(format).map(syntax.comment) : []),
      `def ${call(name, ...parameters.map(({ place }) => place), ...extras)}:`,
      ...indented([helper?.about, hint, `raise NotImplementedError("${todo}")`]),
    ];
    return fileOf(runtime, head, task, ["def main():", ...indented([start, ...body, end]), "", "", "main()"]);
  },

  validator(format, { valid, invalid }) {
    const runtime = new Runtime("strict.py", "rules.py");
    const exact = { ...syntax, operators: { ...syntax.operators, "^": "power(" } };
    const body = validation(format, exact, ["VALID", "INVALID", ...runtime.names]);
    return fileOf(
      runtime,
      [`VALID, INVALID = ${valid}, ${invalid}`],
      ["def validate():", ...indented(body)],
      [
        "try:",
        "    validate()",
        "except (Invalid, ZeroDivisionError) as reason:",
        '    print(f"line {reader.number}: {reason}", file=sys.stderr)',
        "    sys.exit(INVALID)",
        "sys.exit(VALID)",
      ],
    );
  },
};
