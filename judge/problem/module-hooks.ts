/** Hooks for Node's loader that take the types out of a TypeScript file, and change nothing else. */
import { existsSync, readFileSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const TYPESCRIPT = /^file:.*\.[cm]?ts$/;

/** TypeScript files name each other by the ending that they would be compiled to, or by none. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL = "" } = context;
  const source = `${specifier.replace(/\.js$/, "")}.ts`;
  const isSource =
    TYPESCRIPT.test(parentURL) && specifier.startsWith(".") && existsSync(new URL(source, parentURL));
  return next(isSource ? source : specifier, context);
};

export const load: LoadHook = async (url, context, next) => {
  if (!TYPESCRIPT.test(url)) return next(url, context);
  const path = fileURLToPath(url);
  const { code } = await transform(readFileSync(path), { loader: "ts", sourcefile: path });
  return { format: "module", source: code, shortCircuit: true };
};
