import { bits } from "../../solvers/life/bits/solve.js";
import { lifeStatement } from "../../solvers/life/statement.js";
import { type PlainSolve, plainSolve } from "./plain-solve.js";

export const solve: PlainSolve = plainSolve(lifeStatement, bits);
