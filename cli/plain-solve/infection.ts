import { infectionStatement } from "../../problems/infection.js";
import { bits } from "../../solvers/infection/bits/solve.js";
import { type PlainSolve, plainSolve } from "./plain-solve.js";

export const solve: PlainSolve = plainSolve(infectionStatement, bits);
