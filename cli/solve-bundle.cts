/** Loading and compiling modules takes longer than solving a full-size input, so a plain `solve` is a bundle with its bytecode. */
import fs = require("node:fs");
import vm = require("node:vm");

const BUNDLE = `${__dirname}/plain-solve.cjs`;
/** Any other Node compiles the bundle itself. */
const BYTECODE = `${__dirname}/plain-solve.${process.version}-${process.arch}.bytecode`;

interface Loaded {
  plainSolve(problem: string, file?: string): Promise<void>;
  /** Saves all that has been compiled so far. The build calls this after it has solved a sample. */
  saveBytecode(): void;
}

function load(): Loaded {
  const script = new vm.Script(`(function (require, module) {${fs.readFileSync(BUNDLE, "utf8")}\n})`, {
    filename: BUNDLE,
    cachedData: fs.existsSync(BYTECODE) ? fs.readFileSync(BYTECODE) : undefined,
  });
  const bundle = { exports: {} as Loaded };
  script.runInThisContext()(require, bundle);
  return {
    plainSolve: bundle.exports.plainSolve,
    saveBytecode: () => fs.writeFileSync(BYTECODE, script.createCachedData()),
  };
}

export = { load };
