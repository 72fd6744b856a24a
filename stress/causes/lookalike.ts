/** The target gives the very answers of a known mistake, on inputs where that mistake shows. */
import { valuesOf, withValues } from "../../problems/format/table.js";
import { caseIfValid, type TableCase } from "../case.js";
import { firstDifference } from "../compare.js";
import { valueFields } from "../shrink/lower-values.js";
import { dropSlice } from "../shrink/rewrite.js";
import { runSolver } from "../solver-contestant.js";
import { type Cause, isWrong, type Lab, type Probe, type Rule } from "./lab.js";

const LEAST_TELLING = 8;
const SEARCHED = 400;

interface Mistake {
  readonly id: string;
  /** Completes "it answers as if…". */
  readonly asIf: string;
  readonly mend: string;
  /** What a program with this mistake prints, if that can be told. */
  predict(input: TableCase): Promise<string | undefined>;
}

function knownFaults({ problem }: Lab): Mistake[] {
  return Object.entries(problem.solvers).flatMap(([name, { fault, summary }]) => {
    const predict = async ({ table }: TableCase): Promise<string | undefined> => {
      const outcome = runSolver(problem, name, table);
      return outcome.state === "answered" ? outcome.output : undefined;
    };
    return fault ? { id: fault.cause, asIf: summary, mend: fault.mend, predict } : [];
  });
}

function offByOnes(lab: Lab): Mistake[] {
  const { format } = lab.problem;
  const answerTo = async (table: TableCase["table"]): Promise<string | undefined> => {
    const input = caseIfValid(format, table);
    return input && (await lab.court.accepts(input)) ? lab.answer(input) : undefined;
  };
  const shifts = valueFields(format).flatMap((field) =>
    [1n, -1n].map((by) => ({
      asIf: `${field.name} were ${field.name} ${by > 0n ? "+" : "−"} 1`,
      mend: `wherever ${field.name} is used, check < against <=, and where counting starts`,
      predict: ({ table }: TableCase) => answerTo(withValues(table, field, (value) => value + by)),
    })),
  );
  const lists = format.integers.filter(({ sizes }) => sizes === "list" || sizes === "cells");
  const skips = lists.flatMap((size) =>
    [0, -1].map((from) => ({
      asIf: `the ${from ? "last" : "first"} of the ${size.unstated ? `characters of ${size.name}` : size.name} were missing`,
      mend: "check both ends of the loop",
      predict: async ({ table }: TableCase) =>
        valuesOf(table, size).every((length) => length > format.ranges[size.id].min)
          ? answerTo(dropSlice(format, table, { size, from, count: 1 }))
          : undefined,
    })),
  );
  return [...shifts, ...skips].map((mistake) => ({ id: "off-by-one", ...mistake }));
}

export const lookalike: Rule = async (lab) => {
  if (lab.failure.verdict !== "wrong-answer" || lab.court.hasChecker) return undefined;
  const causes: Cause[] = [];
  for (const mistake of [...knownFaults(lab), ...offByOnes(lab)]) {
    const cause = await confirm(lab, mistake);
    if (cause) causes.push(cause);
  }
  return new Set(causes.map(({ id }) => id)).size === 1 ? causes[0] : undefined;
};

async function confirm(lab: Lab, mistake: Mistake): Promise<Cause | undefined> {
  let [matched, telling] = [0, 0];
  const allMatch = async (probes: Probe[]): Promise<boolean> => {
    for (const probe of probes) {
      const predicted = await mistake.predict(probe.input);
      if (predicted === undefined) continue;
      if (probe.actual === undefined || firstDifference(predicted, probe.actual)) return false;
      matched++;
      if (isWrong(probe)) telling++;
    }
    return true;
  };

  if (!(await allMatch([lab.failure])) || !(await allMatch(await lab.commonProbes()))) return undefined;
  if (telling > 0 && !(await allMatch(await lab.probe(await tellingInputs(lab, mistake))))) return undefined;
  if (telling < LEAST_TELLING) return undefined;
  return {
    id: mistake.id,
    evidence: `it answers as if ${mistake.asIf}: the same on all ${matched} probes, ${telling} of them wrong`,
    mend: mistake.mend,
  };
}

/** More inputs on which the mistake shows, found without running the target. */
async function tellingInputs(lab: Lab, mistake: Mistake): Promise<TableCase[]> {
  const found: TableCase[] = [];
  const candidates = lab.court.reference?.isTrusted
    ? [...lab.samples(SEARCHED), ...lab.variations(SEARCHED / 2)]
    : [];
  for (const input of candidates) {
    const [predicted, expected] = [await mistake.predict(input), await lab.answer(input)];
    if (predicted !== undefined && expected !== undefined && firstDifference(predicted, expected))
      found.push(input);
    if (found.length === 2 * LEAST_TELLING) break;
  }
  return found;
}
