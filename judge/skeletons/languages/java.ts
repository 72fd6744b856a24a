import { isLarge } from "../../../format/items.js";
import type { Format } from "../../../format/model.js";
import { exactly, fitsInBits } from "../../../format/values/ranges.js";
import type { LineReader } from "../reading.js";
import { type SkeletonLanguage, TASKS } from "../roles.js";
import { Runtime } from "../runtime.js";
import {
  BRACED,
  BRACED_OPERATORS,
  type CodeSyntax,
  call,
  type Destination,
  indented,
  type Scalar,
  type ValueType,
  withSeparators,
} from "../syntax.js";
import { testByTest } from "../test-by-test.js";
import { scalarOf } from "../variables.js";

const RESERVED =
  `abstract assert boolean break byte case catch char class const continue default do double else enum extends false final finally
  float for goto if implements import instanceof int interface long native new null package private protected public return short static super
  switch synchronized this throw throws transient true try void volatile while _ Arrays BigInteger Double Main Math String args record var yield`.split(
    /\s+/,
  );

const TYPES: Record<Scalar, [type: string, reading: string]> = {
  int: ["int", "nextInt()"],
  long: ["long", "nextLong()"],
  large: ["BigInteger", "new BigInteger(next())"],
  real: ["double", "Double.parseDouble(next())"],
  word: ["String", "next()"],
  edge: ["int[]", ""],
};

function typeName(type: ValueType): string {
  if (typeof type === "string") return TYPES[type][0];
  return "listOf" in type ? `${typeName(type.listOf)}[]` : typeName(type.optional);
}

function assign({ place, type, isNew }: Destination, value?: string): string {
  const absent = /^(?:int|long|double)$/.test(typeName(type)) ? "0" : "null";
  return `${isNew ? `${typeName(type)} ` : ""}${place} = ${value ?? absent};`;
}

function syntaxFor({ integers }: Format): CodeSyntax {
  // An array's length is an int.
  const hasLongCount = integers.some(({ role, wide }) => role === "size" && wide);
  return {
    ...BRACED,
    reserved: RESERVED,
    operators: {
      "/": "Math.floorDiv(",
      "%": "Math.floorMod(",
      "^": "power(",
      min: "Math.min(",
      max: "Math.max(",
      abs: "Math.abs(",
      gcd: "gcd(",
      ...BRACED_OPERATORS,
    },
    number: (value) => withSeparators(value, "_") + (fitsInBits(32, exactly(value)) ? "" : "L"),
    length: (of, isString) => `${of}.length${isString ? "()" : ""}`,
    assign,
    allocate(list, count) {
      const length = hasLongCount ? `(int) (${count})` : count;
      return assign(list, `new ${typeName(list.type).replace("[]", `[${length}]`)}`);
    },
    truncate: (list, count) => `${list} = Arrays.copyOf(${list}, ${count});`,
    edge: (u, v) => `new int[] {${u}, ${v}}`,
    areEqual: (word, other) => `${word}.equals(${other})`,
    unwrap: (place) => place,
  };
}

const reader: LineReader = {
  startLine: ["nextLine();"],
  wordsLeft: "line.countTokens()",
  read: (slots) =>
    slots.map(({ field, target, ifEmpty }) => {
      const [, value] = TYPES[scalarOf(field)];
      const isThere = ifEmpty?.length ? `${ifEmpty.length} > 0` : "line.hasMoreTokens()";
      return target ? assign(target, ifEmpty ? `${isThere} ? ${value} : ""` : value) : "next();";
    }),
};

export const javaSkeletons: SkeletonLanguage = {
  extensions: [".java"],

  withTask(format, role) {
    if (role !== "solution") return undefined;
    const { name, todo } = TASKS[role];
    const runtime = new Runtime("Reading.java");
    const handOn = (values: string[]): string => call(name, ...values);
    const { parameters, body } = testByTest(format, syntaxFor(format), reader, role, runtime.names, handOn);
    const own = [
      "// Print with out, which is flushed at the end.",
      `static void ${call(name, ...parameters.map(({ place, type }) => `${typeName(type)} ${place}`))} {`,
      `    throw new UnsupportedOperationException("${todo}");`,
      "}",
      "",
      "public static void main(String[] args) throws IOException {",
      ...indented([...body, "out.flush();"]),
      "}",
    ];
    const members = [...own, ...runtime.neededBy(own).flatMap((member) => ["", ...member.split("\n")])];
    const paths = ["io.*", ...(format.texts.some(isLarge) ? ["math.BigInteger"] : []), "util.*"];
    const imports = paths.map((path) => `import java.${path};`);
    return [...imports, "", "public class Main {", ...indented(members), "}", ""].join("\n");
  },
};
