import { type Estimate, estimateMedian, type Interval, pairedRatio } from "../../foundation/statistics.js";
import { MARKS } from "../../judge/conclusion.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import {
  conclusionOfRow,
  type Entry,
  isTimed,
  medianOf,
  samplesOf,
  type Workload,
  warmTimes,
} from "../runs/run.js";
import { figure, percent, perSecond, span, times } from "./figures.js";
import type { TextRow, TextTable } from "./table.js";

/** How many times faster the first is than the second, if both were timed. */
export function speedUp({ entries }: Workload, name: string, over: string | null): Estimate | undefined {
  const [fast, slow] = [name, over].map((wanted) =>
    entries.find((entry) => entry.name === wanted && isTimed(entry)),
  );
  return fast && slow && pairedRatio(warmTimes(slow), warmTimes(fast));
}

/** Those that were timed, fastest first. */
export function ranked({ entries }: Workload): Entry[] {
  return entries
    .filter((entry) => isTimed(entry) && entry.kind !== "reader")
    .sort((a, b) => medianOf(a, "warmMs") - medianOf(b, "warmMs"));
}

/** The median's interval, or the range of the samples where they are too few for one. */
export function scatterOf(entry: Entry): Interval {
  const samples = warmTimes(entry);
  return estimateMedian(samples).interval ?? { low: Math.min(...samples), high: Math.max(...samples) };
}

export function workloadTable(workload: Workload): TextTable {
  const { problem, shape, description, entries, yardstick, cells, queries } = workload;
  const best = ranked(workload);
  const hasIntervals = best.some((entry) => estimateMedian(warmTimes(entry)).interval);
  const arePrograms = entries.some(({ kind }) => kind === "program");

  const columns: [heading: string, isShown: boolean, show: (entry: Entry) => string][] = [
    ["ms", true, (entry) => figure(medianOf(entry, "warmMs"))],
    [hasIntervals ? "95%" : "range", true, scatterInWords],
    ["cold", !arePrograms, (entry) => figure(medianOf(entry, "coldMs"))],
    ["cells/s", cells > 0, (entry) => perSecond(cells, medianOf(entry, "warmMs"))],
    ["query/s", queries > 1, (entry) => perSecond(queries, medianOf(entry, "warmMs"))],
    ["MB", true, (entry) => wholeMegabytes(medianOf(entry, "peakMegabytes"))],
    [yardstick ? `vs ${yardstick}` : "", true, (entry) => standing(workload, entry)],
  ];
  const shown = columns.filter(([, isShown]) => isShown);

  const row = (entry: Entry): TextRow => {
    const { name, result } = entry;
    const label = `${MARKS[conclusionOfRow(entry)]} ${name}`;
    if ("reason" in result) {
      const remark = `${verdictInWords(result.state)}: ${result.reason}`;
      return { cells: [label], remark, tone: result.state === "failed" ? "bad" : "faint" };
    }
    const tone = result.state === "wrong" ? "bad" : entry === best[0] ? "best" : undefined;
    return { cells: [label, ...shown.map(([, , show]) => show(entry))], tone };
  };
  const unranked = entries.filter((entry) => !best.includes(entry) && entry.kind !== "reader");
  return {
    title: [problem, shape, description].filter(Boolean).join(" · "),
    headings: [arePrograms ? "  program" : "  solver", ...shown.map(([heading]) => heading)],
    wordColumns: 1,
    rows: [...best, ...unranked].map(row),
    caption: captionOf(workload),
  };
}

const scatterInWords = (entry: Entry): string =>
  samplesOf(entry).length < 2 ? "1 sample" : span(scatterOf(entry));

const wholeMegabytes = (value: number): string => (value >= 0 ? value.toFixed(0) : "–");

function standing(workload: Workload, { name, kind, result }: Entry): string {
  if (result.state === "wrong") {
    const wrong = result.share > 0 ? `${percent(result.share)} wrong` : undefined;
    return kind === "faulty" ? `${wrong ?? "wrong"} on purpose` : (wrong ?? "not ranked");
  }
  const ratio = speedUp(workload, name, workload.yardstick);
  return name === workload.yardstick ? "1×" : ratio ? times(ratio) : "";
}

function captionOf(workload: Workload): string {
  const right = ranked(workload).filter((entry) => conclusionOfRow(entry) === "passed").length;
  const reader = workload.entries.find((entry) => entry.kind === "reader" && isTimed(entry));
  const remarks = [
    right > 1 && `The ${right} marked ${MARKS.passed} agree on every answer.`,
    reader &&
      `Parsing: ${figure(medianOf(reader, "warmMs"))} ms, ${figure(medianOf(reader, "coldMs"))} cold.`,
  ];
  return remarks.filter(Boolean).join(" ");
}
