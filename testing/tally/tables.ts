/** The totals of one tally, or of two side by side with the problems on which they differ. */

import type { TextTable } from "../../bench/tables/table.js";
import { UserError } from "../../foundation/errors.js";
import { median } from "../../foundation/statistics.js";
import type { TalliedHunt, TalliedProblem, Tally } from "./tally.js";

const NO_FAILURE = ["pass", "unconfirmed", "refused", "stopped"];

const hasFailed = (hunt: TalliedHunt | null): hunt is TalliedHunt =>
  hunt !== null && !NO_FAILURE.includes(hunt.verdict);
const endedAs = (hunt: TalliedHunt | null, ...verdicts: string[]): boolean =>
  hunt !== null && verdicts.includes(hunt.verdict);

const COUNTS: Record<string, (problem: TalliedProblem) => boolean> = {
  drafted: ({ draft }) => draft !== "none",
  "drafted with nothing left unstated": ({ draft }) => draft === "complete",
  caught: ({ wrong }) => hasFailed(wrong),
  "caught on a sample": ({ wrong }) => hasFailed(wrong) && wrong.source === "sample",
  "caught elsewhere, with a complete draft": ({ wrong, draft }) =>
    hasFailed(wrong) && wrong.source !== "sample" && draft === "complete",
  "caught elsewhere, perhaps on an invalid input": ({ wrong, draft }) =>
    hasFailed(wrong) && wrong.source !== "sample" && draft === "partial",
  unconfirmed: ({ wrong }) => endedAs(wrong, "unconfirmed"),
  "explained by a cause, a rule or a line": ({ wrong }) =>
    hasFailed(wrong) && Boolean(wrong.cause ?? wrong.rule ?? wrong.lines[0]),
  "the buggy line shown": ({ wrong, faultyLines }) =>
    hasFailed(wrong) && wrong.lines.some((line) => faultyLines.includes(line)),
  "only other lines shown": ({ wrong, faultyLines }) =>
    hasFailed(wrong) &&
    Math.min(wrong.lines.length, faultyLines.length) > 0 &&
    !wrong.lines.some((line) => faultyLines.includes(line)),
  "a fix shown": ({ wrong }) => hasFailed(wrong) && wrong.editedLines.length > 0,
  "the first fix on a buggy line": ({ wrong, faultyLines }) =>
    hasFailed(wrong) && wrong.editedLines.some((line) => faultyLines.includes(line)),
  "right program hunted": ({ right }) => right !== null,
  "right program failed": ({ right }) => hasFailed(right),
  "a hunt refused or stopped": ({ wrong, right }) =>
    [wrong, right].some((hunt) => endedAs(hunt, "refused", "stopped")),
};

const TIMES: Record<string, (problem: TalliedProblem) => number | []> = {
  "median seconds to a catch": ({ wrong }) => (hasFailed(wrong) ? wrong.seconds : []),
  "median seconds to a pass": ({ right }) => (right?.verdict === "pass" ? right.seconds : []),
};

export function totalsTable(tallies: Record<string, Tally>): TextTable {
  const all = Object.values(tallies).map(({ problems }) => problems);
  const counts = Object.entries(COUNTS).map(([label, holds]) => [
    label,
    ...all.map((problems) => String(problems.filter(holds).length)),
  ]);
  const times = Object.entries(TIMES).map(([label, secondsOf]) => [
    label,
    ...all
      .map((problems) => problems.flatMap(secondsOf))
      .map((each) => (each.length ? median(each).toFixed(1) : "–")),
  ]);
  return {
    title: `${all[0].length} problems`,
    headings: ["", ...Object.keys(tallies)],
    wordColumns: 1,
    rows: [...counts, ...times].map((cells) => ({ cells })),
  };
}

export function changesTable(before: Tally, after: Tally): TextTable {
  const namesIn = ({ problems }: Tally): string => problems.map(({ name }) => name).join();
  if (namesIn(before) !== namesIn(after)) throw new UserError("these tallies are of different problems");
  const rows = before.problems.flatMap((old, at) =>
    Object.entries(COUNTS)
      .filter(([, holds]) => holds(old) !== holds(after.problems[at]))
      .map(([label, holds]) => ({ cells: [old.name, holds(old) ? "before" : "after", label] })),
  );
  return { title: "Differences", headings: ["problem", "only", ""], wordColumns: 3, rows };
}
