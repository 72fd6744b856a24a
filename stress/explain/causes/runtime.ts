/** Causes that the runtime or a sanitizer points to. */

import type { Cause } from "../../../judge/findings/causes.js";
import { endingIn, isWrong, type Judgement } from "../../../judge/judge.js";
import type { Report } from "../../../judge/programs/solution.js";
import type { FurtherTest } from "../../further-tests/further-tests.js";
import type { Diagnosis } from "./contrast.js";

const PASSING_TESTS = 16;
const FAILING_TESTS = 6;

export function causeOfReport(report: Report): Extract<Cause, { kind: "sanitizer" }> | undefined {
  const { bug, location, message } = report;
  return bug && { kind: "sanitizer", bug, location, message };
}

/** The crash names its own cause. */
export function causeOfCrash(failure: Judgement): Extract<Cause, { kind: "crash" }> | undefined {
  const { named, isAssertion } = endingIn(failure) ?? {};
  return named && !isAssertion ? { kind: "crash", ...named } : undefined;
}

/** A comparator that is not strict sends a sort past the end of its range. */
export const badComparator: Diagnosis = async ({ of: { target, failure, reports } }) => {
  const report = reports.find(({ isInSort }) => isInSort);
  const checked = report && (await target.runVariant?.(failure.input, "checked-comparators"));
  return report && checked?.bug === "bad-comparator"
    ? { kind: "irreflexive-comparator", location: report.location }
    : undefined;
};

/** A report is the cause only if it comes with the failures and not with the passes: many are harmless. */
export const sanitizerReport: Diagnosis = async (tests) => {
  const { reports, failure, target } = tests.of;
  if (reports.length === 0) return undefined;
  const [, ...common] = await tests.common();
  const reportsOn = (some: FurtherTest[]): Promise<Report[][]> =>
    Promise.all(some.map(async ({ input }) => (await target.inspect?.(input)) ?? []));
  const failing = [reports, ...(await reportsOn(common.filter(isWrong).slice(0, FAILING_TESTS)))];
  const passing = await reportsOn(common.filter((test) => !isWrong(test)).slice(0, PASSING_TESTS));
  for (const report of reports) {
    const cause = causeOfReport(report);
    if (!cause) continue;
    if (report.isFatal && endingIn(failure)?.isAssertion === false) return cause;
    const hasIt = (found: Report[]): boolean => found.some(({ location }) => location === report.location);
    const harmless = passing.filter(hasIt).length;
    const runs = { failing: failing.length, passing: { wrong: harmless, tried: passing.length } };
    // An overflow often leaves a comparison right by luck, and none of many failures would have it by chance.
    const mayBeHarmless = cause.bug.startsWith("int") && failing.length > FAILING_TESTS ? 2 / 3 : 1 / 8;
    if (passing.length >= 4 && harmless <= mayBeHarmless * passing.length && failing.every(hasIt))
      return { ...cause, runs };
  }
  return undefined;
};
