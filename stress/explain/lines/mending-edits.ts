/** Where it fails: the lines in which one small edit makes every input that was tried come out right. */

import { availableParallelism } from "node:os";
import { firstHit } from "../../../foundation/lanes.js";
import { countValues } from "../../../generators/edits/repairs.js";
import { isWrong } from "../../../judge/judge.js";
import type { LineEdit } from "../../../programs/runner.js";
import { type Probe, type Probes, shareOf } from "../../probes/probes.js";
import type { Survey } from "../../probes/survey.js";
import { countWithin } from "../../profile/profile.js";
import { EditTrials } from "./edit-trials.js";
import { MAX_SUSPECTS, type Suspect, spread } from "./suspects.js";

const FAILING = 24;
const PASSING = 48;
/** With fewer, an edit can fit by chance. */
const LEAST_FAILING = 3;
const LEAST_PROBES = 12;
/** Every edit is tried on the first few inputs, which leaves few edits for the rest. */
const SCREENING_PROBES = 8;
const TRACE_SECONDS = 2;
/** The likeliest edits get about this much CPU time to be screened, and as much again to be confirmed. */
const STAGE_SECONDS = 0.6;

export async function findMendingEdits(survey: Survey): Promise<Suspect[]> {
  const { failure, target, constants } = survey.probes.of;
  const { editor, tracer, name } = target;
  const probes = probesToMend(survey);
  if (!editor || !tracer || !probes) return [];

  const sourceOf = (line: number): string => tracer.source[line - 1];
  const [trials] = await Promise.all([
    EditTrials.of(editor, survey.probes.of, { line: 1, text: sourceOf(1) }),
    tracer.take().then(() => tracer.run(failure.input.text, TRACE_SECONDS)),
  ]);
  if (!trials) return [];
  // A program's own code mostly comes after the templates that it carries.
  const ran = [...((await tracer.take())?.ran ?? [])].sort((a, b) => b - a);
  const edits = editor.editsOf(ran, constants);
  const affordable = edits.slice(0, countWithin(STAGE_SECONDS, trials.cost, edits.length));
  const likely = await screened(affordable, trials, probes, survey.probes);
  const shown = await confirmed(likely, trials, probes);
  return shown.map(({ line, text }) => ({
    file: name,
    line,
    source: sourceOf(line).trim(),
    edited: describeEdit(sourceOf(line), text),
    evidence: { kind: "edit", edits: shown.length, ...shareOf(probes) },
  }));
}

async function screened(
  edits: LineEdit[],
  trials: EditTrials,
  probes: Probe[],
  pool: Probes,
): Promise<LineEdit[]> {
  const kept = new Set<LineEdit>();
  await firstHit({
    lanes: availableParallelism(),
    isOver: (position) => position >= edits.length,
    batchEnd: (position) => position + trials.batch,
    async scan(positions) {
      pool.checkTime();
      const batch = positions.map((position) => edits[position]);
      for (const edit of await trials.screen(batch, probes.slice(0, SCREENING_PROBES))) kept.add(edit);
      return undefined;
    },
  });
  return edits.filter((edit) => kept.has(edit));
}

/** The first edit of each line that is right on every probe. */
async function confirmed(edits: LineEdit[], trials: EditTrials, probes: Probe[]): Promise<LineEdit[]> {
  const found: LineEdit[] = [];
  let left = countWithin(STAGE_SECONDS, trials.cost * probes.length, edits.length);
  for (const edit of edits) {
    if (found.some(({ line }) => line === edit.line)) continue;
    if (found.length === MAX_SUSPECTS || left-- === 0) break;
    if (await trials.mends(edit, probes)) found.push(edit);
  }
  return found;
}

/** Lines are shown without their indentation, so a change to that needs words. */
function describeEdit(source: string, edited: string): string {
  if (edited.trim() !== source.trim()) return edited.trim();
  return `${edited.trim()}  # indented ${edited.length > source.length ? "more" : "less"}`;
}

/** The counterexample comes first, and both kinds come early. There are none if there are too few to go by. */
function probesToMend(survey: Survey): Probe[] | undefined {
  const { failure } = survey.probes.of;
  const answered = survey.all.filter(({ expected }) => expected);
  const failing = spread(answered.filter(isWrong), FAILING);
  const passing = spread(
    answered.filter((probe) => !isWrong(probe)),
    PASSING,
  );
  const isEnough =
    (failing.length >= LEAST_FAILING || countValues(failure.input.table) === 1) &&
    failing.length + passing.length >= survey.enough(LEAST_PROBES);
  if (!failure.expected || !isEnough) return undefined;
  const half = SCREENING_PROBES / 2;
  return [
    ...failing.slice(0, half),
    ...passing.slice(0, half),
    ...failing.slice(half),
    ...passing.slice(half),
  ];
}
