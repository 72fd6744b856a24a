import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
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
