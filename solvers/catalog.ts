/** The problem modules that are known by a name. */

import type { Problem } from "../judge/problem/problem.js";
import flu from "./infection/flu.problem.js";
import infection from "./infection/infection.problem.js";
import life from "./life/life.problem.js";

export { flu, infection, life };

export const problems: Record<string, Problem> = { life, infection, flu };
