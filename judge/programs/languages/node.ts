import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { OUT_OF_STACK } from "../solution.js";
import type { Attempt, Language, Staged } from "./language.js";
import { JAVASCRIPT_MUTATING, QUICK_NODE } from "./mutating/javascript.js";
import { V8_SAMPLING } from "./sampling/v8.js";

const esbuild = (): string => createRequire(import.meta.url).resolve("esbuild/bin/esbuild");

const ERROR_PLACE = /(?<=^ {4})\S.*(?=:\d+:\d+:$)/gm;

const bundledFiles: Language["dependencies"] = async ({ folder, home, source }, attempt, tool) => {
  const listing = join(folder, "inputs.json");
  const { status, stderr } = await tool([...attempt.command, `--metafile=${listing}`], attempt);
  // A build that fails lists nothing, but its errors name the files that must change.
  const files =
    status === 0
      ? Object.keys(JSON.parse(readFileSync(listing, "utf8")).inputs)
      : (stderr.match(ERROR_PLACE) ?? []);
  return {
    own: files.filter((file) => file !== basename(source)).map((file) => resolve(home, file)),
    isPartial: status !== 0,
  };
};

/** Bundling strips types, takes local imports along, and frees the file from any package.json around it. */
function bundling(label: string, loader: string, { text, source, home, folder }: Staged): Attempt[] {
  const input = [`--sourcefile=${basename(source)}`, `--loader=${loader}`, "--tsconfig-raw={}"];
  const output = [
    "--bundle",
    "--platform=node",
    "--sourcemap=inline",
    `--outfile=${join(folder, "program.js")}`,
  ];
  const command = [
    esbuild(),
    ...input,
    ...output,
    "--log-level=error",
    "--log-override:empty-import-meta=error",
  ];
  // The staged text, with its imports found from where the user's file is.
  const setting = { label, cwd: home, stdin: text };
  return ["cjs", "esm"].map((format) => ({ ...setting, command: [...command, `--format=${format}`] }));
}

export const javaScript: Language = {
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  command: process.execPath,
  probe: () => [esbuild(), "--version"],
  attempts: (staged) => bundling("JavaScript", "js", staged),
  isInterpreted: true,
  run({ command, flags, folder }, { grantedStackMegabytes, megabytes }) {
    const stack = `--stack-size=${Math.floor(grantedStackMegabytes * 950)}`;
    const heap = `--max-old-space-size=${Math.ceil(1.25 * megabytes) + 32}`;
    const options = ["--enable-source-maps", stack, heap, ...flags];
    return { command: [command, ...options, join(folder, "program.js")], env: QUICK_NODE };
  },
  grammar: "typescript",
  mutating: JAVASCRIPT_MUTATING,
  sampling: V8_SAMPLING,
  dependencies: bundledFiles,
  layout: async () => ({ extras: { "package.json": "{}" } }),
  isSlowToStart: true,
  idleSource: "",
  unset: ["NODE_OPTIONS", "FORCE_COLOR"],
  messages: {
    bugs: { "stack-overflow": OUT_OF_STACK, "division-by-zero": /Division by zero/ },
    exception: /^Node\.js v/m,
    ownMistake: /^ReferenceError\b/m,
    outOfHeap: /JavaScript heap out of memory/,
  },
};

export const typeScript: Language = {
  ...javaScript,
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  attempts: (staged) => bundling("TypeScript", "ts", staged),
};
