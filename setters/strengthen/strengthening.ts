/** What each step of strengthening works on, and what the steps have found so far, which Ctrl-C keeps. */

import type { Control } from "../../foundation/control.js";
import type { Warning } from "../../judge/findings/warnings.js";
import type { PackageJudge } from "../package-judge.js";
import type { Consensus } from "./consensus.js";
import type { Sources } from "./sources.js";
import type { TestSet } from "./test-set.js";

export interface Strengthening extends Control {
  readonly packageJudge: PackageJudge;
  readonly sources: Sources;
  readonly consensus: Consensus;
  readonly tests: TestSet;
  /** Why each submission could not be hunted that was not. */
  readonly notHunted: Map<string, string>;
  noMutants?: Warning;
}
