/** A row for each submission, with a mark for each test or each run of tests, and then what is amiss. */

import stringWidth from "string-width";
import { someOf } from "../../../foundation/text.js";
import { Scorecard } from "../../../judge/conclusion.js";
import { verdictInWords } from "../../../judge/findings/verdicts.js";
import { FORMAT_FILE } from "../../../judge/folder/problem-folder.js";
import { rulingOf, type SubmissionResult, type TestVerdict } from "../../../setters/submission-results.js";
import type { SlowestRun } from "../../../setters/time-limit.js";
import type { Verification } from "../../../setters/verify.js";
import { paint } from "../colours.js";
import { drawWarnings, headline, mark } from "../conclusion.js";
import { harmless } from "../harmless.js";
import { mention } from "../replay.js";
import { block, counted, cut, fact, padEnd, WIDTH, wrap } from "../text.js";

const MARKS: Record<TestVerdict["verdict"], string> = {
  "judge-error": "J",
  "wrong-answer": "W",
  "runtime-error": "R",
  "memory-limit": "M",
  "output-limit": "O",
  "time-limit": "T",
  skipped: "-",
  "not-run": "_",
  pass: "·",
};
const ABBREVIATIONS: typeof MARKS = {
  "judge-error": "JE",
  "wrong-answer": "WA",
  "runtime-error": "RE",
  "memory-limit": "MLE",
  "output-limit": "OLE",
  "time-limit": "TLE",
  skipped: "-",
  "not-run": "-",
  pass: "AC",
};
const MAX_NAME = 34;
const MAX_LISTED = 5;
/** Below this, a run may be all start-up, and says nothing of a limit. */
const MEASURABLE_SECONDS = 0.15;

/** What follows the rows. */
export function drawVerdict(result: Verification): string[] {
  const { conclusion, submissions, invalid, notRefused, tests, notRun } = result;
  const unbuilt = notRun.filter(({ isCompileError }) => isCompileError).length;
  const surprises = submissions.filter(({ isAsExpected }) => !isAsExpected).length;
  const amiss = [
    unbuilt > 0 && `${counted(unbuilt, "submission")} did not compile`,
    surprises > 0 &&
      `${surprises} of ${counted(submissions.length, "submission")} did not get the expected verdict`,
    invalid.length > 0 &&
      `${invalid.length} of ${counted(tests, "test")} ${invalid.length > 1 ? "are" : "is"} not valid`,
    notRefused.length > 0 && `the validators accept ${counted(notRefused.length, "invalid input")}`,
  ];
  const all = `${counted(submissions.length, "submission")} got the expected verdict on ${counted(tests, "test")}`;
  const doubted = conclusion === "unconfirmed" && "some answers differ from the jury's, and may be right too";
  const summary = doubted || amiss.filter(Boolean).join(", and ") || all;
  const hasSurvivor = submissions.some(({ isAsExpected, surprise }) => !isAsExpected && !surprise);
  const commands = `${result.unreached ? "" : `${mention("init")} and then `}${mention("strengthen")}`;
  const next =
    hasSurvivor && invalid.length === 0 && fact("next", `run ${commands} in the package, to add tests`);
  return [drawKey(submissions), block([headline(conclusion, summary), ...drawFindings(result), next])];
}

export function drawInterrupted(known: SubmissionResult[], all: number): string[] {
  const surprises = known.filter(({ isAsExpected }) => !isAsExpected);
  const facts = surprises.map((submission) => fact("surprise", describeSurprise(submission)));
  const summary = `interrupted, with ${known.length} of ${counted(all, "submission")} judged. The next run goes on from there`;
  return [known.length > 0 ? drawKey(known) : "", block([headline("interrupted", summary), ...facts])];
}

const ORDER = Object.keys(MARKS) as TestVerdict["verdict"][];
const testsPerMark = (tests: number): number =>
  Math.ceil(tests / (WIDTH - MAX_NAME - "x  TLE  00.00 s  ".length));

/** Names mostly differ at their ends, so a long one loses its middle. One that could then be taken for another stays whole. */
function shortNames(all: readonly { name: string }[]): Map<string, string> {
  const whole = all.map(({ name }) => harmless(name).replace(/\s/g, " "));
  const short = whole.map((name) => {
    const end = [...name].slice(-MAX_NAME / 2).join("");
    return stringWidth(name) > MAX_NAME ? cut(name, Math.max(1, MAX_NAME - stringWidth(end))) + end : name;
  });
  const isUnique = (name: string): boolean => short.indexOf(name) === short.lastIndexOf(name);
  return new Map(all.map(({ name }, at) => [name, isUnique(short[at]) ? short[at] : whole[at]]));
}

/** Rows that are drawn one at a time line up with each other. */
export function rowDrawer(all: readonly { name: string }[]): (submission: SubmissionResult) => string {
  const names = shortNames(all);
  const width = Math.min(MAX_NAME, Math.max(...[...names.values()].map((name) => stringWidth(name))));
  return (submission) => {
    const { name, verdict, slowest, tests } = submission;
    const perMark = testsPerMark(tests.length);
    const marks = Array.from({ length: Math.ceil(tests.length / perMark) }, (_, at) => {
      const verdicts = tests.slice(at * perMark, (at + 1) * perMark).map((test) => test.verdict);
      return MARKS[ORDER.find((worst) => verdicts.includes(worst)) ?? "pass"];
    });
    const time = `${slowest?.isStopped ? ">" : ""}${slowest?.seconds.toFixed(2)} s`;
    const shown = padEnd(names.get(name) ?? "", width);
    return `${mark(new Scorecard().add(rulingOf(submission)).conclusion)} ${shown} ${ABBREVIATIONS[verdict].padEnd(3)} ${time.padStart(8)}  ${marks.join("")}`;
  };
}

function drawKey(submissions: SubmissionResult[]): string {
  const perMark = testsPerMark(submissions[0].tests.length);
  const meanings: Partial<typeof MARKS> = {
    skipped: "not run, after 3 TLEs on smaller tests (see --all)",
    "not-run": "not run, after a failure",
  };
  const key = ORDER.filter((verdict) =>
    submissions.some(({ tests }) => tests.some((test) => test.verdict === verdict)),
  )
    .reverse()
    .map((verdict) => `${MARKS[verdict]} ${meanings[verdict] ?? verdictInWords(verdict)}`);
  return paint.dim(
    wrap(
      `A mark is ${perMark > 1 ? `the worst of ${perMark} tests` : "one test"}, in the files' order: ${key.join(", ")}`,
      "  ",
    ),
  );
}

export function drawFindings(result: Verification): string[] {
  const { submissions, invalid, unreached, notRun, unanswered, unclean, unsupported, areTestsChecked } =
    result;
  const surprises = submissions.filter(({ isAsExpected }) => !isAsExpected);
  const excused = surprises.filter(({ surprise }) => invalid.some(({ test }) => test === surprise?.test));
  return [
    ...surprises
      .filter((submission) => !excused.includes(submission))
      .map((submission) => fact("surprise", describeSurprise(submission, result))),
    ...[...new Set(invalid.map(({ reason }) => reason))].map((reason) =>
      fact(
        "invalid",
        `${invalid.flatMap((other) => (other.reason === reason ? other.test : [])).join(", ")}: ${reason}`,
      ),
    ),
    excused.length > 0
      ? fact(
          "",
          `That may be why the verdict is not the expected one for ${someOf(excused.map(({ name }) => name))}`,
        )
      : "",
    result.notRefused.length > 0
      ? fact("validator", `none refuses ${someOf(result.notRefused, MAX_LISTED)}`)
      : "",
    unreached?.length ? fact("limits", `no test has ${unreached.join(", or ")}`) : "",
    unreached
      ? ""
      : fact(
          "limits",
          `there is no ${FORMAT_FILE}, so ${areTestsChecked ? "" : "no test was checked, and "}the limits that the tests reach are not known. ${mention("init")} drafts one`,
        ),
    ...drawTime(result),
    unclean.length > 0
      ? fact(
          "warning",
          `${someOf(unclean, MAX_LISTED)}: not UTF-8 with plain line ends, which a judge's validator may refuse. ${mention("pack")} writes clean copies`,
        )
      : "",
    unanswered.length > 0
      ? fact(
          "answers",
          `there is no .ans for ${someOf(unanswered, MAX_LISTED)}, so the output of ${result.answeredBy} counts`,
        )
      : "",
    ...notRun.map(({ name, reason }) =>
      fact("not run", `${name}: ${reason.split("\n").slice(0, 3).join("\n")}`),
    ),
    ...unsupported.flatMap((part) => (result.warnings.includes(part) ? [] : fact("left out", part))),
    ...drawWarnings(result.warnings),
  ].filter(Boolean);
}

function describeSurprise(
  { name, expected, surprise }: SubmissionResult,
  { timeLimit: limit, unanswered = [], answeredBy }: Partial<Verification> = {},
): string {
  if (!surprise)
    return `${name} passes every test, though it is meant to get ${expected.replace(/[-_]/g, " ")}`;
  const { test, verdict, detail, seconds } = surprise;
  const why =
    verdict === "time-limit"
      ? `${seconds.toFixed(2)} s or more${limit ? `, where the limit is ${limit} s` : ""}`
      : detail;
  const isByPeer = verdict === "wrong-answer" && unanswered.includes(test);
  const what = isByPeer ? `and ${answeredBy} disagree` : `gets ${verdictInWords(verdict)}`;
  return `${name} ${what} on ${test}${why ? `: ${why}` : ""}`;
}

function drawTime({ proposal, timeLimit, isTimeLimitStated }: Verification): string[] {
  if (!proposal) return [];
  const { seconds, slowestAccepted, fastestSlow, isTooClose, margins } = proposal;
  const took = (run: SlowestRun): string =>
    `${run.submission} takes ${run.isStopped ? "over " : ""}${run.seconds.toFixed(2)} s`;
  const stated = isTimeLimitStated && seconds !== timeLimit ? `, where the limit is ${timeLimit} s` : "";
  const runs = [slowestAccepted, fastestSlow].flatMap((run) => (run ? took(run) : []));
  return [
    fact("time", `${seconds} s is proposed${stated}. On this machine, ${runs.join(", and ")}`),
    isTooClose && (fastestSlow?.seconds ?? 0) >= MEASURABLE_SECONDS
      ? fact(
          "warning",
          `those two are too close. The limit should be ${margins.accepted} times the first, and the second ${margins.slow} times the limit`,
        )
      : "",
  ];
}
