/** What `strengthen` has found, and then what it has added. */

import { basename, dirname } from "node:path";
import { quoted } from "../../../foundation/errors.js";
import { someOf } from "../../../foundation/text.js";
import type { Conclusion } from "../../../judge/conclusion.js";
import { verdictInWords } from "../../../judge/findings/verdicts.js";
import type { Saved } from "../../../judge/folder/saved-tests.js";
import type { MistakeStudy } from "../../../setters/strengthen/mistakes.js";
import type { Strengthened } from "../../../setters/strengthen/strengthen.js";
import type { Dissent } from "../../../setters/strengthen/test-set.js";
import { survivorsIn } from "../../../setters/verify.js";
import { drawWarnings, headline } from "../conclusion.js";
import { harmless } from "../harmless.js";
import { block, counted, cut, excerpt, fact, verbatim, WIDTH } from "../text.js";
import { drawFindings } from "./verification.js";

const MAX_MISTAKES = 3;
const INPUT_LINES = 6;

/** `saved` has the file of each dissent. */
export function drawStrengthened(result: Strengthened, saved: Saved[]): string[] {
  const { added, dissents, survivedBefore, study, verification, warnings, seed } = result;
  const survivors = verification ? survivorsIn(verification) : [];
  const killed = verification ? survivedBefore.filter((name) => !survivors.includes(name)) : [];
  const killerOf = (name: string): string => {
    const { tests = [] } = verification?.submissions.find((other) => other.name === name) ?? {};
    return basename(
      tests.find(({ verdict }) => !["pass", "skipped", "not-run"].includes(verdict))?.test ?? "",
    );
  };
  const done = `${counted(added.length, "test")} added${added.length > 0 ? ` in ${someOf([...new Set(added.map(({ name }) => `${dirname(name)}/`))], 2)}` : ""} (seed ${seed})`;
  const amiss = [
    dissents.length > 0 && "an accepted submission fails",
    survivors.length > 0 &&
      `${counted(survivors.length, "submission")} should fail, and still ${survivors.length > 1 ? "pass" : "passes"}`,
  ].filter(Boolean);
  const leads: Partial<Record<Conclusion, string>> = {
    failed: `${amiss.join(", and ") || "a verdict is not the expected one"}. `,
    unconfirmed:
      dissents.length > 0 ? "an accepted submission fails, on an input that may not be valid. " : "",
    interrupted: "interrupted, with ",
  };
  return [
    headline(result.conclusion, (leads[result.conclusion] ?? "") + done),
    ...dissents.map((dissent, at) => drawDissent(dissent, saved[at])),
    dissents.length > 0
      ? fact(
          "check",
          "that input against the statement. If it breaks a rule, the bug is in the format or the validator that lets it through",
        )
      : "",
    block([
      added.length > 0 &&
        fact("added", [...new Set(added.map(({ name }) => basename(name, ".in")))].join(", ")),
      result.answers.length > 0 && fact("variety", describeSpread(result.answers)),
      ...killed.map((name) => fact("killed", `${name}, by ${killerOf(name)}`)),
      study && drawStudy(study),
      ...(verification ? drawFindings(verification) : []),
      ...drawWarnings(warnings.filter((warning) => !verification?.warnings.includes(warning))),
      survivors.length > 0 &&
        fact("next", "give a longer --time, or write a test by hand as data/secret/NAME.in"),
    ]),
  ];
}

function describeSpread(answers: Strengthened["answers"]): string {
  const total = answers.reduce((sum, { count }) => sum + count, 0);
  const common = answers.filter(({ count }) => count > 1).slice(0, 2);
  return [
    `${counted(answers.length, "different answer")} in ${counted(total, "answer file")}`,
    ...common.map(({ answer, count }) => `${count} have ${quoted(answer.replace(/\s+/g, " "))}`),
  ].join("; ");
}

function drawDissent({ submission, verdict, detail, against, input }: Dissent, saved: Saved): string {
  // Between two answers, nothing says which is the right one.
  const isEven = verdict === "wrong-answer" && against.length === 1;
  const what = isEven
    ? `${submission} and ${against[0]} disagree, so one of them is wrong`
    : `${submission} gets ${verdictInWords(verdict)}${against.length > 0 ? `, where ${someOf(against)} ${against.length > 1 ? "agree" : "passes"}` : ""}`;
  return block([
    fact("accepted", `${what}${detail ? `: ${detail}` : ""}`),
    verbatim("input", ...excerpt(input, INPUT_LINES, WIDTH - 12)),
    saved.state === "saved" ? verbatim("saved", harmless(saved.path)) : fact("not saved", saved.reason),
  ]);
}

function drawStudy({ submission, edits, mistakes, isCut }: MistakeStudy): string {
  const killed = mistakes.filter(({ test }) => test).length;
  const found =
    mistakes.length > 0
      ? `${mistakes.length} were wrong and passed the tests so far. New tests kill ${killed} of those`
      : isCut
        ? "not all were tried before time ran out. A longer --time tries more"
        : "none that passes every test was found to be wrong";
  const shown = mistakes
    .filter(({ line }, at) => mistakes.findIndex((other) => other.line === line) === at)
    .slice(0, MAX_MISTAKES);
  return block([
    fact("mutants", `of ${counted(edits, "mutant")} of ${submission}, each with one small change, ${found}`),
    ...shown.map(({ line, source, edited }) =>
      verbatim(
        "",
        ...[`${line}: - ${source}`, `${" ".repeat(String(line).length)}  + ${edited}`].map((text) =>
          cut(harmless(text), WIDTH - 12),
        ),
      ),
    ),
  ]);
}
