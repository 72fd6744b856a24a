// The declarations name Node's types, and a user's own project may not load those.
/// <reference types="node" preserve="true" />
export { type BenchOptions, bench } from "./bench/bench.js";
export type { Run } from "./bench/runs/run.js";
export { runToMarkdown } from "./bench/tables/markdown.js";
export { FormatError, InputError, UserError } from "./foundation/errors.js";
export { defineProblem, type ProblemDefinition } from "./judge/problem/define-problem.js";
export type { Problem } from "./judge/problem/problem.js";
export type { Solver } from "./judge/problem/solver.js";
export { flu, infection, life } from "./solvers/catalog.js";
export type { InfectionInput } from "./solvers/infection/statement.js";
export type { LifeAnswer, LifeInput } from "./solvers/life/statement.js";
export { type HuntResult, hunt } from "./stress/hunt/hunt.js";
export type { HuntOptions } from "./stress/hunt/options.js";
