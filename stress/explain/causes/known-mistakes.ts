/** The target gives the very answers of a known mistake, on inputs where that mistake shows. */

import type { IntegerField } from "../../../format/items.js";
import { plainValueFields } from "../../../format/model.js";
import { type Table, valuesOf, withValues } from "../../../format/table.js";
import { staysDistinct } from "../../../format/values/order.js";
import { caseIfValid, repairedCase, type TableCase } from "../../../generators/case.js";
import { dropSlice } from "../../../generators/edits/drop-slice.js";
import { firstDifference } from "../../../judge/compare.js";
import { type Cause, describeCause } from "../../../judge/findings/causes.js";
import type { Share } from "../../../judge/findings/tagged.js";
import { isWrong } from "../../../judge/judge.js";
import { runSolver } from "../../../judge/problem/solver-runner.js";
import type { FurtherTest, FurtherTests, Inquiry } from "../../further-tests/further-tests.js";
import type { Diagnosis } from "./contrast.js";

const LEAST_TELLING = 8;
const LEAST_AGAINST_RIVAL = 2;
const SEARCHED = 400;

interface Mistake {
  cause(share: Share): Cause;
  /** What a program with this mistake prints, if that can be told. */
  predict(input: TableCase): Promise<Buffer | undefined>;
  /** The same for being off by two. On small inputs, a far larger mistake can look like being off by one. */
  predictRival?(input: TableCase): Promise<Buffer | undefined>;
}

function knownBugs({ problem }: Inquiry): Mistake[] {
  return Object.entries(problem.solvers).flatMap(([name, { bug, summary }]) => {
    if (!bug) return [];
    return {
      cause: (share) => ({ kind: "known-bug", id: bug.cause, asIf: summary, mend: bug.mend, ...share }),
      async predict({ table }) {
        const outcome = runSolver(problem, name, table);
        return outcome.state === "answered" ? outcome.output : undefined;
      },
    };
  });
}

function offByOnes(tests: FurtherTests): Mistake[] {
  const { format } = tests.of.problem;
  const answerTo = async (table?: Table): Promise<Buffer | undefined> => {
    const input = table && caseIfValid(format, table);
    return input && tests.answer(input);
  };
  const shifted = (field: IntegerField, by: bigint): Mistake => ({
    cause: (share) => ({ kind: "value-off-by-one", names: [field.name], by, ...share }),
    predict: ({ table }) => answerTo(withValues(table, field, (value) => value + by)),
    predictRival: ({ table }) => answerTo(withValues(table, field, (value) => value + 2n * by)),
  });
  const shortened = (size: IntegerField, isLast: boolean): Mistake => {
    const without = (count: number, table: Table): Table | undefined =>
      valuesOf(table, size).every((length) => length - BigInt(count) >= format.ranges[size.id].min)
        ? repairedCase(format, dropSlice(format, table, { size, from: isLast ? -count : 0, count }))?.table
        : undefined;
    const isString = size.unstated?.of === "string";
    return {
      cause: (share) => ({ kind: "end-left-off", names: [size.name], isLast, isString, ...share }),
      predict: ({ table }) => answerTo(without(1, table)),
      predictRival: ({ table }) => answerTo(without(2, table)),
    };
  };
  const lists = format.integers.filter(({ sizes }) => sizes === "list" || sizes === "cells");
  return [
    ...plainValueFields(format).flatMap((field) => [shifted(field, 1n), shifted(field, -1n)]),
    ...lists.flatMap((size) => [shortened(size, false), shortened(size, true)]),
  ];
}

export const knownMistakes: Diagnosis = async (tests) => {
  if (tests.of.failure.verdict !== "wrong-answer" || tests.of.jury.checker) return undefined;
  const causes: Cause[] = [];
  for (const mistake of [...knownBugs(tests.of), ...offByOnes(tests)]) {
    const cause = await confirmed(tests, mistake);
    if (cause) causes.push(cause);
  }
  return new Set(causes.map((cause) => describeCause(cause).id)).size === 1 ? causes[0] : undefined;
};

async function confirmed(tests: FurtherTests, mistake: Mistake): Promise<Cause | undefined> {
  let [matched, telling] = [0, 0];
  const isNew = staysDistinct();
  let againstRival = mistake.predictRival ? 0 : LEAST_AGAINST_RIVAL;
  const allMatch = async (some: FurtherTest[]): Promise<boolean> => {
    for (const test of some.filter(isNew)) {
      const predicted = await mistake.predict(test.input);
      if (predicted === undefined) continue;
      if (test.actual === undefined || firstDifference(predicted, test.actual, test.leniency)) return false;
      matched++;
      if (isWrong(test)) telling++;
      const rival = againstRival < LEAST_AGAINST_RIVAL && (await mistake.predictRival?.(test.input));
      if (rival && firstDifference(rival, test.actual, test.leniency)) againstRival++;
    }
    return true;
  };

  if (!(await allMatch([tests.of.failure])) || !(await allMatch(await tests.common()))) return undefined;
  if (telling > 0 && !(await allMatch(await tests.run(await tellingInputs(tests, mistake)))))
    return undefined;
  if (telling < LEAST_TELLING || againstRival < LEAST_AGAINST_RIVAL) return undefined;
  return mistake.cause({ tried: matched, wrong: telling });
}

/** More inputs on which the mistake shows, found without running the target. */
async function tellingInputs(tests: FurtherTests, mistake: Mistake): Promise<TableCase[]> {
  const found: TableCase[] = [];
  const { jury, inputs } = tests.of;
  if (!jury.reference?.isFast) return found;
  for (const input of [...inputs.samples(SEARCHED), ...inputs.variations(SEARCHED / 2)]) {
    const [predicted, expected] = [await mistake.predict(input), await tests.answer(input)];
    if (predicted && expected && firstDifference(predicted, expected, jury.leniency)) found.push(input);
    if (found.length === 2 * LEAST_TELLING) break;
  }
  return found;
}
