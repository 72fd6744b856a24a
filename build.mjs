// Compiles to dist/, and makes the bundles that cli/bundle.cts loads.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
execFileSync("tsc", { stdio: "inherit" });
chmodSync("dist/cli/main.cjs", 0o755);
// The code that is built into, or runs beside, users' programs.
for (const folder of ["judge/programs/support", "judge/skeletons/runtime"])
  cpSync(folder, `dist/${folder}`, { recursive: true });

// Cached verdicts hold for one build.
const written = readdirSync("dist", { recursive: true, withFileTypes: true })
  .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
  .sort();
const contents = [...written, "package.json"].map((path) => readFileSync(path));
writeFileSync("dist/build-id", hash("sha256", Buffer.concat(contents)));

/** Each module keeps its own address, by which it finds workers and other files. */
const ownAddresses = {
  name: "own-addresses",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(
        "import.meta.url",
        `new URL("./${relative("dist/cli", path)}", require("node:url").pathToFileURL(__filename)).href`,
      ),
    })),
};

/** A plain `require` of an ES module gives its exports, where esbuild would take them for its default export. */
const defaultExports = {
  name: "default-exports",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(?:string-width|wrap-ansi)$/, namespace: "file" }, ({ path }) => ({
      path,
      namespace: "default",
    }));
    onLoad({ filter: /./, namespace: "default" }, ({ path }) => ({
      contents: `export default require("${path}").default;`,
      resolveDir: ".",
    }));
  },
};

/** Only an input that is not ASCII needs the decoder, so it is set up on its first use. */
const lazyDecoder = {
  name: "lazy-decoder",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/encoding-lite\.js$/, namespace: "file" }, ({ path }) => ({
      path,
      namespace: "lazy",
    }));
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `export const legacyHookDecode = (bytes) => require("${path}").legacyHookDecode(bytes);`,
      resolveDir: ".",
    }));
  },
};

/** `rehearsal` runs the bundle, so that the bytecode has the functions that a real run needs. */
async function bundle(name, options, rehearsal, input) {
  await build({
    entryPoints: [`dist/cli/${name}.js`],
    outfile: `dist/cli/${name}.cjs`,
    bundle: true,
    platform: "node",
    ...options,
  });
  const script = `const bundle = require("./dist/cli/bundle.cjs").load("${name}"); ${rehearsal}.then(bundle.saveBytecode);`;
  // Bytecode is only a saving, and a Node that cannot require ES modules does not run the larger bundle.
  if (process.features.require_module) execFileSync(process.execPath, ["-e", script], { input, env: {} });
}

await bundle(
  "program",
  {
    packages: "external",
    plugins: [ownAddresses, defaultExports],
    logOverride: { "empty-import-meta": "silent" },
  },
  'process.argv = ["", "hunt", "life", "ring", "--cases", "40", "--jobs", "1"]; bundle.runProgram()',
);

const licence = readFileSync("node_modules/@exodus/bytes/LICENSE", "utf8");
const { problems } = await import("./dist/solvers/catalog.js");
for (const name of Object.keys(problems)) {
  const input = execFileSync(process.execPath, ["dist/cli/main.cjs", "gen", name, "--size=100"]);
  const options = {
    minify: true,
    plugins: [lazyDecoder],
    footer: { js: `/* This file includes @exodus/bytes.\n\n${licence}*/` },
  };
  await bundle(`plain-solve/${name}`, options, "bundle.solve()", input);
}

// Node takes half a millisecond to find a second file.
await build({
  entryPoints: ["dist/cli/main.cjs"],
  outfile: "dist/cli/main.cjs",
  allowOverwrite: true,
  bundle: true,
  platform: "node",
  external: ["./program.js"],
});
