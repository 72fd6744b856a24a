/** The small edits that fix a program: each is screened on the survey's probes, and then hunted in a build of its own. */

import { availableParallelism } from "node:os";
import { inBatches } from "../../foundation/workers.js";
import type { Case } from "../../generators/case.js";
import { type Cause, describeCause } from "../../judge/findings/causes.js";
import type { Evidence } from "../../judge/findings/evidence.js";
import { isWrong } from "../../judge/judge.js";
import type { Hunk } from "../../judge/programs/mutations/edit.js";
import { type Edit, hunksOf, type Shortfall } from "../../judge/programs/mutations/edit.js";
import type { Editor, Exposure } from "../mutants/editor.js";
import type { Probe } from "../probes/probes.js";
import type { Survey } from "../probes/survey.js";
import { spread } from "../probes/survey.js";
import { countWithin } from "../profile/profile.js";
import { FixTrial } from "./fix-trial.js";
import { Screening } from "./screening.js";

/** With fewer inputs than these, an edit can fit by chance. */
const LEAST = { tried: 12, failing: 3 };
/** Of each kind. Every edit of a batch is tried on the first few, which leaves few edits for the rest. */
const SCREENED = { first: 4, all: 24 };
/** The likeliest edits get about this much CPU time. */
const SCREENING_SECONDS = 5;
const AT_A_TIME = 96;
/** Beside one that fixes, an edit that is this much less likely is not worth the wait. */
const FAR_LESS_LIKELY = 4;
/** The odds that an edit needs to get a build of its own, in a language that could afford only one. */
const WORTH_A_BUILD = 14;
const TINY_BYTES = 60;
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
  readonly editor: Editor;
  readonly cause?: Cause;
  /** The failure as it was found. */
  readonly original: Case;
}

/** Gives each as it is confirmed, the likeliest first, and one for a line. */
export async function* suggestedFixes({ survey, editor, cause, original }: Fixing): AsyncGenerator<Suspect> {
  const { failure, target, reports } = survey.probes.of;
  const reportedAt = cause?.kind === "sanitizer" ? cause.location : failure.reportedAt;
  const hunt = new FixTrial(
    survey,
    original,
    reports.find(({ location }) => location === reportedAt),
  );
  if (!hunt.canJudge(failure)) return;
  const shortfall = cause && SHORTFALLS[describeCause(cause).id];
  const oddsOf = oddsGiven(shortfall, editor.lines[Number(reportedAt?.split(":").at(-1)) - 1]);
  const found: { edit: Edit; line: number }[] = [];
  const isWanted = (edit: Edit): boolean =>
    found.length < MAX_SUSPECTS &&
    (found.length === 0 || FAR_LESS_LIKELY * oddsOf(edit) >= oddsOf(found[0].edit));

  let builds = editor.editing.builds + MAX_SUSPECTS;
  for await (const edit of candidates({
    survey,
    editor,
    hunt,
    exposures: exposuresOf(failure, cause),
    oddsOf,
    isWanted,
  })) {
    const diff = hunksOf(edit);
    if (diff.length === 0 || found.some(({ line }) => line === diff[0].line)) continue;
    const share = await hunt.share();
    if (share.tried < survey.enough(LEAST.tried)) return;
    // Among many long shots, one fits a rare failure by chance.
    if (share.wrong < LEAST.failing && oddsOf(edit) < 1) continue;
    if (builds-- === 0) return;
    const edited = await editor.withEdit(edit);
    if (!edited || !(await hunt.isSurvivedBy(edited, Boolean(shortfall) && edit.fixes === shortfall)))
      continue;
    const [{ line, removed, added }] = diff;
    found.push({ edit, line });
    const [source, text] = [removed, added].map((lines) => lines.map((one) => one.trim()).join("\n"));
    yield { file: target.name, line, source, edited: text, diff, evidence: { kind: "edit", ...share } };
  }
}

/** The ways to run the edits, of which the first is taken in which the unedited program fails. */
function exposuresOf({ verdict }: Probe, cause?: Cause): (Exposure | undefined)[] {
  if (cause?.kind === "uninitialised") return [cause.isHeap ? "patterned-heap" : "patterned-stack"];
  if (verdict === "undefined-behaviour") return ["sanitized"];
  return cause?.kind === "sanitizer" ? [undefined, "sanitized"] : [undefined];
}

/** A cause makes the edits of its kind likelier, and most of all those of the names on the line that it gives. */
function oddsGiven(shortfall: Shortfall | undefined, line = ""): (edit: Edit) => number {
  const named = new Set(line.split(/\W+/));
  return ({ odds, fixes, names = [] }) =>
    shortfall && fixes === shortfall
      ? odds * POINTED_TO.kind * (names.some((name) => named.has(name)) ? POINTED_TO.name : 1)
      : odds;
}

interface Choosing extends Pick<Fixing, "survey" | "editor"> {
  readonly hunt: FixTrial;
  readonly exposures: (Exposure | undefined)[];
  oddsOf(edit: Edit): number;
  isWanted(edit: Edit): boolean;
}

/** The edits that are worth a build, the likeliest first. Those that no switch can make come unscreened. */
async function* candidates(choosing: Choosing): AsyncGenerator<Edit> {
  const { survey, editor, exposures, oddsOf, isWanted } = choosing;
  const likeliestFirst = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => oddsOf(b) - oddsOf(a));
  let screening: Screening | undefined;
  for (const exposure of exposures) {
    const runs = screening ? undefined : await editor.runs(exposure);
    screening ??= runs && (await Screening.of(runs, survey.probes.of));
  }
  const { builds } = editor.editing;
  const { input, expected } = survey.probes.of.failure;
  // No type is too narrow for a few small numbers, and no array too short, unless a cause says so.
  const isTiny = input.text.length < TINY_BYTES && !/\d{3}/.test(`${input.text} ${expected}`);
  const isIdle = (edit: Edit): boolean => isTiny && Boolean(edit.fixes) && oddsOf(edit) === edit.odds;
  const unswitched = likeliestFirst(screening?.runs.unswitched ?? editor.edits)
    .filter((edit) => builds * oddsOf(edit) >= WORTH_A_BUILD && !isIdle(edit))
    .slice(0, builds);
  function* unswitchedDownTo(odds: number): Generator<Edit> {
    while (unswitched.length > 0 && oddsOf(unswitched[0]) > odds && isWanted(unswitched[0]))
      yield* unswitched.splice(0, 1);
  }

  const switched = likeliestFirst(screening?.runs.edits ?? []);
  yield* unswitchedDownTo(switched.length > 0 ? oddsOf(switched[0]) : 0);
  for await (const edit of screening ? screened(switched, screening, choosing) : []) {
    yield* unswitchedDownTo(oddsOf(edit));
    if (isWanted(edit)) yield edit;
  }
  yield* unswitchedDownTo(0);
}

async function* screened(
  edits: Edit[],
  screening: Screening,
  { survey, hunt, isWanted }: Choosing,
): AsyncGenerator<Edit> {
  const judged = survey.all.filter((probe) => hunt.canJudge(probe));
  const failing = spread(judged.filter(isWrong), SCREENED.all);
  const passing = spread(
    judged.filter((probe) => !isWrong(probe)),
    SCREENED.all,
  );
  const [firstFailing, firstPassing] = [failing.splice(0, SCREENED.first), passing.splice(0, SCREENED.first)];
  const reached = await screening.reachedByAll(edits, firstFailing);
  const left = reached.slice(0, countWithin(SCREENING_SECONDS, screening.cost, reached.length));

  while (left.length > 0 && isWanted(left[0])) {
    const some = left.splice(0, AT_A_TIME);
    const kept = new Set<Edit>();
    await inBatches(some, screening.batch, availableParallelism(), async (batch) => {
      survey.probes.checkTime();
      for (const edit of await screening.passing(batch, [...firstFailing, ...firstPassing])) kept.add(edit);
    });
    for (const edit of some.filter((one) => kept.has(one))) {
      if (!isWanted(edit)) return;
      yield* await screening.passing([edit], [...hunt.refuting, ...failing, ...passing]);
    }
  }
}
