import { lifeStatement } from "../../problems/life.js";
import { bits } from "../../solvers/life/bits/solve.js";
import { type PlainSolve, plainSolve } from "./plain-solve.js";

export const solve: PlainSolve = plainSolve(lifeStatement, bits);
