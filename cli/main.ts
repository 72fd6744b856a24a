#!/usr/bin/env node
import { createRequire } from "node:module";

const [command, ...rest] = process.argv.slice(2);
const isPlainSolve =
  command === "solve" && [1, 2].includes(rest.length) && !rest.some((word) => word.startsWith("-"));

// Loading modules one by one takes longer than solving a full-size input, so a plain `solve` has a bundle of its own.
if (isPlainSolve) createRequire(import.meta.url)("./plain-solve.cjs").plainSolve(...rest);
else await (await import("./program.js")).runProgram();
