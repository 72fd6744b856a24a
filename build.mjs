// Compiles to dist/, then bundles the one command whose start-up time matters, and saves its bytecode.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
execFileSync("tsc", { stdio: "inherit" });
chmodSync("dist/cli/main.cjs", 0o755);
// The code that is built into, or runs beside, users' programs.
cpSync("stress/programs/support", "dist/stress/programs/support", { recursive: true });

const licence = readFileSync("node_modules/@exodus/bytes/LICENSE", "utf8");
buildSync({
  entryPoints: ["dist/cli/plain-solve.js"],
  outfile: "dist/cli/plain-solve.cjs",
  bundle: true,
  platform: "node",
  // Only workers use it, and `solve` starts none.
  define: { "import.meta.url": '""' },
  footer: { js: `/* This file includes @exodus/bytes.\n\n${licence}*/` },
});

const rehearsal = `const bundle = require("./dist/cli/solve-bundle.cjs").load();
bundle.plainSolve("life").then(bundle.saveBytecode);`;
const { life } = await import("./dist/catalog.js");
execFileSync(process.execPath, ["-e", rehearsal], { input: life.samples[2], env: {} });
