/** How mutants are written in C and C++, and switched between. */

import { type Dialect, FORMAT_REWRITES, LIKE_C, MIX_UPS_LIKE_C } from "../../mutations/dialect.js";
import type { Switching } from "../../mutations/schema.js";
import { LINKED_SERVER, type MutationSupport, supportFile } from "../language.js";
import { withPrelude } from "../precompiled-header.js";

const C: Dialect = {
  ...LIKE_C,
  max: "max(#, $)",
  min: "min(#, $)",
  abs: "abs($)",
  infinities: ["2000000000", "1000000000000000000"],
  casts: { wide: "(long long) $", real: "(double) $" },
  wider: { char: "int", short: "int", int: "long long", unsigned: "unsigned long long", float: "double" },
  mixUps: [...MIX_UPS_LIKE_C, [2, "= =="]],
  rewrites: [
    ...FORMAT_REWRITES,
    [3, "string", /%(?:l?[di]|I64d?)/g, "%lld"],
    [2, "string", /%f/g, "%lf"],
    [0.5, "update", /^(.*)(\+\+|--)$/, "$2$1"],
    [0.5, "update", /^(\+\+|--)(.*)$/, "$2$1"],
  ],
  library: ["abs", "ceil", "floor", "round"],
};

const CPP: Dialect = {
  ...C,
  // The two values must be of one type.
  max: "std::max<long long>(#, $)",
  min: "std::min<long long>(#, $)",
  mixUps: [
    ...C.mixUps,
    [3, "lower_bound upper_bound"],
    [3, "min_element max_element"],
    [1.5, "first second"],
    [1.5, "front back"],
    [1.5, "push_back push_front"],
    [1.5, "pop_back pop_front"],
  ],
  rewrites: [
    ...C.rewrites,
    [2, "call", /^sort\((\w+)\.begin\(\), *\1\.end\(\)\)$/, "sort($1.rbegin(), $1.rend())"],
  ],
  library: undefined,
};

const switching = (room: number): Switching => ({
  completed: (text) => withPrelude(text, "extern int gridbench_mutant; int gridbench_is_at(int);"),
  isAt: (slot) => `gridbench_is_at(${slot})`,
  mutant: "gridbench_mutant",
  typed: (text, type) => (/\bauto\b/.test(type) ? `(${text})` : `(${type})(${text})`),
  room,
});

/** `dprintf` is POSIX's, and must be declared whatever the standard is. */
const flags = ["-O0", "-D_GNU_SOURCE", LINKED_SERVER, supportFile("mutant_switch.c")];

/** Without optimising, a call of an `inline` function would otherwise not link. */
const KEEPS_INLINE = "-fgnu89-inline";

export const C_MUTATING: MutationSupport = {
  dialect: C,
  builds: 16,
  switching: switching(150_000),
  flags: [...flags, KEEPS_INLINE],
};
export const CPP_MUTATING: MutationSupport = { dialect: CPP, builds: 4, switching: switching(70_000), flags };
