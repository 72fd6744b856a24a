import { bits } from "../../solvers/infection/bits/solve.js";
import { infectionStatement } from "../../solvers/infection/statement.js";
import { type PlainSolve, plainSolve } from "./plain-solve.js";

export const solve: PlainSolve = plainSolve(infectionStatement, bits);
