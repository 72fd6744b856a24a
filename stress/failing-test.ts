/** Which of the many tests in a sample a program gets wrong. Each is run alone, since nothing marks where its answer ends. */

import { roundsOfTests, singleTests } from "../format/single-tests.js";
import { tablesOf } from "../format/table.js";
import { caseIfValid } from "../generators/case.js";
import { firstDifference } from "../judge/compare.js";
import { unlessHelperBreaks } from "../judge/helpers/reference.js";
import { answered, isLimit, isWrong, type Judgement, judge } from "../judge/judge.js";
import type { Jury } from "../judge/jury.js";
import type { Solution } from "../judge/programs/solution.js";

export interface FailingTest {
  readonly judgement: Judgement;
  /** Counted from 1. */
  readonly number: number;
  readonly of: number;
  /** It fails only after the tests before it. */
  readonly isRightAlone: boolean;
}

const MAX_TESTS = 200;

export async function findFailingTest(
  jury: Jury,
  target: Solution,
  failure: Judgement,
): Promise<FailingTest | undefined> {
  const { format, checker } = jury;
  const tests = format && roundsOfTests(format);
  const { table } = failure.input;
  if (
    !tests?.areTests ||
    !format ||
    !table ||
    isLimit(failure.verdict) ||
    failure.outcome.dialogue !== undefined
  )
    return undefined;
  const { size } = tablesOf(table, tests)[0];
  const singles =
    size > 1 && size <= MAX_TESTS
      ? singleTests(tests, table).flatMap((single) => caseIfValid(format, single) ?? [])
      : [];
  if (singles.length < size || size < 2) return undefined;
  const found = (at: number, judgement: Judgement, isRightAlone = false): FailingTest => ({
    judgement,
    number: at + 1,
    of: size,
    isRightAlone,
  });

  const outputs: Buffer[] = [];
  for (const [at, single] of singles.entries()) {
    const input = { text: single.text, isGiven: true };
    const judgement = await unlessHelperBreaks(() => judge(jury, target, input, { ignoresAnswer: !checker }));
    if (!judgement?.actual || isWrong(judgement))
      return judgement?.verdict === failure.verdict ? found(at, judgement) : undefined;
    outputs.push(judgement.actual);
  }
  const { expected, actual, leniency } = failure;
  if (checker || !expected || !actual) return undefined;

  const [wanted, printed, ...alone] = [expected, actual, ...outputs].map(answerLines);
  const differ = (a: string[], b: string[]): boolean =>
    firstDifference(Buffer.from(a.join("\n")), Buffer.from(b.join("\n")), leniency) !== undefined;
  const isRightAlone = !differ(wanted, alone.flat());
  for (let at = 0, start = 0; at < size; start += alone[at++].length) {
    const end = start + alone[at].length;
    const got = isRightAlone ? printed.slice(start, end) : alone[at];
    if (!differ(wanted.slice(start, end), got)) continue;
    // Its answer ends where those of the later tests start, if they are right, or if every answer has as many lines as it should.
    const later = alone.slice(at + 1).flat();
    const rest = wanted.slice(start, wanted.length - later.length);
    const isBounded =
      wanted.length === alone.flat().length ||
      (!differ(wanted.slice(start + rest.length), later) && differ(rest.slice(-got.length), got));
    if (!isBounded || got.length === 0) return undefined;
    const [own, right] = [
      got,
      rest.slice(0, wanted.length === alone.flat().length ? alone[at].length : undefined),
    ].map((lines) => Buffer.from(`${lines.join("\n")}\n`));
    return found(
      at,
      {
        ...failure,
        input: { text: singles[at].text, table: singles[at].table, answer: right, isGiven: true },
        expected: right,
        actual: own,
        outcome: answered(own),
      },
      isRightAlone,
    );
  }
  return undefined;
}

/** Without the numbers that they may give their tests, as in `Case #2:`. */
function answerLines(output: Buffer): string[] {
  return output
    .toString()
    .replace(/^(Case #?)\d+:/gim, (_, word) => `${word}1:`)
    .split("\n")
    .filter((line) => line.trim());
}
