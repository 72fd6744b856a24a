import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFile, onPath } from "../../../foundation/files.js";
import type { TracedLines } from "../solution.js";
import { type Language, supportFile, type Tracing } from "./language.js";
import { PYTHON_MUTATING } from "./mutating/python.js";

const PYTHON_2 =
  /Missing parentheses in call to|NameError: name '(?:raw_input|xrange|unichr|unicode|long)' is not defined/;
const PYPY = { name: "PyPy", command: "pypy3" };
const ASKS_FOR_PYPY = /^#!.*pypy|(?:^|[\n:;])[ \t]*(?:import|from) [\w, ]*\b(?:pypyjit|__pypy__)\b/;

/** A script may set the interpreter up. A version manager's shim only picks one, and takes longer to start than that does. */
function isWrapper(path: string): boolean {
  const isSmall = isFile(path) && statSync(path).size < 2 ** 16;
  return isSmall && basename(dirname(path)) !== "shims" && readFileSync(path, "latin1").startsWith("#!");
}

/** Prints how to start it, and then which one it is. */
const probe = (name: string): string[] => [
  ...[name, "-c", "import sys; print(sys.argv[1] or sys.executable); print(sys.executable, sys.version)"],
  isWrapper(onPath(name)) ? onPath(name) : "",
];

/** The first line of what the probe printed. */
const interpreterOf = (probed: string): string => probed.split("\n")[0];

const isPyPy = (probed: string): boolean =>
  /\[PyPy /.test(probed) || /pypy/i.test(basename(interpreterOf(probed)));

const TRACING: Tracing = {
  env: (folder) => ({ GRIDBENCH_TRACE: join(folder, "lines") }),
  async read(folder) {
    const text = readFileSync(join(folder, "lines"), { encoding: "utf8", flag: "a+" });
    const records = [...new Set(text.split("\n").slice(0, -1))];
    const runs: Record<keyof TracedLines, number[]>[] = records.map((record) => JSON.parse(record));
    const all = (key: keyof TracedLines): Set<number> => new Set(runs.flatMap((run) => run[key]));
    return runs.length > 0 ? { ran: all("ran"), runnable: all("runnable") } : undefined;
  },
};

export const python: Language = {
  name: "Python",
  extensions: [".py"],
  command: "python3",
  variable: "PYTHON",
  preferred(text, command, ofPackage) {
    if (ASKS_FOR_PYPY.test(text) && !/pypy/.test(command)) return PYPY.command;
    // Whoever has put a script of their own in its place has chosen an interpreter.
    return ofPackage && !isWrapper(onPath(command)) ? ofPackage : undefined;
  },
  probe,
  otherRuntime: ({ probed }) => (isPyPy(probed) ? undefined : PYPY),
  // The staged copy is UTF-8, whatever the original declared.
  adapted: (text) => text.replace(/^([ \t]*#.*?coding[:=][ \t]*)[-\w.]+/m, "$1utf-8"),
  grammar: "python",
  async dependencies({ probed, source, home }, _, tool) {
    const script = supportFile("imports.py");
    const { status, stdout } = await tool([interpreterOf(probed), "-B", script, source, home]);
    return status === 0 ? JSON.parse(stdout.toString()) : { own: [], isPartial: true };
  },
  isImportable: (entry) => !entry.isFile() || /\.(?:py|so)$/.test(entry.name),
  attempts({ probed, source }) {
    const command = [interpreterOf(probed), "-I", "-m", "py_compile", source];
    return [{ label: isPyPy(probed) ? "PyPy" : "Python", command }];
  },
  isInterpreted: true,
  debugging: { flags: [["-u", "-Xfaulthandler"]], tracesOnAbort: true },
  run: ({ probed, flags, source }) => ({ command: [interpreterOf(probed), ...flags, "-B", source] }),
  forkServer: async (_, { command }) => ({
    command: command.toSpliced(-1, 0, supportFile("fork_server.py")),
  }),
  hashing: { variable: "PYTHONHASHSEED", sign: /set\b|hash|keys\(|\{/ },
  tracing: () => TRACING,
  sampling: {
    command: (usual) => usual.toSpliced(-1, 0, supportFile("line_sampler.py")),
    async read(record, { source }) {
      const [, ...stacks] = record.split("Stack (");
      return stacks.map((stack) => Number.parseInt(stack.split(`${basename(source)}", line `)[1], 10) || 0);
    },
  },
  mutating: PYTHON_MUTATING,
  hint(stderr, { probed }) {
    if (PYTHON_2.test(stderr))
      return "This looks like Python 2. Port it to Python 3, or name an interpreter in $PYTHON";
    if (/^ModuleNotFoundError: .*'(?:pypyjit|__pypy__)'/m.test(stderr))
      return "Only PyPy has that module. Install pypy3, and it will be used";
    if (!/^(?:ModuleNotFound|Import)Error: /m.test(stderr)) return undefined;
    return `Install what it imports for ${interpreterOf(probed)}, or name another interpreter in $PYTHON`;
  },
  isSlowToStart: true,
  idleSource: "",
  unset: "_COLORS OPTIMIZE INSPECT WARNINGS DEVMODE HASHSEED IOENCODING SAFEPATH UNBUFFERED"
    .split(" ")
    .map((name) => `PYTHON${name}`),
  messages: {
    bugs: {
      "recursion-limit": /RecursionError/,
      "out-of-bounds": /IndexError/,
      "division-by-zero": /ZeroDivisionError/,
    },
    exception: /^Traceback \(/m,
    threadDied: /^Exception (?:ignored )?in thread\b/m,
    // The build has found the source's own syntax errors, so one at run time comes of parsing an answer.
    ownMistake: /^(?:Name|UnboundLocal|Import|ModuleNotFound)Error\b/m,
  },
};
