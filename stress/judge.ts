import type { Case } from "./case.js";
import type { Contestant, Mishap, Outcome, RunOptions } from "./contestant.js";
import type { Reference } from "./reference.js";

export type Verdict = "pass" | "wrong-answer" | "undefined-behaviour" | Mishap;

export interface Ruling {
  readonly verdict: Verdict;
  readonly input: Case;
  /** Whether the answer was compared with anything. */
  readonly isChecked: boolean;
  readonly expected?: string;
  readonly actual?: string;
  readonly detail?: string;
  readonly stderr?: string;
  /** The input is larger than the reference has shown that it can take. */
  readonly isBeyondReference?: boolean;
  /** The line that a sanitizer reported, for undefined behaviour. */
  readonly reportedAt?: string;
}

export const isLimit = (verdict: Verdict): boolean => verdict.endsWith("-limit");

/** Returns why an answer is wrong, which may be nothing more than "", or undefined if it is right. */
export type Check = (input: Case, expected: string, actual: string) => Promise<string | undefined>;

export interface Court {
  readonly target: Contestant;
  readonly reference?: Reference;
  readonly check: Check;
  /** A checker program can test an answer by itself, with no reference. */
  readonly hasChecker?: boolean;
  /** The user's validator, for rules that the notation cannot state. */
  accepts(input: Case): Promise<boolean>;
}

export interface JudgeOptions extends RunOptions {
  /** For an input beyond the reference's reach, or when only a crash or a limit matters. */
  readonly skipsAnswer?: boolean;
}

export async function judge(court: Court, input: Case, options: JudgeOptions = {}): Promise<Ruling> {
  const outcome = await court.target.run(input, options);
  if (outcome.state !== "answered") return rulingOn(input, outcome);
  const actual = outcome.output;
  const unchecked: Ruling = { verdict: "pass", input, isChecked: false, actual };
  if (options.skipsAnswer || !(court.reference || court.hasChecker)) return unchecked;

  const expected = await court.reference?.answer(input);
  if (court.reference && expected === undefined) return unchecked;
  const detail = await court.check(input, expected ?? actual, actual);
  return {
    verdict: detail === undefined ? "pass" : "wrong-answer",
    input,
    isChecked: true,
    expected,
    actual,
    detail,
  };
}

/** The ruling on an outcome that is known to be a failure. */
export function rulingOn(input: Case, outcome: Outcome, expected?: string): Ruling {
  return outcome.state === "answered"
    ? { verdict: "wrong-answer", input, isChecked: true, expected, actual: outcome.output }
    : {
        verdict: outcome.state,
        input,
        isChecked: false,
        expected,
        detail: outcome.detail,
        stderr: outcome.stderr,
      };
}
