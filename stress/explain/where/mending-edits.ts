/** Where it fails: the lines in which one small edit makes every input that was tried come out right. */

import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import type { Hints } from "../../../generators/edits/mutations/mutation.js";
import { countValues } from "../../../generators/edits/repairs.js";
import { isWrong, type Probe } from "../../causes/prober.js";
import { decide, type Judge } from "../../judge/judge.js";
import { unlessHelperBreaks } from "../../judge/reference.js";
import type { EditedRun, LineEdit } from "../../judge/runner.js";
import { search } from "../../search/lanes.js";
import type { Survey } from "../survey.js";
import { MAX_SUSPECTS, type Suspect, spread } from "./suspects.js";

const FAILING = 24;
const PASSING = 48;
/** With fewer, an edit can fit by chance. */
const LEAST_FAILING = 3;
const LEAST_PROBES = 12;
/** Every edit is tried on the first few inputs, which leaves few edits for the rest. */
const SCREENING_PROBES = 4;
const BATCH = 64;

const TRACE_SECONDS = 2;
/** Many edits loop for ever, so on the counterexample a run gets little more than the program needs as it is. */
const SPARE_SECONDS = 0.001;
const SLOWDOWN = { onCounterexample: 3, elsewhere: 60 };
/** The likeliest edits get this much CPU time, however busy the machine is. */
const ASSURED_SECONDS = 0.4;

/** `isOutOfTime` ends the screening of edits. Those that got through it are still tried on every input. */
export async function findMendingEdits(
  survey: Survey,
  constants: Hints,
  isOutOfTime: () => boolean,
): Promise<Suspect[]> {
  const { failure, judge } = survey.prober;
  const { editor, tracer, name } = judge.target;
  const probes = probesToMend(survey);
  if (!editor || !tracer || !probes) return [];

  const sourceOf = (line: number): string => tracer.source[line - 1];
  const unedited = { line: 1, text: sourceOf(1) };
  const [[first, again]] = await Promise.all([
    editor.run([unedited, unedited], failure.input.text, TRACE_SECONDS),
    tracer.take().then(() => tracer.run(failure.input.text, TRACE_SECONDS)),
  ]);
  // A failure that does not show in such a run would be mended by any edit.
  if (first.seconds === undefined || (await isRight(judge, failure, first.output))) return [];
  // A program that starts a thread, or writes its answer to a file, can run only once in a process.
  const batch = isDeepStrictEqual(first.output, again.output) ? BATCH : 1;
  const seconds = Math.min(first.seconds, again.seconds ?? first.seconds);

  const mending = async (edits: LineEdit[], probe: Probe): Promise<LineEdit[]> => {
    const slowdown = probe === probes[0] ? SLOWDOWN.onCounterexample : SLOWDOWN.elsewhere;
    const runs: EditedRun[] = [];
    for (let from = 0; from < edits.length; from += batch)
      runs.push(
        ...(await editor.run(
          edits.slice(from, from + batch),
          probe.input.text,
          slowdown * (SPARE_SECONDS + seconds),
        )),
      );
    const verdicts = await Promise.all(runs.map(({ output }) => isRight(judge, probe, output)));
    return edits.filter((_, at) => verdicts[at]);
  };

  // A program's own code mostly comes after the templates that it carries.
  const ran = [...((await tracer.take())?.ran ?? [])].sort((a, b) => b - a);
  const edits = editor.editsOf(ran, constants);
  const screened = new Set<LineEdit>();
  await onEveryCore(
    (turn) => turn * batch >= edits.length || (turn * batch * seconds > ASSURED_SECONDS && isOutOfTime()),
    async (turn) => {
      let left = edits.slice(turn * batch, (turn + 1) * batch);
      for (const probe of probes.slice(0, SCREENING_PROBES)) left = await mending(left, probe);
      for (const edit of left) screened.add(edit);
    },
  );

  let finalists = edits.filter((edit) => screened.has(edit));
  const rest = probes.slice(SCREENING_PROBES);
  await onEveryCore(
    (turn) => turn >= rest.length || finalists.length === 0,
    async (turn) => {
      const kept = await mending(finalists, rest[turn]);
      finalists = finalists.filter((edit) => kept.includes(edit));
    },
  );
  const shown = finalists
    .filter(({ line }, at) => finalists.findIndex((other) => other.line === line) === at)
    .slice(0, MAX_SUSPECTS);
  const which = shown.length > 1 ? "any one of these edits" : "this edit";
  return shown.map(({ line, text }) => ({
    file: name,
    line,
    source: sourceOf(line).trim(),
    edited: describeEdit(sourceOf(line), text),
    evidence: `with ${which} it is right on all ${probes.length} inputs tried, and unedited it is wrong on ${probes.filter(isWrong).length} of them`,
  }));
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
  return [...failing.slice(0, 2), ...passing.slice(0, 2), ...failing.slice(2), ...passing.slice(2)];
}

async function isRight({ parts }: Judge, { input, expected }: Probe, output?: Buffer): Promise<boolean> {
  if (!output || !expected) return false;
  const judgement = await unlessHelperBreaks(() =>
    decide(input, { state: "answered", output }, parts, { state: "answered", output: expected }),
  );
  return judgement?.verdict === "pass";
}

async function onEveryCore(
  isOver: (turn: number) => boolean,
  task: (turn: number) => Promise<void>,
): Promise<void> {
  await search({
    lanes: availableParallelism(),
    isOver,
    batchEnd: (turn) => turn + 1,
    scan: async ([turn]) => void (await task(turn)),
  });
}
