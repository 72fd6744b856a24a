/** What each step of strengthening works on. */

import type { Control } from "../../foundation/control.js";
import type { Problem } from "../../judge/problem/problem.js";
import type { PackageJudge } from "../package-judge.js";
import type { TestSet } from "./test-set.js";

export interface Strengthening extends Control {
  readonly packageJudge: PackageJudge;
  readonly problem: Problem;
  readonly tests: TestSet;
  readonly seed: number;
}
