/** Where it fails: the line in which one small edit makes every input that was tried come out right. */

import { availableParallelism } from "node:os";
import type { Hints } from "../../../generators/edits/mutations/mutation.js";
import { countValues } from "../../../generators/edits/repairs.js";
import { isWrong, type Probe } from "../../causes/prober.js";
import { decide } from "../../judge/judge.js";
import { unlessHelperBreaks } from "../../judge/reference.js";
import type { LineEdit, Outcome } from "../../judge/runner.js";
import { search } from "../../search/lanes.js";
import type { Survey } from "../survey.js";
import { type Suspect, spread } from "./suspects.js";

const FAILING = 24;
const PASSING = 48;
/** With fewer, an edit can fit by chance. */
const LEAST_FAILING = 3;
const LEAST_PROBES = 12;
const TRACE_SECONDS = 2;
/** Many edits loop for ever, so a run gets little more than the program needs as it is. */
const SPARE_SECONDS = 0.01;
const SLOWDOWN = 3;
/** The likeliest edits get this much CPU time, however busy the machine is. */
const ASSURED_SECONDS = 0.5;

export async function findMendingEdit(
  survey: Survey,
  constants: Hints,
  isOutOfTime: () => boolean,
): Promise<Suspect | undefined> {
  const {
    probes,
    prober: { failure, judge },
  } = survey;
  const { editor, tracer, name } = judge.target;
  const answered = probes.filter(({ expected }) => expected);
  const failing = spread(answered.filter(isWrong), FAILING);
  const passing = spread(
    answered.filter((probe) => !isWrong(probe)),
    PASSING,
  );
  const isEnough = failing.length >= LEAST_FAILING || countValues(failure.input.table) === 1;
  if (
    !editor ||
    !tracer ||
    !failure.expected ||
    !isEnough ||
    failing.length + passing.length < survey.enough(LEAST_PROBES)
  )
    return undefined;

  const sourceOf = (line: number): string => tracer.source[line - 1];
  const [unedited] = await Promise.all([
    editor.run({ line: 1, text: sourceOf(1) }, failure.input.text, TRACE_SECONDS),
    tracer.take().then(() => tracer.run(failure.input.text, TRACE_SECONDS)),
  ]);
  const isRight = async ({ input, expected: output }: Probe, outcome: Outcome): Promise<boolean> =>
    outcome.state === "answered" &&
    (
      await unlessHelperBreaks(() =>
        decide(input, outcome, judge.parts, output && { state: "answered", output }),
      )
    )?.verdict === "pass";
  // A failure that does not show in a warm run would be mended by any edit.
  if (unedited.seconds === undefined || (await isRight(failure, unedited))) return undefined;

  const quick = SPARE_SECONDS + SLOWDOWN * unedited.seconds;
  const trials = [...failing.slice(0, 2), ...passing.slice(0, 2), ...failing.slice(2), ...passing.slice(2)];
  const mends = async (edit: LineEdit): Promise<boolean> => {
    for (const [at, probe] of trials.entries())
      if (!(await isRight(probe, await editor.run(edit, probe.input.text, at === 0 ? quick : 20 * quick))))
        return false;
    return true;
  };
  // A program's own code mostly comes after the templates that it carries.
  const edits = editor.editsOf(
    [...((await tracer.take())?.ran ?? [])].sort((a, b) => b - a),
    constants,
  );
  const hit = await search({
    lanes: availableParallelism(),
    isOver: (position) => position >= edits.length || (position * quick > ASSURED_SECONDS && isOutOfTime()),
    batchEnd: (position) => position + 1,
    scan: async ([position]) =>
      (await mends(edits[position])) ? { position, found: edits[position] } : undefined,
  });
  if (!hit) return undefined;
  const { line, text } = hit.found;
  return {
    file: name,
    line,
    source: sourceOf(line).trim(),
    edited: text.trim(),
    evidence: `with this edit it is right on all ${trials.length} inputs tried, and without it wrong on ${failing.length} of them`,
  };
}
