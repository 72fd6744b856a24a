/** The one place that decides whether a command may print ✓. A command says what happened, and prints what it is told. */

import { unlessInterrupted } from "../foundation/control.js";
import { ordinarily } from "../generators/case.js";
import type { Warning } from "./findings/warnings.js";
import { unlessHelperBreaks } from "./helpers/reference.js";
import { isWrong, type Judgement, judge } from "./judge.js";
import { gapsOf, type Jury } from "./jury.js";
import type { KnownTest } from "./known-tests.js";
import { programOf } from "./open.js";
import type { Program } from "./programs/build/program.js";
import type { Solution } from "./programs/solution.js";

/** An inconclusive run found nothing, and also did not show what it set out to. */
export type Conclusion = "passed" | "failed" | "unconfirmed" | "inconclusive" | "interrupted";

export const MARKS: Record<Conclusion, string> = {
  passed: "✓",
  failed: "✗",
  unconfirmed: "?",
  inconclusive: "–",
  interrupted: "–",
};

const WORST_FIRST: Conclusion[] = ["failed", "unconfirmed", "interrupted", "inconclusive"];

/** Of several runs, or the rows of a table. */
export const worstOf = (conclusions: readonly Conclusion[]): Conclusion =>
  WORST_FIRST.find((one) => conclusions.includes(one)) ?? "passed";

/** The part of a judgement that a conclusion rests on. It is plain data, so it can be cached whole. */
export type Ruling = Pick<Judgement, "verdict" | "isChecked" | "isSkipped" | "doubt">;

/** How the inputs went, of one solution or of several. */
export class Scorecard {
  ran = 0;
  /** Their answers were set against something that did not come from the same solution. */
  compared = 0;
  /** A helper said that they are not valid. */
  skipped = 0;
  failed = 0;
  unconfirmed = 0;

  include(...others: Scorecard[]): this {
    for (const other of others) for (const count of Object.keys(this) as "ran"[]) this[count] += other[count];
    return this;
  }

  add({ verdict, isChecked, isSkipped, doubt }: Ruling): this {
    this.ran++;
    if (isSkipped) this.skipped++;
    else if (verdict !== "pass") this[doubt ? "unconfirmed" : "failed"]++;
    else if (isChecked) this.compared++;
    return this;
  }

  /** By these inputs alone, as for one row of a table. */
  get conclusion(): Conclusion {
    if (this.failed > 0) return "failed";
    if (this.unconfirmed > 0) return "unconfirmed";
    return this.compared > 0 ? "passed" : "inconclusive";
  }
}

/** Every field is required, so that no command can leave one out. */
export interface Account {
  readonly jury: Jury;
  /** Those that are meant to be right. */
  readonly solutions: readonly Solution[];
  readonly scorecard: Scorecard;
  /** That it passes all the tests that there are, that a search found no wrong answer, or that it found no slow input. */
  readonly claim: "tests" | "answers" | "speed";
  /** The jury's tests that the command has run itself. Any other saved input is run here. */
  readonly tried: readonly KnownTest[];
  /** What else makes the claim hollow, of what only this command can know. */
  readonly reservations: readonly (Warning | false | undefined)[];
  readonly signal: AbortSignal | undefined;
}

export interface Concluded {
  readonly conclusion: Conclusion;
  /** Why it is inconclusive. */
  readonly reasons: Warning[];
}

export async function conclude(account: Account): Promise<Concluded> {
  const { jury, solutions, scorecard, signal } = account;
  const { conclusion } = scorecard;
  if (conclusion === "failed" || conclusion === "unconfirmed") return { conclusion, reasons: [] };
  const saved = signal?.aborted ? [] : await unlessInterrupted(signal, () => savedFailures(account));
  const reasons = [
    ...(saved ?? []),
    ...jury.unbuilt.map((note): Warning => ({ kind: "helper-left-out", note })),
    ...solutions.flatMap((solution) => [
      ...limitsPassed(jury, solution),
      ...(programOf(solution)?.reservations ?? []),
    ]),
    ...CLAIMS[account.claim](account),
    ...account.reservations,
  ].filter((reason) => typeof reason === "object");
  return {
    conclusion: signal?.aborted ? "interrupted" : reasons.length > 0 ? "inconclusive" : "passed",
    reasons,
  };
}

/** What each claim needs, besides that nothing failed. */
const CLAIMS: Record<Account["claim"], (account: Account) => (Warning | false)[]> = {
  tests: ({ jury, tried, scorecard: { ran, compared, skipped } }) => [
    Boolean(jury.checker?.lacksJury) &&
      tried.some(({ input }) => !input.answer) && { kind: "checker-lacks-jury" },
    skipped > 0 && { kind: "tests-skipped", count: skipped },
    compared === 0 && { kind: "nothing-compared" },
    compared > 0 && compared + skipped < ran && { kind: "tests-unanswered", count: ran - compared - skipped },
  ],
  answers: ({ jury, solutions, scorecard, tried }) => [
    // Passing the samples is no result of a search.
    scorecard.compared <= tried.filter(({ input }) => input.answer).length && { kind: "nothing-compared" },
    Boolean(jury.checker?.lacksJury) && { kind: "checker-lacks-jury" },
    ...solutions.map((solution) => sameSource(jury, solution)),
    guessesIn(jury),
  ],
  speed: ({ jury, scorecard }) => [
    scorecard.ran === scorecard.skipped && { kind: "nothing-compared" },
    guessesIn(jury),
  ],
};

/** The first of the saved inputs that each solution still fails. */
export async function savedFailures({
  jury,
  solutions,
  tried,
}: Pick<Account, "jury" | "solutions" | "tried">): Promise<Warning[]> {
  const left = [...jury.tests, ...jury.deferred].filter(
    (test) => test.source === "saved" && !test.refusal && !tried.includes(test),
  );
  const failures: Warning[] = [];
  for (const solution of solutions) {
    // Its own crash must not pass for the reference's word that the input is not valid.
    const own = jury.reference?.runner.id === solution.id ? { ...jury, reference: undefined } : jury;
    for (const { name, input } of left) {
      const options = { measure: true, rerunsAlone: true };
      const judgement = await unlessHelperBreaks(() => judge(own, solution, ordinarily(input), options));
      if (!judgement || !isWrong(judgement)) continue;
      const kind = judgement.doubt ? "unconfirmed-saved-failure" : "saved-failure";
      const by = judgement.verdict === "wrong-answer" ? own.reference?.name : undefined;
      failures.push({ kind, solution: solution.name, name, by });
      break;
    }
  }
  return failures;
}

/** This machine is not the judge, so a little over a limit is no failure. Nor is it a pass. */
function limitsPassed({ limits }: Jury, solution: Solution): (Warning | false)[] {
  // That warning has said it all.
  if (programOf(solution)?.otherRuntime?.reservation) return [];
  const { usage } = solution;
  const [seconds, megabytes] = [usage.slowestSeconds, usage.peakMegabytes ?? 0];
  return [
    seconds > limits.seconds && { kind: "near-time-limit", seconds, limit: limits.seconds },
    megabytes > limits.megabytes && { kind: "near-memory-limit", megabytes, limit: limits.megabytes },
  ];
}

function sameSource({ reference, checker }: Jury, solution: Solution): Warning | false {
  const [own, other] = [solution, reference?.runner].map((each) => programOf(each)?.program);
  const codeOf = (program?: Program): string | undefined => program?.source?.text.replace(/\s+/g, " ").trim();
  const isCopy = other?.source
    ? own?.usesFlags === other.usesFlags && codeOf(own) === codeOf(other)
    : solution.kind === "module" && solution.id === reference?.runner.id;
  return isCopy && !checker && { kind: "same-source", name: reference?.name ?? "" };
}

export function guessesIn(jury: Jury): Warning | false {
  const guesses = gapsOf(jury).filter(({ kind }) => kind === "guess");
  return guesses.length > 0 && { kind: "guesses", first: guesses[0].text, count: guesses.length };
}
