/** A line for each test, and then the difference for each that failed. */

import stringWidth from "string-width";
import type { Conclusion } from "../../judge/conclusion.js";
import type { TestResult, TestResults } from "../../stress/run-tests.js";
import { drawAnswers, drawDetail } from "./answers.js";
import { paint } from "./colours.js";
import { drawWarnings, headline, mark } from "./conclusion.js";
import { drawStderr } from "./finding.js";
import { harmless } from "./harmless.js";
import { block, counted, fact, padEnd } from "./text.js";

export function drawTests({ conclusion, tests, warnings }: TestResults): string[] {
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
    refusal ? fact("refused", `${name} is wrong, or else its rules are, since\n${refusal}`) : [],
  );
  return [
    tests.map((test) => drawLine(test, width)).join("\n"),
    ...tests.filter(({ verdict }) => verdict !== "pass").map(drawFailure),
    block([headline(conclusion, summary), ...refusals, ...drawWarnings(warnings)]),
  ];
}

function drawLine(test: TestResult, width: number): string {
  const { name, verdict, isChecked, seconds, megabytes } = test;
  const usage = [
    seconds === null ? "" : `${seconds.toFixed(2)} s`,
    megabytes === null ? "" : `${Math.max(1, Math.ceil(megabytes))} MB`,
  ];
  const remark = verdict !== "pass" ? verdict.replace("-", " ") : isChecked ? "" : "no answer to compare";
  return `${mark(test.conclusion)} ${padEnd(harmless(name), width)}${usage.map((text) => text.padStart(9)).join("")}  ${remark}`.trimEnd();
}

function drawFailure(test: TestResult): string {
  const { name, verdict, failing } = test;
  const { stderr } = failing ?? test;
  return block([
    paint.bold(`${harmless(name)}${failing ? `, test ${failing.number} of ${failing.of}` : ""}`),
    drawAnswers(failing ?? test),
    failing?.isRightAlone &&
      fact("hint", "it is right when it runs alone, so look for what an earlier test leaves behind"),
    drawDetail(failing ?? test),
    stderr && drawStderr(stderr, verdict),
  ]);
}
