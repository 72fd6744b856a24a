/** How mutants are written in JavaScript and TypeScript. A server of ours strips the types of each, and runs it. */

import { createRequire } from "node:module";
import { constants as system } from "node:os";
import { join } from "node:path";
import { LIKE_C, MIX_UPS_LIKE_C } from "../../mutations/dialect.js";
import { type Launch, type MutationSupport, supportFile } from "../language.js";

/** Extra certificates can double the time that Node takes to start. */
export const QUICK_NODE = { NODE_EXTRA_CA_CERTS: "" };

/** The status with which a server says that a mutant has overrun. Python's dies of this signal. */
export const TIMED_OUT: number = 128 + system.signals.SIGPROF;

interface Served {
  /** A copy of the user's file, and its own path. */
  readonly source: string;
  readonly path: string;
  /** For a module, which may import it. */
  readonly library?: string;
  /** For one of a problem module's solvers. */
  readonly solver?: string;
}

export function mutantServer(served: Served): Launch {
  const esbuildPath = createRequire(import.meta.url).resolve("esbuild");
  const setting = JSON.stringify({ ...served, esbuildPath, timedOut: TIMED_OUT });
  return { command: [process.execPath, supportFile("mutant_server.mjs"), setting], env: QUICK_NODE };
}

const TERM = String.raw`(?:[\w.]+|\((?:[^()]|\([^()]*\))*\))(?:\[[^\]]*\])*`;
const of = (pattern: string): RegExp => new RegExp(`^${pattern.replaceAll("TERM", () => TERM)}$`, "s");

export const JAVASCRIPT_MUTATING: MutationSupport = {
  dialect: {
    ...LIKE_C,
    max: "Math.max(#, $)",
    min: "Math.min(#, $)",
    abs: "Math.abs($)",
    infinities: ["Infinity", "2e9"],
    wider: {
      ...{ Int8Array: "Int32Array", Uint8Array: "Int32Array", Uint8ClampedArray: "Int32Array" },
      ...{ Int16Array: "Int32Array", Uint16Array: "Int32Array" },
      ...{ Int32Array: "Float64Array", Uint32Array: "Float64Array", Float32Array: "Float64Array" },
    },
    hasBigints: true,
    mixUps: [
      ...MIX_UPS_LIKE_C,
      [2, "=== !=="],
      [1, "< > <= >= === !=="],
      [2, "|| ??"],
      [1, ">> >>>"],
      [3, "in of"],
      [3, "some every"],
      [3, "pop shift"],
      [2, "push unshift"],
      [2, "slice splice"],
      [2, "indexOf lastIndexOf"],
      [2, "floor trunc"],
    ],
    rewrites: [
      [10, "call", /\.(sort|toSorted)\(\)$/, ".$1((a, b) => a - b)"],
      [4, "call", /\.(sort|toSorted)\(\)$/, ".$1((a, b) => b - a)"],
      [4, "call", /\.(sort|toSorted)\(\)$/, ".$1((a, b) => a[0] - b[0])"],
      [6, "call", /\.(sort|toSorted)\((\(.*\)) => ([^<>?]*) > ([^<>?]*)\)$/, ".$1($2 => $3 - $4)"],
      [6, "call", /\.(sort|toSorted)\((\(.*\)) => ([^<>?]*) < ([^<>?]*)\)$/, ".$1($2 => $4 - $3)"],
      [
        8,
        "call",
        of(String.raw`(?:new )?Array(?:<.*>)?\((.*?)\)\.fill\(((?:new |Array\(|\[).*)\)`),
        "Array.from({ length: $1 }, () => $2)",
      ],
      [3, "call", /\.map\(parseInt\)$/, ".map(Number)"],
      [1, "call", /\.split\([^()]*\)$/, "$&.map(Number)"],
      [3, "call", /\breadFileSync\([^()]*\)$/, "$&.trim()"],
      [3, "binary", of(String.raw`[^<>=|&]* \/ TERM`), "Math.floor($&)"],
      [1, "binary", of(String.raw`[^<>=|&]* \/ TERM`), "Math.ceil($&)"],
      [3, "binary", of(String.raw`(?!\()(TERM) *(?:\||>>>?) *0`), "Math.trunc($1)", "width"],
      [4, "binary", of(String.raw`(?=\()(TERM) *(?:\||>>>?) *0`), "Math.trunc$1", "width"],
      [3, "unary", of("~~(TERM)"), "Math.trunc($1)", "width"],
      [4, "binary", of("(TERM) *>>>? *1"), "Math.floor($1 / 2)", "width"],
      [3, "binary", of("(TERM) *>>>? *(?![01]$)(TERM)"), "Math.floor($1 / 2 ** $2)", "width"],
      [5, "assignment", of("(TERM) *>>>?= *1"), "$1 = Math.floor($1 / 2)", "width"],
      [4, "assignment", of("(TERM) *>>>?= *(?!1$)(TERM)"), "$1 = Math.floor($1 / 2 ** $2)", "width"],
      [4, "binary", of("1 *<< *(TERM)"), "2 ** $1", "width"],
      [3, "binary", of("(?!1 *<)(TERM) *<< *(TERM)"), "$1 * 2 ** $2", "width"],
    ],
  },
  builds: 8,
  server: ({ source, home }, name) => mutantServer({ source, path: join(home, name) }),
};
