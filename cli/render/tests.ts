/** A line for each test, and then the difference for each that failed. */

import stringWidth from "string-width";
import type { TestResult, TestResults } from "../../stress/run-tests.js";
import { drawAnswers, drawDetail } from "./answers.js";
import { paint } from "./colours.js";
import { drawStderr } from "./finding.js";
import { harmless } from "./harmless.js";
import { block, counted, fact, padEnd } from "./text.js";

export const hasFailed = ({ verdict }: TestResult): boolean =>
  verdict !== "pass" && verdict !== "unconfirmed";
export const isInDoubt = ({ verdict, refusal }: TestResult): boolean =>
  verdict === "unconfirmed" || refusal !== null;

export function drawTests({ tests, warnings }: TestResults): string[] {
  const [failed, doubted, compared] = [hasFailed, isInDoubt, ({ isChecked }: TestResult) => isChecked].map(
    (holds) => tests.filter(holds).length,
  );
  const width = Math.max(...tests.map(({ name }) => stringWidth(harmless(name))));
  const all = counted(tests.length, "test");
  const headlines = [
    failed > 0 && paint.red.bold(`✗ ${failed} of ${all} failed`),
    doubted > 0 && paint.yellow.bold(`? ${doubted} of ${all} could not be judged`),
    compared > 0
      ? paint.green.bold(`✓ ${counted(compared, "test")} passed`)
      : "– no crash, but there was no answer to compare",
  ];
  const refusals = tests.flatMap(({ name, refusal }) =>
    refusal ? fact("refused", `${name} is wrong, or else its rules are, since\n${refusal}`) : [],
  );
  return [
    tests.map((test) => drawLine(test, width)).join("\n"),
    ...tests.filter(({ verdict }) => verdict !== "pass").map(drawFailure),
    [headlines.find(Boolean), ...refusals, ...warnings.map((warning) => fact("warning", warning))].join("\n"),
  ];
}

function drawLine(test: TestResult, width: number): string {
  const { name, verdict, isChecked, seconds, megabytes } = test;
  const mark = hasFailed(test)
    ? paint.red("✗")
    : isInDoubt(test)
      ? paint.yellow("?")
      : isChecked
        ? paint.green("✓")
        : "–";
  const usage = [
    seconds === null ? "" : `${seconds.toFixed(2)} s`,
    megabytes === null ? "" : `${Math.max(1, Math.ceil(megabytes))} MB`,
  ];
  const remark = verdict !== "pass" ? verdict.replace("-", " ") : isChecked ? "" : "no answer to compare";
  return `${mark} ${padEnd(harmless(name), width)}${usage.map((text) => text.padStart(9)).join("")}  ${remark}`.trimEnd();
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
