/** Loading and compiling hundreds of modules can take longer than a command does. So the build bundles them, and saves their bytecode. */
import fs = require("node:fs");
import vm = require("node:vm");

interface Bundles {
  program: { runProgram(): Promise<void> };
  [problem: `plain-solve/${string}`]: { solve(file?: string): Promise<void> };
}

/** `saveBytecode` saves all that has been compiled so far. The build calls it once it has run a sample. */
function load<Name extends keyof Bundles>(name: Name): Bundles[Name] & { saveBytecode(): void } {
  const filename = `${__dirname}/${name}.cjs`;
  // Any other Node compiles the bundle itself.
  const bytecode = `${__dirname}/${name}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const script = new vm.Script(
    `(function (require, module, __filename) {${fs.readFileSync(filename, "utf8")}\n})`,
    {
      filename,
      cachedData: fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined,
    },
  );
  const bundle = { exports: {} as Bundles[Name] };
  script.runInThisContext()(require, bundle, filename);
  return { ...bundle.exports, saveBytecode: () => fs.writeFileSync(bytecode, script.createCachedData()) };
}

export = { load };
