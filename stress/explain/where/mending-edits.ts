/** Where it fails: the lines in which one small edit makes every input that was tried come out right. */

import { availableParallelism } from "node:os";
import { stopAfter } from "../../../foundation/control.js";
import { search } from "../../../foundation/lanes.js";
import type { Hints } from "../../../generators/edits/mutations/mutation.js";
import { countValues } from "../../../generators/edits/repairs.js";
import { isWrong, type Probe } from "../../causes/prober.js";
import type { LineEdit } from "../../judge/runner.js";
import type { Survey } from "../survey.js";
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
/** For screening edits, and then for confirming those that got through. */
const SECONDS = { screening: 0.5, confirming: 0.5 };
/** The likeliest edits get this much CPU time in each of those stages, however busy the machine is. */
const ASSURED_SECONDS = 0.4;

export async function findMendingEdits(survey: Survey, constants: Hints): Promise<Suspect[]> {
  const { failure, judge } = survey.prober;
  const { editor, tracer, name } = judge.target;
  const probes = probesToMend(survey);
  if (!editor || !tracer || !probes) return [];
  const isOutOfTime = stopAfter(SECONDS.screening);

  const sourceOf = (line: number): string => tracer.source[line - 1];
  const [trials] = await Promise.all([
    EditTrials.of(editor, survey.prober, { line: 1, text: sourceOf(1) }),
    tracer.take().then(() => tracer.run(failure.input.text, TRACE_SECONDS)),
  ]);
  if (!trials) return [];
  // A program's own code mostly comes after the templates that it carries.
  const ran = [...((await tracer.take())?.ran ?? [])].sort((a, b) => b - a);
  const likely = await screened(editor.editsOf(ran, constants), trials, probes, isOutOfTime);
  const shown = await confirmed(likely, trials, probes);

  const which = shown.length > 1 ? "any one of these edits" : "this edit";
  return shown.map(({ line, text }) => ({
    file: name,
    line,
    source: sourceOf(line).trim(),
    edited: describeEdit(sourceOf(line), text),
    evidence: `with ${which} it is right on all ${probes.length} inputs tried, and unedited it is wrong on ${probes.filter(isWrong).length} of them`,
  }));
}

async function screened(
  edits: LineEdit[],
  trials: EditTrials,
  probes: Probe[],
  isOutOfTime: () => boolean,
): Promise<LineEdit[]> {
  const kept = new Set<LineEdit>();
  await search({
    lanes: availableParallelism(),
    isOver: (position) =>
      position >= edits.length || (position * trials.seconds > ASSURED_SECONDS && isOutOfTime()),
    batchEnd: (position) => position + trials.batch,
    async scan(positions) {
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
  const isOutOfTime = stopAfter(SECONDS.confirming);
  let mostSeconds = 0;
  for (const edit of edits) {
    if (found.length === MAX_SUSPECTS || (mostSeconds > ASSURED_SECONDS && isOutOfTime())) break;
    if (found.some(({ line }) => line === edit.line)) continue;
    if (await trials.mends(edit, probes)) found.push(edit);
    mostSeconds += probes.length * trials.seconds;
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
  const { failure } = survey.prober;
  const answered = survey.probes.filter(({ expected }) => expected);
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
