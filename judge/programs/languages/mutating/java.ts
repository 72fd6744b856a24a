/** How mutants are written in Java, and switched between. */

import { readFileSync } from "node:fs";
import { FORMAT_REWRITES, LIKE_C, MIX_UPS_LIKE_C } from "../../mutations/dialect.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { type MutationSupport, supportFile } from "../language.js";

const TICK = "MutantSwitch.tick();";

/** Any of these may come to run for ever, since a mutant can turn an `if` into a `while`. */
const isRepeated = ({ field, parent }: SyntaxNode): boolean =>
  (field === "body" || field === "consequence") && Boolean(parent?.is("loop", "if", "function"));

function guarded(node: SyntaxNode, text: string): string {
  const { type, parent } = node;
  if (type === "{") return parent?.is("block") && isRepeated(parent) ? `{ ${TICK}` : text;
  if (!isRepeated(node)) return text;
  if (!parent?.is("function")) return node.is("block") ? text : `{ ${TICK} ${text} }`;
  // A mutant may leave out the `return` that the compiler insists on.
  const hasResult = (parent.child("type")?.text ?? "void") !== "void";
  return hasResult ? `{ if (true) ${text} throw new java.lang.Error(); }` : text;
}

export const JAVA_MUTATING: MutationSupport = {
  dialect: {
    ...LIKE_C,
    max: "Math.max(#, $)",
    min: "Math.min(#, $)",
    abs: "Math.abs($)",
    infinities: ["2000000000", "1000000000000000000L"],
    casts: { wide: "(long) $", real: "(double) $" },
    wider: { short: "int", int: "long", float: "double" },
    mixUps: [
      ...MIX_UPS_LIKE_C,
      [3, "print println"],
      [3, "nextInt nextLong"],
      [2, "next nextLine"],
      [2, "equals contains startsWith endsWith"],
      [2, "indexOf lastIndexOf"],
      [2, "first last"],
      [2, "pollFirst pollLast"],
      [2, "addFirst addLast"],
      [2, "floor lower ceiling higher"],
      [2, "MAX_VALUE MIN_VALUE"],
    ],
    rewrites: [
      ...FORMAT_REWRITES,
      [3, "binary", /^(\S*(?:get|poll|peek|next)\w*\(.*\)) *== *([a-z].*)$/, "$1.equals($2)"],
      [3, "call", /^Math\.pow\(.*\)$/, "(long) $&"],
      [3, "member", /^Integer(\.M\w\w_VALUE)$/, "Long$1"],
    ],
  },
  builds: 3,
  switching: {
    completed: (text) => `${text}\n${readFileSync(supportFile("MutantSwitch.java"), "utf8")}`,
    isAt: (slot) => `MutantSwitch.isAt(${slot})`,
    mutant: "MutantSwitch.MUTANT",
    typed: (text, type) =>
      /^(?:int|long|double|char|boolean)$/.test(type)
        ? `MutantSwitch.as${type[0].toUpperCase()}${type.slice(1)}(${text})`
        : `(${text})`,
    guarded,
    checksFlow: true,
    // A method may have 64 KB of bytecode.
    room: 50_000,
  },
  // Every run loads its classes anew, and would have to link each joining of strings again.
  flags: ["-Xmaxerrs", "10000", "-XDstringConcat=inline"],
};
