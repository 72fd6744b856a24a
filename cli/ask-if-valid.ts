/** Whether an input keeps a rule can mostly be seen at a glance, so a hunt in a terminal asks. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { NOT_STATED } from "../format/model.js";
import { UserError } from "../foundation/errors.js";
import { isFile } from "../foundation/files.js";
import { toText } from "../foundation/text.js";
import { writeAtomically } from "../foundation/write-atomically.js";
import { verdictInWords } from "../judge/findings/verdicts.js";
import { removeSaved } from "../judge/folder/saved-tests.js";
import { isScript } from "../judge/problem/modules.js";
import type { HuntResult } from "../stress/hunt/hunt.js";
import { EXIT_STATUSES } from "./exit.js";
import { nextStep } from "./last-failure.js";
import type { LoadedProblem } from "./load-problem.js";
import type { JudgingFlags } from "./problem-at-hand.js";
import { MOST_LINES } from "./render/answers.js";
import { paint } from "./render/colours.js";
import { headline } from "./render/conclusion.js";
import { crop } from "./render/crop.js";
import { drawNext, drawSaved } from "./render/finding.js";
import { type SavedCounterexample, saveCounterexample } from "./render/replay.js";
import { say } from "./render/terminal.js";
import { block, screenWidth, wrap } from "./render/text.js";
import type { Aim } from "./wrong-guesses.js";

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY) && !process.env.CI;

export interface Hunted {
  readonly result: HuntResult;
  readonly saved?: SavedCounterexample;
}

/** Asks about an unconfirmed failure. Gives its input, if that is not valid. */
export async function settle(
  aim: Aim,
  { folder, place }: LoadedProblem,
  flags: JudgingFlags,
  { result, saved }: Hunted,
): Promise<string | undefined> {
  const { counterexample, verdictIfValid, notStated } = result;
  if (!counterexample || !verdictIfValid) return undefined;
  const format = [aim.problem ?? folder?.format].find((path) => path && isFile(path) && !isScript(path));
  const isValid = await askIfValid(counterexample.input, notStated, format);
  if (isValid === undefined) return undefined;
  // It would go on keeping the ✓ from every later run.
  if (saved?.saved.state === "saved") removeSaved(saved.saved.path);
  if (!isValid) return counterexample.input;

  const vouched = {
    ...result,
    verdict: verdictIfValid,
    counterexample: { ...counterexample, isVouchedFor: true },
  };
  const kept = saveCounterexample(place, vouched);
  const next =
    kept.saved.state === "saved" ? nextStep(aim, flags, vouched, kept.saved.path, true) : undefined;
  say(
    block([
      "",
      headline("failed", `${verdictInWords(verdictIfValid)} on this input`),
      drawSaved(kept),
      drawNext({ ...kept, next }),
    ]),
  );
  process.exitCode = EXIT_STATUSES.failed;
  return undefined;
}

/** Gives nothing where the user does not say. A sentence that they call no rule is taken out of the format. */
async function askIfValid(
  input: string,
  notStated: readonly string[],
  format?: string,
): Promise<boolean | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  try {
    for (let rules = [...notStated]; rules.length > 0; ) {
      say(drawQuestion(input, rules));
      const choices = `y: yes, n: no, ${format ? `${rules.length > 1 ? "a line's number" : "1"}: drop that line, ` : ""}Enter: skip`;
      const asking = terminal.question(`${choices} > `).catch(() => "");
      const answer = (await Promise.race([asking, closed])).trim().toLowerCase();
      if (answer === "") return undefined;
      if (/^(?:y|yes|no?)$/.test(answer)) return answer.startsWith("y");
      const needless = rules[Number(answer) - 1];
      if (!format || needless === undefined) continue;
      removeLine(format, needless);
      rules = rules.filter((rule) => rule !== needless);
    }
    return true;
  } finally {
    terminal.close();
  }
}

function drawQuestion(input: string, rules: readonly string[]): string {
  return block([
    paint.yellow.bold("\n? Does this input fit the statement? These lines were not checked.\n"),
    ...crop(input, MOST_LINES, screenWidth() - 2).map((line) => `  ${line}`),
    " ",
    ...rules.map((rule, at) => wrap(rule, `  ${at + 1}. `)),
    " ",
  ]);
}

/** Every other byte stays, whatever the file's encoding. */
function removeLine(format: string, sentence: string): void {
  const isOther = (bytes: string): boolean => {
    const line = toText(Buffer.from(bytes, "latin1")).trim();
    return !line.startsWith(NOT_STATED) || line.slice(NOT_STATED.length).trim() !== sentence;
  };
  const lines = readFileSync(format, "latin1").split(/(?<=\n|\r(?!\n))/);
  if (lines.every(isOther))
    throw new UserError(`that line was not found in ${format}. Delete it there, and hunt again`);
  writeAtomically(format, Buffer.from(lines.filter(isOther).join(""), "latin1"));
}
