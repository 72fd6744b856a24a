/** A line for each test, and then the difference for each that failed. */

import type { TestResult, TestResults } from "../../stress/test/run-tests.js";
import { drawAnswers } from "./answers.js";
import { paint } from "./colours.js";
import { drawStderr } from "./finding.js";
import { counted, fact, harmless, padEnd, widthOf } from "./text.js";

export function drawTests({ tests, warnings }: TestResults, notStated: readonly string[] = []): string[] {
  const failures = tests.filter(({ verdict }) => verdict !== "pass");
  const compared = tests.filter(({ isChecked }) => isChecked).length;
  const width = Math.max(...tests.map(({ name }) => widthOf(harmless(name))));
  const headline =
    failures.length > 0
      ? paint.red.bold(`✗ ${failures.length} of ${counted(tests.length, "test")} failed`)
      : compared > 0
        ? paint.green.bold(`✓ ${counted(compared, "test")} passed`)
        : "– no crash, but there was no answer to compare";
  const checkerNotes = failures.length > 0 ? notStated.filter((line) => line.includes("checker")) : [];
  return [
    tests.map((test) => drawLine(test, width)).join("\n"),
    ...failures.map(drawFailure),
    [headline, ...[...checkerNotes, ...warnings].map((warning) => fact("warning", warning))].join("\n"),
  ];
}

function drawLine({ name, verdict, isChecked, seconds, megabytes }: TestResult, width: number): string {
  const mark = verdict !== "pass" ? paint.red("✗") : isChecked ? paint.green("✓") : "–";
  const usage = [
    seconds === null ? "" : `${seconds.toFixed(2)} s`,
    megabytes === null ? "" : `${Math.ceil(megabytes)} MB`,
  ];
  const remark = verdict !== "pass" ? verdict.replace("-", " ") : isChecked ? "" : "no answer to compare";
  return `${mark} ${padEnd(harmless(name), width)}${usage.map((text) => text.padStart(9)).join("")}  ${remark}`.trimEnd();
}

function drawFailure(test: TestResult): string {
  const { name, verdict, detail, stderr } = test;
  return [
    paint.bold(harmless(name)),
    drawAnswers(test),
    detail && fact("what", detail),
    stderr && drawStderr(stderr, verdict),
  ]
    .filter(Boolean)
    .join("\n");
}
