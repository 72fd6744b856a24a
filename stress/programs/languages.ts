/** One entry a language. Anything else that is executable runs as it is. */
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { cFamily } from "./c-family.js";
import { java } from "./java.js";
import { type Language, runProgram } from "./language.js";

const esbuild = (): string => createRequire(import.meta.url).resolve("esbuild/bin/esbuild");

/** Extra certificates can double the time that Node takes to start. */
export const QUICK_NODE = { NODE_EXTRA_CA_CERTS: "" };

/** Bundling strips types, takes local imports along, and frees the file from any package.json around it. */
function onNode(name: string, loader: string, extensions: string[]): Language {
  return {
    name,
    extensions,
    probe: () => [esbuild(), "--version"],
    attempts: ({ text, source, home, folder }) =>
      ["cjs", "esm"].map((format) => ({
        label: name,
        // The staged text, with its imports found from where the user's file is.
        cwd: home,
        stdin: text,
        command: [
          ...[
            esbuild(),
            `--sourcefile=${basename(source)}`,
            `--loader=${loader}`,
            "--bundle",
            "--platform=node",
            "--sourcemap=inline",
          ],
          ...[
            "--tsconfig-raw={}",
            "--log-level=error",
            "--log-override:empty-import-meta=error",
            `--format=${format}`,
          ],
          `--outfile=${join(folder, "program.js")}`,
        ],
      })),
    isUncached: true,
    run: ({ folder }, { stackMegabytes, megabytes }) => ({
      command: [
        process.execPath,
        "--enable-source-maps",
        `--stack-size=${process.platform === "darwin" ? 60_000 : stackMegabytes * 950}`,
        `--max-old-space-size=${Math.ceil(1.25 * megabytes) + 32}`,
        join(folder, "program.js"),
      ],
      env: QUICK_NODE,
    }),
    stage: () => ({ extras: { "package.json": "{}" } }),
    isSlowToStart: true,
    idleSource: "",
  };
}

export const LANGUAGES: readonly Language[] = [
  cFamily({
    name: "C",
    extensions: [".c"],
    standards: ["gnu17", "gnu2x", "gnu89"],
    compiler: () => process.env.CC || "gcc",
  }),
  cFamily({
    name: "C++",
    extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
    standards: ["gnu++17", "gnu++20", "gnu++14", "gnu++2b", "gnu++11"],
    compiler: () => process.env.CXX || "g++",
  }),
  {
    name: "Python",
    extensions: [".py"],
    // The interpreter's own path, since a version manager's shim takes longer to start than it does.
    probe: () => ["python3", "-c", "import sys; print(sys.executable)"],
    // The staged copy is UTF-8, whatever the original declared.
    stage: (text) => ({ text: text.replace(/^([ \t]*#.*?coding[:=][ \t]*)[-\w.]+/m, "$1utf-8") }),
    attempts: ({ probed, source }) => [{ label: "Python", command: [probed, "-m", "py_compile", source] }],
    isUncached: true,
    run: ({ probed, source, home }) => ({
      command: [probed, "-B", source],
      env: { PYTHONPATH: [home, process.env.PYTHONPATH].filter(Boolean).join(":") },
    }),
    isSlowToStart: true,
    idleSource: "",
  },
  java,
  {
    name: "Rust",
    extensions: [".rs"],
    probe: () => ["rustc", "--version"],
    attempts: ({ source, folder, flags }) =>
      (flags.some((flag) => flag.startsWith("--edition")) ? [""] : ["2021", "2018", "2024", "2015"]).map(
        (edition) => ({
          label: `Rust ${edition}`.trim(),
          command: [
            ...["rustc", "-O", "-Awarnings", "--cfg", "ONLINE_JUDGE", "--crate-name", "program"],
            ...[...(edition ? ["--edition", edition] : []), ...flags, "-o", join(folder, "program"), source],
          ],
        }),
      ),
    run: runProgram,
  },
  {
    name: "Go",
    extensions: [".go"],
    probe: () => ["go", "version"],
    // Go passes over a file whose name starts with `_`, or ends in `_test` or another system's name.
    stage: () => ({ name: "main.go" }),
    attempts: ({ source, folder, flags }) => [
      { label: "Go", command: ["go", "build", ...flags, "-o", join(folder, "program"), source] },
    ],
    run: runProgram,
  },
  onNode("JavaScript", "js", [".js", ".mjs", ".cjs"]),
  onNode("TypeScript", "ts", [".ts", ".mts", ".cts"]),
];
