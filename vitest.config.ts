import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests compile programs. The timeout only ends a hang: no test asserts on the clock.
  test: { testTimeout: 180_000, hookTimeout: 180_000, maxWorkers: "100%" },
});
