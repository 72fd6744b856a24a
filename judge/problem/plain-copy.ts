/**
 * A user's module as JavaScript that any runtime can import with no loader, whose time and memory would be charged to a solver.
 * Each file stays a module of its own, since a bundle turns constants into variables, and so changes the speed.
 */

import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire, SourceMap } from "node:module";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as Esbuild from "esbuild";
import { newScratchFolder, removeScratchFolder } from "../programs/run/scratch-folder.js";

/** Where only the command is installed, this is the library that a module gets. */
export const LIBRARY: string = fileURLToPath(new URL("../../index.js", import.meta.url));

export const isOfLibrary = (path: string): boolean => path.startsWith(join(dirname(LIBRARY), "/"));

/** As esbuild prints one. */
const IMPORTED = /(?<=\b(?:from|import) |\bimport\()"([^"\n]+)"/g;

/** For following a module's imports. Nothing is written or run. */
export const BUNDLING = {
  bundle: true,
  write: false,
  platform: "node",
  format: "esm",
  tsconfigRaw: {},
  logLevel: "silent",
} as const;

export const esbuild = (): typeof Esbuild => createRequire(import.meta.url)("esbuild");
const originals = new Map<string, { path: string; map: string }>();
let scratch: string | undefined;

/** Gives the address of the copy, and the files that it was made from. */
export async function plainCopyOf(entry: string): Promise<{ url: string; files: string[] }> {
  const imports = await importsOf(resolve(entry));
  const files = [...imports.keys()];
  const folder = newFolder();
  const copyOf = (file: string): string =>
    join(folder, `${files.indexOf(file)}-${basename(file, extname(file))}.mjs`);
  const addressOf = (file: string): string => pathToFileURL(imports.has(file) ? copyOf(file) : file).href;

  for (const [path, targets] of imports) {
    const { code, map } = await esbuild().transform(readFileSync(path), {
      ...(path.endsWith(".json")
        ? { loader: "json", format: "esm" }
        : { loader: path.endsWith("ts") ? "ts" : "js" }),
      sourcefile: path,
      sourcemap: "external",
      charset: "utf8",
      define: ownPlace(path),
    });
    const redirected = (quoted: string, name: string): string => {
      const target = targets.get(name);
      return target ? JSON.stringify(addressOf(target)) : quoted;
    };
    writeFileSync(copyOf(path), code.replace(IMPORTED, redirected));
    originals.set(addressOf(path), { path, map });
  }
  return { url: addressOf(files[0]), files };
}

/** Where a place in a copy came from. Its line and column count from 0, and the line that it gives from 1. */
export function originOf(url: string, line: number, column: number): { path: string; line: number } {
  const original = originals.get(url);
  if (!original) return { path: url.startsWith("file:") ? fileURLToPath(url) : url, line: line + 1 };
  const found = new SourceMap(JSON.parse(original.map)).findEntry(line, column);
  return { path: original.path, line: ("originalLine" in found ? found.originalLine : line) + 1 };
}

function ownPlace(path: string): Record<string, string> {
  const place = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
  return Object.fromEntries(
    Object.entries(place).map(([name, value]) => [`import.meta.${name}`, JSON.stringify(value)]),
  );
}

/** The user's own ES modules, the entry first, each with the files that its imports lead to. */
async function importsOf(entry: string): Promise<Map<string, Map<string, string>>> {
  const imports = new Map<string, Map<string, string>>();
  const setup = (build: Esbuild.PluginBuild): void =>
    build.onResolve({ filter: /./ }, async ({ path: name, importer, resolveDir, kind, ...asked }) => {
      if (asked.pluginData) return undefined;
      const found = await build.resolve(name, { resolveDir, kind, pluginData: true });
      const path = found.path || (name === "gridbench" ? LIBRARY : "");
      if (!path || found.external) return { external: true };
      imports.get(importer)?.set(name, path);
      if (importer && (asked.with.type || !isOwnModule(name, path))) return { external: true };
      if (!imports.has(path)) imports.set(path, new Map());
      return { path };
    });
  const plugins = [{ name: "imports", setup }];
  await esbuild().build({ ...BUNDLING, entryPoints: [entry], plugins, conditions: [] });
  return imports;
}

/** Packages and CommonJS are imported from where they are. TypeScript imports JSON as it would a module, which Node does not. */
function isOwnModule(name: string, path: string): boolean {
  if (/\.(?:[cm]?ts|json)$/.test(path)) return true;
  const isBeside = name.startsWith(".") && !isOfLibrary(path);
  return isBeside && /\.m?js$/.test(path) && /^(?:import|export)\b/m.test(readFileSync(path, "utf8"));
}

function newFolder(): string {
  if (!scratch) {
    const folder = newScratchFolder();
    process.on("exit", () => removeScratchFolder(folder));
    scratch = folder;
  }
  return mkdtempSync(join(scratch, "module-"));
}
