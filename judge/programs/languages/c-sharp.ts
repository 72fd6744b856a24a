import { join } from "node:path";
import { type Language, symbolOf } from "./language.js";

const OPTIONS = ["-unsafe", "-warn:0", "-langversion:latest", "-r:System.Numerics"];
const NEWER_SYNTAX = /\bCS(?:1525|1519|1644|0246|0103|1061)\b/;

export const cSharp: Language = {
  name: "C#",
  extensions: [".cs"],
  grammar: "c-sharp",
  command: "mcs",
  attempts({ command, source, folder, flags, isDebug }) {
    const mode = [isDebug ? "-debug" : "-optimize+", `-define:${symbolOf({ isDebug })}`];
    const files = [`-out:${join(folder, "program.exe")}`, source];
    return [{ label: "C#", command: [command, ...OPTIONS, ...mode, ...flags, ...files] }];
  },
  hint: (stderr) =>
    NEWER_SYNTAX.test(stderr) && /\): error CS/.test(stderr)
      ? "Mono's compiler knows C# 7, and the libraries of .NET Framework. Whatever is newer must be written in the older way"
      : undefined,
  // The culture decides how a real is printed.
  run: ({ folder, isDebug }) => ({
    command: ["mono", ...(isDebug ? ["--debug"] : []), join(folder, "program.exe")],
    env: { LC_ALL: "C.UTF-8" },
  }),
  isSlowToStart: true,
  idleSource: "class Idle { static void Main() {} }",
  unset: ["MONO_ENV_OPTIONS", "MONO_GC_PARAMS"],
  messages: {
    bugs: {
      "stack-overflow": /StackOverflowException|^Stack overflow/,
      "out-of-bounds": /(?:Index|Argument)OutOfRangeException/,
      "bad-comparator": /IComparer.Compare\(\) method returns inconsistent results/,
      "division-by-zero": /DivideByZeroException/,
    },
    exception: /^Unhandled Exception:/m,
    headline: /^[\w.]+Exception: /,
    outOfHeap: /OutOfMemoryException/,
  },
};
