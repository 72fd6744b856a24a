/** How mutants are written in Python. It compiles so quickly that each is compiled as it is run. */

import { MIX_UPS } from "../../mutations/dialect.js";
import type { MutationSupport } from "../language.js";

export const PYTHON_MUTATING: MutationSupport = {
  dialect: {
    isDeclared: false,
    and: "and",
    or: "or",
    not: "not ",
    max: "max(#, $)",
    min: "min(#, $)",
    abs: "abs($)",
    infinities: ["10**20"],
    wider: {},
    mixUps: [
      ...MIX_UPS,
      [2, "and or"],
      [2, "True False"],
      [2, "elif if"],
      [3, "/ //"],
      [0.3, "* // %"],
      [3, "any all"],
      [2, "pop popleft"],
      [2, "append appendleft"],
      [4, "bisect bisect_left bisect_right"],
      [0.7, "list set sorted"],
      [1, "int round"],
    ],
    rewrites: [
      [2, "call", /^print\((?!["'*])/, "print(*"],
      [2, "statement", /^(?!print|exit)\w+\(.*\)$/, "print($&)"],
      [1, "statement", /^(?!print|exit)\w+\(.*\)$/, "print(*$&)"],
      [2, "call", /\.pop\(\)$/, ".pop(0)"],
      [2, "call", /\.sort\(\)$/, ".sort(reverse=True)"],
      [2, "call", /^range\(([^,]+)\)$/, "range(1, $1)"],
      [0.5, "call", /^list\((.*)\)$/, "sorted($1)"],
      [1, "subscript", /\[::-1\]$/, ""],
      [0.5, "subscript", /( ?[-+] ?1)\]$/, "]$1"],
      [0.5, "binary", /\]( ?[-+] ?1)$/, "$1]"],
      [0.7, "binary", /^[^<>=]* ?\/ ?[^<>=]*$/, "int($&)"],
      [0.3, "assignment", /^\S+ ?= ?[\w.]+$/, "$&[::-1]"],
    ],
  },
  builds: 8,
};
