#!/usr/bin/env node
// This file is CommonJS, because Node takes a third longer to start an ES module.
import solveBundle = require("./solve-bundle.cjs");

const [command, problem, ...rest] = process.argv.slice(2);
const isPlainSolve =
  command === "solve" &&
  problem &&
  rest.length <= 1 &&
  ![problem, ...rest].some((word) => word.startsWith("-"));

if (isPlainSolve) solveBundle.load().plainSolve(problem, rest[0]);
else import("./program.js").then(({ runProgram }) => runProgram());
