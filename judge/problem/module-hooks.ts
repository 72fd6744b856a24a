/** Hooks for Node's loader that find a module's imports, and take the types out of a TypeScript file. */
import { existsSync, readFileSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const TYPESCRIPT = /^file:.*\.[cm]?ts(?:\?|$)/;
const LIBRARY = new URL("../../index.js", import.meta.url).href;

/** TypeScript files name each other by the ending that they would be compiled to, or by none. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL = "" } = context;
  const source = `${specifier.replace(/\.js$/, "")}.ts`;
  const isSource =
    TYPESCRIPT.test(parentURL) && specifier.startsWith(".") && existsSync(new URL(source, parentURL));
  // Where only the command is installed, the library is the one beside it.
  if (specifier === "gridbench")
    return Promise.resolve(next(specifier, context)).catch(() => next(LIBRARY, context));
  const found = await next(isSource ? source : specifier, context);
  // A module that is loaded afresh has its own imports loaded afresh too.
  return specifier.startsWith(".") ? { ...found, url: found.url + new URL(parentURL).search } : found;
};

export const load: LoadHook = async (url, context, next) => {
  if (!TYPESCRIPT.test(url)) return next(url, context);
  const path = fileURLToPath(url);
  const { code } = await transform(readFileSync(path), { loader: "ts", sourcefile: path });
  return { format: "module", source: code, shortCircuit: true };
};
