// Runs a JavaScript or TypeScript file many times in one process, each time as another mutant. It speaks as mutant_runs.py does.
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { deserialize, serialize } from "node:v8";
import vm from "node:vm";

/** `path` is the user's file, and `source` a copy of it. A module has a `library`, and a problem module a `solver` too. */
const { source, path, esbuildPath, library, solver, timedOut } = JSON.parse(process.argv[2]);
const folder = process.env.GRIDBENCH_WARM;
const userRequire = createRequire(path);
const esbuild = userRequire(esbuildPath);
const lines = fs.readFileSync(source, "utf8").split("\n");

/** A collection or a busy machine can hold a run up for this long. */
const LEAST_MS = 25;
const MOST_OUTPUT = 2 ** 26;
const AS_COMMON_JS = {
  format: "cjs",
  platform: "node",
  logLevel: "silent",
  define: { "import.meta.url": JSON.stringify(pathToFileURL(path).href) },
};
const PARAMETERS = [
  "module",
  "exports",
  "require",
  "process",
  "console",
  "Buffer",
  "setTimeout",
  "setImmediate",
];

// A program's promises must settle within its time, which takes a context of its own. A module shares ours, and so its input's types.
const context = library ? undefined : vm.createContext({}, { microtaskMode: "afterEvaluate" });
const callTask = new vm.Script("gridbenchTask()");
const compile = (code) => vm.compileFunction(code, PARAMETERS, { parsingContext: context });

const mutants = new Map();
const imports = new Map();

function mutantOf(hunks) {
  const key = JSON.stringify(hunks);
  if (!mutants.has(key)) {
    const edited = [...lines];
    for (const { line, removed, added } of hunks.toReversed())
      edited.splice(line - 1, removed.length, ...added);
    // CommonJS cannot wait at its top level. It need not, since all the input is there from the start.
    const text = edited
      .join("\n")
      .replace(/^(for )?await /gm, "$1")
      .replace(/^#!.*/, "");
    const loader = path.endsWith("ts") ? "ts" : "js";
    const compiled = esbuild.transform(text, { ...AS_COMMON_JS, loader }).then(({ code }) => compile(code));
    mutants.set(
      key,
      compiled.catch(() => undefined),
    );
  }
  return mutants.get(key);
}

/** The user's other files run afresh too, since they may read the input. */
function ownImport(name) {
  if (!imports.has(name)) {
    const stdin = {
      contents: `module.exports = require(${JSON.stringify(name)})`,
      resolveDir: dirname(path),
    };
    const bundling = { stdin, bundle: true, packages: "external", write: false, tsconfigRaw: {} };
    imports.set(name, compile(esbuild.buildSync({ ...AS_COMMON_JS, ...bundling }).outputFiles[0].text));
  }
  return imports.get(name);
}

class Run {
  output = "";
  /** Set once it has called `process.exit`. */
  status;
  /** What the event loop would do next. */
  pending = [];

  constructor(input) {
    this.input = input;
    const stdin = this.stream([input], ["end", "close"], "data");
    const stdout = { fd: 1, write: this.write, end: this.write, on() {} };
    const exit = (status = 0) => {
      this.status ??= status;
      throw new Error("exit");
    };
    const ownProcess = { ...process, stdin, stdout, stderr: { write() {} }, exit, on() {} };
    const log = (...values) => this.write(`${format(...values)}\n`);
    const later = (task) => this.pending.push(task);
    this.globals = [
      ownProcess,
      new Proxy({ log }, { get: (own, name) => own[name] ?? (() => {}) }),
      Buffer,
      later,
      later,
    ];
    this.builtIns = { process: ownProcess, fs: this.fileSystem(stdin), readline: this.readline() };
  }

  write = (text = "") => {
    if (this.status === undefined) this.output += ArrayBuffer.isView(text) ? Buffer.from(text) : text;
    if (this.output.length > MOST_OUTPUT) throw new Error("too much output");
    return true;
  };

  stream(items, endings, event) {
    const stream = new EventEmitter();
    const left = items.values();
    for (const name of ["setEncoding", "resume", "pause", "close"]) stream[name] = () => stream;
    stream.on("newListener", (name) => {
      if (name === event && !stream.listenerCount(event))
        this.pending.unshift(() => {
          for (const item of left) stream.emit(event, item);
        });
    });
    this.pending.push(() => endings.map((ending) => stream.emit(ending)));
    return Object.assign(stream, {
      fd: 0,
      [Symbol.iterator]: () => left,
      [Symbol.asyncIterator]: () => left,
    });
  }

  readline() {
    return {
      createInterface: () => this.stream(this.input.replace(/\n$/, "").split("\n"), ["close"], "line"),
    };
  }

  fileSystem(stdin) {
    const bytes = Buffer.from(this.input);
    let position = 0;
    const readSync = (_, buffer, offset = 0, length = buffer.length - offset) => {
      const count = bytes.copy(buffer, offset, position, position + length);
      position += count;
      return count;
    };
    const writeSync = (file, text) => (file === 2 || this.write(text)) && Buffer.byteLength(text);
    const readFileSync = (_, encoding) => (encoding ? this.input : bytes);
    return {
      ...fs,
      readFileSync,
      readSync,
      writeSync,
      writeFileSync: writeSync,
      createReadStream: () => stdin,
    };
  }

  load(compiled) {
    const module = { exports: {} };
    const require = (name) => {
      if (name === "gridbench" && library) return userRequire(library);
      if (name.startsWith(".")) return this.load(ownImport(name));
      return (!library && this.builtIns[name.replace("node:", "")]) || userRequire(name);
    };
    compiled(module, module.exports, Object.assign(require, { main: module }), ...this.globals);
    return module.exports;
  }

  /** A module's input and answer cross as values. */
  solve(compiled) {
    const { solve, default: main } = this.load(compiled);
    const own = solver ? main.solvers[solver].solve : (solve ?? main.solve);
    this.output = serialize(own(deserialize(Buffer.from(this.input, "base64")))).toString("base64");
  }

  /** Gives the exit status. */
  start(compiled, ms) {
    this.pending.unshift(() => (library ? this.solve(compiled) : this.load(compiled)));
    const deadline = performance.now() + ms;
    try {
      while (this.pending.length > 0 && this.status === undefined) {
        (context ?? globalThis).gridbenchTask = this.pending.shift();
        const timeout = Math.ceil(deadline - performance.now());
        if (timeout < 1) return timedOut;
        if (context) callTask.runInContext(context, { timeout });
        else callTask.runInThisContext({ timeout });
      }
      return this.status ?? 0;
    } catch (error) {
      return error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? timedOut : (this.status ?? 1);
    }
  }
}

/** A mutant that overruns ends the batch, and the next request goes on after it. */
async function serve({ mutants, seconds }) {
  const input = fs.readFileSync(join(folder, "stdin"), "utf8");
  let [offset, record, status] = [0, "", 0];
  for (const compiled of await Promise.all(mutants.map(mutantOf))) {
    const run = new Run(input);
    const start = performance.now();
    status = compiled ? run.start(compiled, LEAST_MS + 1000 * seconds) : 1;
    record +=
      status === timedOut ? `${offset} ` : `${offset} ${status} ${(performance.now() - start) / 1000}\n`;
    if (status === timedOut) break;
    if (status !== 0) continue;
    fs.appendFileSync(join(folder, "stdout"), run.output);
    offset += Buffer.byteLength(run.output);
  }
  fs.appendFileSync(join(folder, "stderr"), record);
  return status === timedOut ? timedOut : 0;
}

process.on("unhandledRejection", () => {});
// Loading its imports takes longer than a run may.
for (const line of lines) {
  const name = /(?:from|require\() ?["'](\.[^"']*|gridbench)["']/.exec(line)?.[1];
  if (!name || /^\s*(?:import type|\/\/|\*)/.test(line)) continue;
  if (name.startsWith(".")) ownImport(name);
  else if (library) userRequire(library);
}
fs.writeSync(1, "0 0\n");
for await (const request of (await import("node:readline")).createInterface({ input: process.stdin }))
  fs.writeSync(1, `${await serve(JSON.parse(request))} 0 0\n`);
process.exit();
