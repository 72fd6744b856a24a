/** A counterexample on one screen: the input, the two answers, a picture, the cause, and how to see it again. */

import { firstDifference, type Leniency } from "../../judge/compare.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import { isLimit } from "../../judge/judge.js";
import { outputBytes } from "../../judge/output-text.js";
import type { Problem } from "../../judge/problem/problem.js";
import type { Counterexample, Finding } from "../../stress/hunt/finding.js";
import { drawAnswers, drawDetail, drawStderr, MOST_LINES } from "./answers.js";
import { headline } from "./conclusion.js";
import { rangesNamed } from "./crop.js";
import { harmless } from "./harmless.js";
import type { SavedCounterexample } from "./replay.js";
import { drawSuspects } from "./suspects.js";
import { verbosity } from "./terminal.js";
import { block, fact, verbatim, wrap } from "./text.js";
import { drawTimeline } from "./timeline.js";

const PICTURE_SIDE = 8;
const PICTURE_FRAMES = 5;

export type Drawn = Finding & { readonly isUnexplained?: boolean; readonly notStated?: readonly string[] };

export function drawFinding(
  finding: Drawn,
  where: string,
  kept: SavedCounterexample,
  problem?: Problem,
): string[] {
  const start = drawCounterexample(finding, where, kept, problem);
  return [
    ...start.slice(0, -1),
    block([start.at(-1), ...drawExplanation(finding), drawEnd(finding, problem), drawNext(kept)]),
  ];
}

/** All that is known once it has been shrunk. The last block is of facts, which those of the explanation follow. */
export function drawCounterexample(
  finding: Drawn,
  where: string,
  kept: SavedCounterexample,
  problem?: Problem,
): string[] {
  const { verdict, counterexample, smaller, doubt, notStated = [] } = finding;
  const { size, sizeBeforeShrinking, isShrunk, isFullyShrunk, naiveSkipped } = counterexample;
  const shrunk = problem ? `, shrunk from ${sizeBeforeShrinking}` : ", the smallest of the failing inputs";
  const shrinking = size === sizeBeforeShrinking ? `${isShrunk ? ", shrunk" : ""} (${size})` : shrunk;
  const isLarge =
    size !== sizeBeforeShrinking && counterexample.input.split("\n", MOST_LINES + 1).length > MOST_LINES;

  const facts = [
    isLarge && fact("size", size),
    counterexample.plainContent &&
      fact("content", `${counterexample.plainContent}, so look at what grows with the size`),
    drawDetail(counterexample),
    drawStderr(counterexample),
    verdict === "undefined-behaviour" &&
      fact(
        "answers",
        counterexample.expected === null
          ? "were not checked"
          : "all were right, but another compiler or judge may differ",
      ),
    !isFullyShrunk && fact("note", "shrinking was cut short. Hunt again to go on, or raise --shrink-time"),
    naiveSkipped && fact("note", `naive did not confirm the expected answer: ${naiveSkipped}`),
    ...(doubt && notStated.length > 0 ? drawNotStated(notStated) : []),
    doubt && fact("note", doubt),
    drawSaved(kept),
  ];
  const sideBySide = drawAnswers(counterexample);
  const isCutAndLost = kept.saved.state === "lost" && sideBySide.includes("…");
  return [
    verdict === "unconfirmed"
      ? headline("unconfirmed", `unconfirmed failure ${where}${shrinking}`)
      : headline("failed", `${verdictInWords(verdict)} ${where}${shrinking}`),
    sideBySide,
    isCutAndLost ? `The whole input:\n${harmless(counterexample.input.trimEnd())}` : "",
    smaller
      ? `  This smaller input fails too, and is the one explained. It may not be valid:\n\n${drawAnswers(smaller)}`
      : "",
    problem ? drawPicture(problem, counterexample) : "",
    block(facts),
  ];
}

/** Its parts in the order in which they are found, so that a later list only adds to an earlier one. */
export function drawExplanation({ cause, when, how, suspects }: Finding): string[] {
  return [
    cause && block([fact("cause", `${cause.id}: ${cause.evidence}`), fact("fix", cause.mend)]),
    when && fact("when", when.rule ? `${when.rule}\n${when.evidence}` : when.evidence),
    how && fact("how", how),
    ...drawSuspects(suspects),
  ].filter((part) => part !== null);
}

/** What can be said only once the explanation is whole. */
export function drawEnd(finding: Drawn, problem?: Problem): string {
  const { verdict, counterexample, cause, sanitizer, names, isUnexplained } = finding;
  const isExplained = drawExplanation(finding).length + sanitizer.length > 0;
  const lacksCause =
    (verbosity.isVerbose || !problem) &&
    !isUnexplained &&
    !isExplained &&
    !isLimit(verdict) &&
    verdict !== "unconfirmed";
  const isCropped = drawAnswers(counterexample).includes("…");
  return block([
    ...(problem && isCropped ? rangesNamed(names, problem.format, counterexample.input) : []).map((range) =>
      fact("values", range),
    ),
    lacksCause &&
      fact(
        "cause",
        `unknown: ${problem ? "no further test confirmed one" : "shrinking and explaining need a format, which `gridbench init` drafts"}`,
      ),
    ...(cause?.id === "letter-case" ? [] : hints(counterexample)).map((hint) => fact("hint", hint)),
    ...sanitizer
      .filter(({ isCause }) => !isCause)
      .map((report) => fact("sanitizer", `${report.where}: ${report.message}`)),
  ]);
}

export function drawSaved({ saved, savedSmaller, savedOutputs = [] }: SavedCounterexample): string {
  return block([
    saved.state === "saved" ? verbatim("saved", harmless(saved.path)) : fact("not saved", saved.reason),
    savedSmaller?.state === "saved" && verbatim("smaller", harmless(savedSmaller.path)),
    verbatim("in full", ...savedOutputs.map(harmless)),
  ]);
}

/** One command, unless more are asked for. */
export function drawNext({ next, replay, again }: SavedCounterexample): string {
  const { isVerbose } = verbosity;
  const commands = { replay: (isVerbose || !next) && replay, again: isVerbose && again, next };
  return block(
    Object.entries(commands).map(([label, command]) => command && verbatim(label, harmless(command))),
  );
}

/** For answers that another judge might accept, and for silence. */
function hints({ expected, actual, difference }: Counterexample): string[] {
  if (expected === null || actual === null || !difference) return [];
  if (!actual.trim())
    return ["it printed nothing. Programs must use standard output, or a file that their source names"];
  const matchWith = (leniency: Leniency): boolean =>
    !firstDifference(outputBytes(expected), outputBytes(actual), leniency);
  if (matchWith({ ignoreCase: true }))
    return ["only the case differs. If the judge allows that, add the line `ignore case` to the format"];
  const areCloseReals = (expected + actual).includes(".") && matchWith({ tolerance: 1e-4 });
  return areCloseReals
    ? ["these reals are close. Print more digits, or give a --tolerance if the judge allows this much error"]
    : [];
}

function drawPicture(problem: Problem, { input, difference }: Counterexample): string {
  if (!problem.timeline || !difference) return "";
  const timeline = problem.timeline(problem.parse(input), difference.index);
  return timeline.rows <= PICTURE_SIDE && timeline.columns <= PICTURE_SIDE
    ? drawTimeline(timeline, PICTURE_FRAMES)
    : "";
}

const MOST_NOT_STATED = 6;

export function drawNotStated(lines: readonly string[]): string[] {
  const more = lines.length - MOST_NOT_STATED;
  return [
    fact("rules", "these lines are not checked, and this input may break one:"),
    ...lines.slice(0, MOST_NOT_STATED).map((line) => wrap(line, `${" ".repeat(12)}- `)),
    ...(more > 0 ? [fact("", `and ${more} more`)] : []),
  ];
}
