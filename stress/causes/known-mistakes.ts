/** The target gives the very answers of a known mistake, on inputs where that mistake shows. */

import { type Cause, describeCause } from "../../findings/causes.js";
import type { Share } from "../../findings/tagged.js";
import type { IntegerField } from "../../format/items.js";
import { plainValueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { staysDistinct } from "../../format/values/order.js";
import { caseIfValid, repairedCase, type TableCase } from "../../generators/case.js";
import { dropSlice } from "../../generators/edits/drop-slice.js";
import { firstDifference } from "../../judge/compare.js";
import { isWrong } from "../../judge/judge.js";
import { runSolver } from "../../judge/problem/solver-runner.js";
import type { Probe, Probes, Probing } from "../probes/probes.js";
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

function knownFaults({ problem }: Probing): Mistake[] {
  return Object.entries(problem.solvers).flatMap(([name, { fault, summary }]) => {
    const predict = async ({ table }: TableCase): Promise<Buffer | undefined> => {
      const outcome = runSolver(problem, name, table);
      return outcome.state === "answered" ? outcome.output : undefined;
    };
    return fault
      ? {
          predict,
          cause: (share) => ({
            kind: "known-fault",
            id: fault.cause,
            asIf: summary,
            mend: fault.mend,
            ...share,
          }),
        }
      : [];
  });
}

function offByOnes(probes: Probes): Mistake[] {
  const { format } = probes.of.problem;
  const answerTo = async (table?: Table): Promise<Buffer | undefined> => {
    const input = table && caseIfValid(format, table);
    return input && probes.answer(input);
  };
  const shifts = plainValueFields(format).flatMap((field) =>
    [1n, -1n].map(
      (by): Mistake => ({
        cause: (share) => ({ kind: "value-off-by-one", names: [field.name], by, ...share }),
        predict: ({ table }: TableCase) => answerTo(withValues(table, field, (value) => value + by)),
        predictRival: ({ table }: TableCase) =>
          answerTo(withValues(table, field, (value) => value + 2n * by)),
      }),
    ),
  );
  const lists = format.integers.filter(({ sizes }) => sizes === "list" || sizes === "cells");
  const without =
    (size: IntegerField, isLast: boolean, count: number) =>
    async ({ table }: TableCase): Promise<Buffer | undefined> =>
      valuesOf(table, size).every((length) => length - BigInt(count) >= format.ranges[size.id].min)
        ? answerTo(
            repairedCase(format, dropSlice(format, table, { size, from: isLast ? -count : 0, count }))?.table,
          )
        : undefined;
  const skips = lists.flatMap((size) =>
    [false, true].map(
      (isLast): Mistake => ({
        cause: (share) => ({
          kind: "end-left-off",
          names: [size.name],
          isLast,
          isString: size.unstated?.of === "string",
          ...share,
        }),
        predict: without(size, isLast, 1),
        predictRival: without(size, isLast, 2),
      }),
    ),
  );
  return [...shifts, ...skips];
}

export const knownMistakes: Diagnosis = async (probes) => {
  if (probes.of.failure.verdict !== "wrong-answer" || probes.of.jury.checker) return undefined;
  const causes: Cause[] = [];
  for (const mistake of [...knownFaults(probes.of), ...offByOnes(probes)]) {
    const cause = await confirmed(probes, mistake);
    if (cause) causes.push(cause);
  }
  return new Set(causes.map((cause) => describeCause(cause).id)).size === 1 ? causes[0] : undefined;
};

async function confirmed(probes: Probes, mistake: Mistake): Promise<Cause | undefined> {
  let [matched, telling] = [0, 0];
  const isNew = staysDistinct();
  let againstRival = mistake.predictRival ? 0 : LEAST_AGAINST_RIVAL;
  const allMatch = async (some: Probe[]): Promise<boolean> => {
    for (const probe of some.filter(isNew)) {
      const predicted = await mistake.predict(probe.input);
      if (predicted === undefined) continue;
      if (probe.actual === undefined || firstDifference(predicted, probe.actual, probe.leniency))
        return false;
      matched++;
      if (isWrong(probe)) telling++;
      const rival = againstRival < LEAST_AGAINST_RIVAL && (await mistake.predictRival?.(probe.input));
      if (rival && firstDifference(rival, probe.actual, probe.leniency)) againstRival++;
    }
    return true;
  };

  if (!(await allMatch([probes.of.failure])) || !(await allMatch(await probes.common()))) return undefined;
  if (telling > 0 && !(await allMatch(await probes.run(await tellingInputs(probes, mistake)))))
    return undefined;
  if (telling < LEAST_TELLING || againstRival < LEAST_AGAINST_RIVAL) return undefined;
  return mistake.cause({ tried: matched, wrong: telling });
}

/** More inputs on which the mistake shows, found without running the target. */
async function tellingInputs(probes: Probes, mistake: Mistake): Promise<TableCase[]> {
  const found: TableCase[] = [];
  const { jury, inputs } = probes.of;
  const candidates = jury.reference?.isFast
    ? [...inputs.samples(SEARCHED), ...inputs.variations(SEARCHED / 2)]
    : [];
  for (const input of candidates) {
    const [predicted, expected] = [await mistake.predict(input), await probes.answer(input)];
    if (
      predicted !== undefined &&
      expected !== undefined &&
      firstDifference(predicted, expected, jury.leniency)
    )
      found.push(input);
    if (found.length === 2 * LEAST_TELLING) break;
  }
  return found;
}
