/** A line for each test, and then the difference for each that failed. */

import stringWidth from "string-width";
import type { Conclusion } from "../../judge/conclusion.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import type { TestResult, TestResults } from "../../stress/run-tests.js";
import { drawAnswers, drawDetail, drawStderr } from "./answers.js";
import { paint } from "./colours.js";
import { drawWarnings, headline, mark } from "./conclusion.js";

import { harmless } from "./harmless.js";
import { block, counted, excerpt, fact, padEnd, screenWidth, verbatim } from "./text.js";

/** `save` saves what has to be cut of a test, and gives the files. */
export function drawTests(
  { conclusion, tests, warnings }: TestResults,
  save: (test: TestResult) => string[],
  next?: string,
): string[] {
  const count = (wanted: Conclusion): number => tests.filter((test) => test.conclusion === wanted).length;
  const width = Math.max(...tests.map(({ name }) => stringWidth(harmless(name))));
  const all = counted(tests.length, "test");
  const summaries = [
    count("failed") > 0 && `${count("failed")} of ${all} failed`,
    count("unconfirmed") > 0 && `${count("unconfirmed")} of ${all} could not be judged`,
    count("passed") > 0 && `${counted(count("passed"), "test")} passed`,
  ];
  const summary = summaries.find(Boolean) || "no crash, but there was no answer to compare";
  const refusals = tests.flatMap(({ name, refusal }) =>
    refusal
      ? fact(
          "refused",
          `${name} does not fit the format or the validator. Fix whichever is wrong:\n${refusal}`,
        )
      : [],
  );
  return [
    tests.map((test) => drawLine(test, width)).join("\n"),
    ...tests
      .filter(({ verdict, isChecked }) => verdict !== "pass" || !isChecked)
      .map((test) => drawTest(test, save(test))),
    block([
      headline(conclusion, summary),
      ...refusals,
      ...drawWarnings(warnings),
      next && verbatim("next", harmless(next)),
    ]),
  ];
}

function drawLine(test: TestResult, width: number): string {
  const { name, verdict, isChecked, seconds, megabytes } = test;
  const usage = [
    seconds === null ? "" : `${seconds.toFixed(2)} s`,
    megabytes === null ? "" : `${Math.max(1, Math.ceil(megabytes))} MB`,
  ];
  const remark = verdict !== "pass" ? verdictInWords(verdict) : isChecked ? "" : "no answer to compare";
  return `${mark(test.conclusion)} ${padEnd(harmless(name), width)}${usage.map((text) => text.padStart(9)).join("")}  ${remark}`.trimEnd();
}

function drawTest(test: TestResult, saved: string[]): string {
  const { name, failing, crash } = test;
  return block([
    paint.bold(`${harmless(name)}${failing ? `, test case ${failing.number} of ${failing.of}` : ""}`),
    drawAnswers(failing ?? test),
    failing?.isRightAlone &&
      fact("hint", "it is right when it runs alone, so look for what an earlier test case leaves behind"),
    drawDetail(failing ?? test),
    crash && drawCrash(crash),
    drawStderr(failing ?? test),
    verbatim("in full", ...saved.map(harmless)),
  ]);
}

export function drawCrash({ place, reports }: NonNullable<TestResult["crash"]>): string {
  return block([
    place &&
      verbatim("where", ...excerpt(`${place.file}:${place.line}\n${place.source}`, 2, screenWidth() - 12)),
    ...reports.map((report) => fact("sanitizer", report)),
  ]);
}
