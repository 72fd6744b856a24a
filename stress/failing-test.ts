/** Which of the many tests in a sample a program gets wrong. Each is run alone, since nothing marks where its answer ends. */

import type { Format } from "../format/model.js";
import { roundsOfTests, singleTests } from "../format/single-tests.js";
import { type Table, tablesOf } from "../format/table.js";
import { caseIfValid, type TableCase } from "../generators/case.js";
import { firstDifference } from "../judge/compare.js";
import { unlessHelperBreaks } from "../judge/helpers/reference.js";
import { answered, isLimit, isWrong, type Judgement, judge } from "../judge/judge.js";
import type { Jury } from "../judge/jury.js";
import type { Solution } from "../judge/programs/solution.js";

export interface FailingTest {
  readonly judgement: Judgement;
  /** Its number counts from 1. One that `isRightAlone` fails only after the tests before it. */
  readonly place: { readonly number: number; readonly of: number; readonly isRightAlone: boolean };
}

const MAX_TESTS = 200;

/** Each of its test cases as an input by itself. There are none unless it has several, up to `most`, and all are valid alone. */
export function testsAlone(format: Format, input: Table, most: number): TableCase[] {
  const tests = roundsOfTests(format);
  const size = tests ? tablesOf(input, tests)[0].size : 0;
  if (!tests || size < 2 || size > most) return [];
  const singles = singleTests(tests, input).flatMap((single) => caseIfValid(format, single) ?? []);
  return singles.length === size ? singles : [];
}

export async function findFailingTest(
  jury: Jury,
  target: Solution,
  failure: Judgement,
): Promise<FailingTest | undefined> {
  const { format, checker } = jury;
  const { table } = failure.input;
  if (!format || !table || isLimit(failure.verdict) || failure.outcome.dialogue !== undefined)
    return undefined;
  const singles = roundsOfTests(format)?.areTests ? testsAlone(format, table, MAX_TESTS) : [];
  const of = singles.length;
  if (of === 0) return undefined;

  const outputs: Buffer[] = [];
  for (const [at, single] of singles.entries()) {
    const input = { text: single.text, isGiven: true };
    const judgement = await unlessHelperBreaks(() => judge(jury, target, input, { ignoresAnswer: !checker }));
    if (!judgement?.actual || isWrong(judgement))
      return judgement?.verdict === failure.verdict
        ? { judgement, place: { number: at + 1, of, isRightAlone: false } }
        : undefined;
    outputs.push(judgement.actual);
  }
  const { expected, actual, leniency } = failure;
  if (checker || !expected || !actual) return undefined;

  const [wanted, printed, ...alone] = [expected, actual, ...outputs].map(answerLines);
  const differ = (a: string[], b: string[]): boolean =>
    firstDifference(outputOf(a), outputOf(b), leniency) !== undefined;
  const isRightAlone = !differ(wanted, alone.flat());
  const hasAllLines = wanted.length === alone.flat().length;
  for (let at = 0, start = 0; at < of; start += alone[at++].length) {
    const end = start + alone[at].length;
    const got = isRightAlone ? printed.slice(start, end) : alone[at];
    if (!differ(wanted.slice(start, end), got)) continue;
    // Its answer ends where those of the later tests start, if they are right, or if every answer has as many lines as it should.
    const later = alone.slice(at + 1).flat();
    const rest = wanted.slice(start, wanted.length - later.length);
    const areLaterRight = !differ(wanted.slice(start + rest.length), later);
    const isBounded = hasAllLines || (areLaterRight && differ(rest.slice(-got.length), got));
    if (!isBounded || got.length === 0) return undefined;
    const [own, right] = [got, hasAllLines ? rest.slice(0, alone[at].length) : rest].map(outputOf);
    const input = { text: singles[at].text, table: singles[at].table, answer: right, isGiven: true };
    const judgement = { ...failure, input, expected: right, actual: own, outcome: answered(own) };
    return { judgement, place: { number: at + 1, of, isRightAlone } };
  }
  return undefined;
}

const outputOf = (lines: string[]): Buffer => Buffer.from(`${lines.join("\n")}\n`);

/** Without the numbers that they may give their tests, as in `Case #2:`. */
function answerLines(output: Buffer): string[] {
  return output
    .toString()
    .replace(/^(Case #?)\d+:/gim, (_, word) => `${word}1:`)
    .split("\n")
    .filter((line) => line.trim());
}
