import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { defineConfig, type Plugin } from "vitest/config";

const ROOT = import.meta.dirname;

/** Tests import the build. Vitest's own modules reach every import through a getter, which slows a hunt down. */
const builtModules: Plugin = {
  name: "built-modules",
  enforce: "pre",
  resolveId(name, importer) {
    const built =
      importer &&
      name.startsWith(".") &&
      join(ROOT, "dist", relative(ROOT, resolve(dirname(importer), name)));
    return built && existsSync(built) ? built : null;
  },
};

export default defineConfig({
  plugins: [builtModules],
  test: {
    server: { deps: { external: [join(ROOT, "dist")] } },
    globalSetup: "testing/global-setup.ts",
    // Many tests compile programs. The timeout only ends a hang: no test asserts on the clock.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: "100%",
    // For the tests that spend their time waiting on a program that sleeps or a tool that uses one core.
    maxConcurrency: 2,
    isolate: false,
  },
});
