/** The target gives the very answers of a known mistake, on inputs where that mistake shows. */

import type { IntegerField } from "../../format/items.js";
import { plainValueFields } from "../../format/model.js";
import { type Table, valuesOf, withValues } from "../../format/table.js";
import { dropSlice } from "../../generators/edits/drop-slice.js";
import { caseIfValid, repairedCase, type TableCase } from "../case.js";
import { firstDifference } from "../judge/compare.js";
import type { Cause } from "../judge/runner.js";
import { runSolver } from "../judge/solver-runner.js";
import { type Diagnosis, isWrong, type Probe, type Prober } from "./prober.js";

const LEAST_TELLING = 8;
const LEAST_AGAINST_RIVAL = 2;
const SEARCHED = 400;

interface Mistake {
  readonly id: string;
  /** Completes "it answers as if…". */
  readonly asIf: string;
  readonly mend: string;
  /** What a program with this mistake prints, if that can be told. */
  predict(input: TableCase): Promise<Buffer | undefined>;
  /** The same for being off by two. On small inputs, a far larger mistake can look like being off by one. */
  predictRival?(input: TableCase): Promise<Buffer | undefined>;
}

function knownFaults({ problem }: Prober): Mistake[] {
  return Object.entries(problem.solvers).flatMap(([name, { fault, summary }]) => {
    const predict = async ({ table }: TableCase): Promise<Buffer | undefined> => {
      const outcome = runSolver(problem, name, table);
      return outcome.state === "answered" ? outcome.output : undefined;
    };
    return fault ? { id: fault.cause, asIf: summary, mend: fault.mend, predict } : [];
  });
}

function offByOnes(prober: Prober): Mistake[] {
  const { format } = prober.problem;
  const answerTo = async (table?: Table): Promise<Buffer | undefined> => {
    const input = table && caseIfValid(format, table);
    return input && (await prober.judge.accepts(input)) ? prober.answer(input) : undefined;
  };
  const shifts = plainValueFields(format).flatMap((field) =>
    [1n, -1n].map((by) => ({
      asIf: `${field.name} were ${field.name} ${by > 0n ? "+" : "−"} 1`,
      mend: `wherever ${field.name} is used, check < against <=, and where counting starts`,
      predict: ({ table }: TableCase) => answerTo(withValues(table, field, (value) => value + by)),
      predictRival: ({ table }: TableCase) => answerTo(withValues(table, field, (value) => value + 2n * by)),
    })),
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
    [false, true].map((isLast) => ({
      asIf: `the ${isLast ? "last" : "first"} of the ${size.unstated?.of === "string" ? `characters of ${size.name}` : size.name} were missing`,
      mend: "check both ends of the loop",
      predict: without(size, isLast, 1),
      predictRival: without(size, isLast, 2),
    })),
  );
  return [...shifts, ...skips].map((mistake) => ({ id: "off-by-one", ...mistake }));
}

export const knownMistakes: Diagnosis = async (prober) => {
  if (prober.failure.verdict !== "wrong-answer" || prober.judge.parts.checker) return undefined;
  const causes: Cause[] = [];
  for (const mistake of [...knownFaults(prober), ...offByOnes(prober)]) {
    const cause = await confirm(prober, mistake);
    if (cause) causes.push(cause);
  }
  return new Set(causes.map(({ id }) => id)).size === 1 ? causes[0] : undefined;
};

async function confirm(prober: Prober, mistake: Mistake): Promise<Cause | undefined> {
  let [matched, telling] = [0, 0];
  let againstRival = mistake.predictRival ? 0 : LEAST_AGAINST_RIVAL;
  const allMatch = async (probes: Probe[]): Promise<boolean> => {
    for (const probe of probes) {
      const predicted = await mistake.predict(probe.input);
      if (predicted === undefined) continue;
      if (probe.actual === undefined || firstDifference(predicted, probe.actual)) return false;
      matched++;
      if (isWrong(probe)) telling++;
      const rival = againstRival < LEAST_AGAINST_RIVAL && (await mistake.predictRival?.(probe.input));
      if (rival && firstDifference(rival, probe.actual)) againstRival++;
    }
    return true;
  };

  if (!(await allMatch([prober.failure])) || !(await allMatch(await prober.commonProbes()))) return undefined;
  if (telling > 0 && !(await allMatch(await prober.probe(await tellingInputs(prober, mistake)))))
    return undefined;
  if (telling < LEAST_TELLING || againstRival < LEAST_AGAINST_RIVAL) return undefined;
  return {
    id: mistake.id,
    evidence: `it answers as if ${mistake.asIf}: the same on all ${matched} probes, ${telling} of them wrong`,
    mend: mistake.mend,
  };
}

/** More inputs on which the mistake shows, found without running the target. */
async function tellingInputs(prober: Prober, mistake: Mistake): Promise<TableCase[]> {
  const found: TableCase[] = [];
  const candidates = prober.judge.parts.reference?.isFast
    ? [...prober.samples(SEARCHED), ...prober.variations(SEARCHED / 2)]
    : [];
  for (const input of candidates) {
    const [predicted, expected] = [await mistake.predict(input), await prober.answer(input)];
    if (predicted !== undefined && expected !== undefined && firstDifference(predicted, expected))
      found.push(input);
    if (found.length === 2 * LEAST_TELLING) break;
  }
  return found;
}
