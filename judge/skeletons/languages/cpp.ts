import { intervalOf, partsOf } from "../../../format/expressions/expression.js";
import { type Expression, type IntegerField, lengthField } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { fitsInBits, magnitude } from "../../../format/values/ranges.js";
import { UserError } from "../../../foundation/errors.js";
import { MAX_INTEGER } from "../../../foundation/limits.js";
import type { LineReader } from "../reading.js";
import { BREAKS_A_RULE, rulesToCheck, type SkeletonLanguage, TASKS, type TaskRole } from "../roles.js";
import { Runtime } from "../runtime.js";
import {
  BRACED,
  BRACED_OPERATORS,
  call,
  indented,
  type Lines,
  type Scalar,
  type ValidatorSyntax,
  type ValueType,
  withSeparators,
} from "../syntax.js";
import { checksLater, testByTest } from "../test-by-test.js";
import { validation } from "../validator.js";
import { isSelector, openingWords } from "../variables.js";

const RESERVED =
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept
  const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false float for
  friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast
  requires return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename
  typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
  abs alloca argv assert cerr cin errno exit gcd getline ifstream in linux logic_error main math_errhandling max min offsetof optional pair setjmp std
  stderr stdin stdout string tests text unix vector`.split(/\s+/);

/** The libraries have over a thousand macros, and each system its own. These are their shapes. */
const MAY_BE_MACRO =
  /^(?:_|[A-Z]{2}[A-Z\d]|[A-Z][A-Z\d]*_\d*[A-Za-z]\w|M_E$|[A-Z]_[A-Z]{2}|(?:PRI|SCN)[a-z]|s(?:[ai]|igev|ched)_[a-z]{2}|va_[a-z]{3})|^[A-Z]{2,}_/;

const TYPES: Record<Scalar, string> = {
  int: "int",
  long: "long long",
  large: "string",
  real: "double",
  word: "string",
  edge: "pair<int, int>",
};

/** A validator holds a real as an integer, so that it is exact. */
const EXACT_TYPES = { ...TYPES, int: "Int", long: "Int", real: "Int" };

function syntaxWith(isValidator: boolean): ValidatorSyntax & { typeName(type: ValueType): string } {
  const widest = isValidator ? "Int" : "long long";
  const typeName = (type: ValueType): string => {
    if (typeof type === "string") return (isValidator ? EXACT_TYPES : TYPES)[type];
    if ("listOf" in type) return `vector<${typeName(type.listOf)}>`;
    return isValidator ? `optional<${typeName(type.optional)}>` : typeName(type.optional);
  };
  return {
    ...BRACED,
    typeName,
    reserved: RESERVED,
    mayBeMacro: MAY_BE_MACRO,
    operators: {
      "/": "floor_divide(",
      "%": "modulo(",
      "^": "power(",
      min: `min<${widest}>(`,
      max: `max<${widest}>(`,
      abs: isValidator ? "magnitude(" : "abs(",
      gcd: isValidator ? "common_divisor(" : "gcd(",
      ...BRACED_OPERATORS,
    },
    number: (value) => (magnitude(value) <= MAX_INTEGER ? withSeparators(value, "'") : `number("${value}")`),
    length: (of) => `(${isValidator ? "Int" : "int"}) ${of}.size()`,
    assign: ({ place, type, isNew }, value) =>
      `${isNew ? `${typeName(type)} ` : ""}${place}${value === undefined ? "{}" : ` = ${value}`};`,
    allocate({ place, type, isNew }, count) {
      if (isNew) return `${typeName(type)} ${place}(${count});`;
      return `${place}.${isValidator && typeof type !== "string" && "optional" in type ? "emplace" : "resize"}(${count});`;
    },
    truncate: (list, count) => `${list}.resize(${count});`,
    edge: (u, v) => `{${u}, ${v}}`,
    areEqual: (word, other) => `${word} == ${other}`,
    unwrap: (place) => (isValidator ? `(*${place})` : place),
    lambda: (parameter, body) => `[&]${parameter && `(Int ${parameter})`} { return ${body}; }`,
    // A backslash at its end would carry it on to the next line.
    comment: (text) => `// ${text.replace(/[\\\s]+$/, "")}`,
    letter: (character) => `'${character.replace(/['\\]/, "\\$&")}'`,
    list: (items) => `{${items.join(", ")}}`,
    repeated: (character, count) => `string(${count}, '${character}')`,
    lazy: (name, value) => `auto ${name} = once([&] { return ${value}; });`,
  };
}

const plain = syntaxWith(false);

/** `>>` passes over the ends of lines, so only a format in which those matter is read by lines. */
function readerOf(stream: string, isByLines: boolean): LineReader {
  const from = isByLines ? "line" : stream;
  return {
    startLine: isByLines ? ["next_line();"] : [],
    wordsLeft: "words_left()",
    read(slots) {
      const fresh = slots.flatMap(({ target }) => (target?.isNew ? target : []));
      const declarations = [...new Set(fresh.map(({ type }) => plain.typeName(type)))].map((name) => {
        const places = fresh.flatMap(({ type, place }) => (plain.typeName(type) === name ? place : []));
        return `${name} ${places.join(", ")};`;
      });
      const places = slots.map(({ target }) => target?.place ?? "skipped");
      const guards = slots.map(({ ifEmpty }) => (ifEmpty?.length ? `if (${ifEmpty.length} > 0) ` : ""));
      if (!guards.some(Boolean)) return [...declarations, `${from} >> ${places.join(" >> ")};`];
      return [...declarations, ...places.map((place, at) => `${guards[at]}${from} >> ${place};`)];
    },
  };
}

/** A helper gets its input as a file, and more than a test's values. */
const HELPERS: Partial<Record<TaskRole, Record<"about" | "extras" | "start", Lines> & { end: string }>> = {
  checker: {
    about: [
      "out is the program's answer, and jury a right one. Both have integer(lo, hi), integers(count, lo, hi), real() and word().",
    ],
    extras: ["Answer &out", "Answer &jury"],
    start: [
      "ifstream in(argv[1]), printed(argv[2]), expected(argv[3]);",
      "Answer out{printed, fail}, jury{expected, blame_jury};",
    ],
    end: "out.end();",
  },
  interactor: {
    about: [
      "program has integer(lo, hi), integers(count, lo, hi), real(), word() and send(...), which writes one line to it.",
    ],
    extras: ["Program &program"],
    start: ["ifstream in(argv[1]);", "Program program;"],
    end: "program.end();",
  },
};

function fileOf(runtime: Runtime, ...parts: Lines[]): string {
  const needed = runtime.neededBy(parts.flat());
  const top = "#include <bits/stdc++.h>\nusing namespace std;";
  return `${[top, ...needed, ...parts.map((part) => part.join("\n"))].join("\n\n")}\n`;
}

function needsLines({ integers, texts, ranges }: Format): boolean {
  const isHidden = (field: IntegerField): boolean =>
    isSelector(field)
      ? !openingWords(field)
      : field.unstated?.of === "list" || field.unstated?.of === "rounds";
  return integers.some(isHidden) || texts.some((text) => ranges[lengthField(text)?.id ?? -1]?.min === 0n);
}

function requireWithin128Bits({ rules, ranges }: Format): void {
  const fits = (part: Expression): boolean => fitsInBits(128, intervalOf(part, ranges));
  for (const { statement, line } of rules)
    if (statement.kind === "where" && !statement.conditions.flatMap(partsOf).every(fits))
      throw new UserError(
        `the rule on line ${line} of the format needs more than 128 bits, so write this validator in Python`,
      );
}

export const cppSkeletons: SkeletonLanguage = {
  extensions: [".cpp", ".cc", ".cxx"],

  withTask(format, role) {
    const { name, extras, todo } = TASKS[role];
    const helper = HELPERS[role];
    const runtime = new Runtime("reading.hpp", ...(helper ? ["answers.hpp"] : []));
    const [stream, isByLines] = [helper ? "in" : "cin", needsLines(format)];
    const reserved = ["printed", "expected", ...runtime.names];
    const isLater = checksLater(format, role);
    const handOn = (values: string[]): string => {
      const calling = call(name, ...values, ...extras);
      if (role === "rule") return `if (!${calling}) return cerr << "${BREAKS_A_RULE}\\n", 1`;
      return isLater ? `tests.push_back([=](Answer &out, Answer &jury) mutable { ${calling}; })` : calling;
    };
    const reader = readerOf(stream, isByLines);
    const { parameters, body } = testByTest(format, plain, reader, role, reserved, handOn);
    const declared = parameters.map(({ place, type }) => {
      const spelt = plain.typeName(type);
      return `${spelt} ${/^(?:vector|string)/.test(spelt) ? "&" : ""}${place}`;
    });
    const task = [
      ...(role === "rule" ? rulesToCheck(format) : (helper?.about ?? [])).map(plain.comment),
      `${role === "rule" ? "bool" : "void"} ${call(name, ...declared, ...(helper?.extras ?? []))} {`,
      `    throw logic_error("${todo}");`,
      "}",
    ];
    const main = indented([
      ...(helper?.start ?? ["cin.tie(nullptr)->sync_with_stdio(false);"]),
      isByLines && `for (string text; getline(${stream}, text);) lines.push_back(text);`,
      ...(isLater ? ["vector<Test> tests;", ...body, "check_each(tests, out, jury, argv[3]);"] : body),
      helper?.end,
    ]);
    return fileOf(runtime, task, [`int main(${helper ? "int, char *argv[]" : ""}) {`, ...main, "}"]);
  },

  validator(format, { valid, invalid }) {
    requireWithin128Bits(format);
    const runtime = new Runtime("strict.hpp", "rules.hpp");
    const body = validation(format, syntaxWith(true), runtime.names);
    return fileOf(
      runtime,
      ["void validate() {", ...indented(body), "}"],
      [
        "int main() {",
        "    try {",
        "        validate();",
        "    } catch (const Invalid &invalid) {",
        '        cerr << "line " << reader.number << ": " << invalid.reason << "\\n";',
        `        return ${invalid};`,
        "    }",
        `    return ${valid};`,
        "}",
      ],
    );
  },
};
