/** The mutants that fix a program: each is screened on the survey's tests, and then hunted in a build of its own. */

import type { Case } from "../../generators/case.js";
import { type Cause, describeCause } from "../../judge/findings/causes.js";
import type { Evidence } from "../../judge/findings/evidence.js";
import { type Hunk, hunksOf, type Mutant, type Shortfall } from "../../judge/programs/mutations/mutant.js";
import type { Effort } from "../further-tests/effort.js";
import type { Survey } from "../further-tests/survey.js";
import type { Mutator } from "../mutants/mutator.js";
import { candidates } from "./candidates.js";
import { FixTrial } from "./fix-trial.js";

/** With fewer inputs than these, a mutant can fit by chance. */
const LEAST = { tried: 12, failing: 3 };
/** Beside one that fixes, a mutant that is this much less likely is not worth the wait. */
const FAR_LESS_LIKELY = 4;
const POINTED_TO = { kind: 6, name: 4 };

const SHORTFALLS: Record<string, Shortfall> = {
  "int32-overflow": "width",
  "int64-overflow": "width",
  "float-precision": "width",
  "small-infinity": "width",
  "out-of-bounds": "room",
  "size-limit": "room",
  uninitialised: "value",
};

export interface Suspect {
  readonly file: string;
  readonly line: number;
  readonly source: string;
  /** What the fix makes of `source`. It is empty where that is left out. */
  readonly edited: string;
  /** The whole of the fix, which may reach other lines too. */
  readonly diff: Hunk[];
  readonly evidence: Evidence;
}

const MAX_SUSPECTS = 3;

export interface Fixing {
  readonly survey: Survey;
  readonly mutator: Mutator;
  readonly cause?: Cause;
  /** The failure as it was found. */
  readonly original: Case;
  /** A brief one seeks a second fix only among mutants that are as likely as the first. */
  readonly effort: Effort;
}

/** Gives each as it is confirmed, the likeliest first, and one for a line. */
export async function* suggestedFixes(fixing: Fixing): AsyncGenerator<Suspect> {
  const { survey, mutator, cause, original, effort } = fixing;
  const { failure, reports } = survey.tests.of;
  const reportedAt = cause?.kind === "sanitizer" ? cause.location : failure.reportedAt;
  const report = reports.find(({ location }) => location === reportedAt);
  const trial = new FixTrial(survey, original, report);
  if (!trial.canJudge(failure)) return;
  const shortfall = cause && SHORTFALLS[describeCause(cause).id];
  const oddsOf = oddsGiven(shortfall, mutator.lines[Number(reportedAt?.split(":").at(-1)) - 1]);
  const found: { mutant: Mutant; line: number }[] = [];
  const isWanted = (mutant: Mutant): boolean =>
    found.length < MAX_SUSPECTS &&
    (found.length === 0 ||
      (effort.isThorough ? FAR_LESS_LIKELY : 1) * oddsOf(mutant) >= oddsOf(found[0].mutant));

  effort.begin("fix");
  let builds = mutator.builds + MAX_SUSPECTS;
  for await (const mutant of candidates({ ...fixing, trial, oddsOf, isWanted })) {
    const diff = hunksOf(mutant);
    if (diff.length === 0 || found.some(({ line }) => line === diff[0].line)) continue;
    const share = await effort.during("trial", () => trial.share());
    if (share.tried < survey.enough(LEAST.tried)) return;
    // Among many long shots, one fits a rare failure by chance.
    if (share.wrong < LEAST.failing && oddsOf(mutant) < 1) continue;
    if (builds-- === 0) return;
    const built = await mutator.build(mutant);
    const isOfScale = Boolean(shortfall) && mutant.fixes === shortfall;
    if (!built || !(await effort.during("trial", () => trial.isSurvivedBy(built, isOfScale)))) continue;
    const [{ line, removed, added }] = diff;
    found.push({ mutant, line });
    const [source, text] = [removed, added].map((lines) => lines.map((one) => one.trim()).join("\n"));
    yield { file: mutator.file, line, source, edited: text, diff, evidence: { kind: "edit", ...share } };
  }
}

/** A cause makes the mutants of its kind likelier, and most of all those of the names on the line that it gives. */
function oddsGiven(shortfall: Shortfall | undefined, line = ""): (mutant: Mutant) => number {
  const named = new Set(line.split(/\W+/));
  return ({ odds, fixes, names = [] }) =>
    shortfall && fixes === shortfall
      ? odds * POINTED_TO.kind * (names.some((name) => named.has(name)) ? POINTED_TO.name : 1)
      : odds;
}
