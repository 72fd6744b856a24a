/** All that is said about a run, as tables and sentences. */

import { median, spread } from "../../foundation/statistics.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import { groupedBy, highestBy } from "../groups.js";
import { MAX_ROUNDS } from "../runs/rounds.js";
import {
  type Entry,
  isTimed,
  medianOf,
  type Overflow,
  type Run,
  type Workload,
  warmTimes,
} from "../runs/run.js";
import { figure, percent, times } from "./figures.js";
import { scalingTable, seriesOf } from "./scaling.js";
import type { TextRow, TextTable } from "./table.js";
import { ranked, speedUp, workloadTable } from "./workload-table.js";

const NOISY_SPREAD = 0.15;

/** It has failed on this very workload, and is not meant to. */
const fails = ({ result, kind }: Entry): boolean =>
  kind !== "faulty" && (result.state === "failed" || (result.state === "wrong" && result.share > 0));

/** The workloads at the size that the run has most of, and the user's files. The others are there for the growth figures. */
export function mainWorkloads({ workloads }: Run): Workload[] {
  const drawn = workloads.filter(({ isFile }) => !isFile);
  const bySize = groupedBy(drawn, ({ size }) => `${size?.rows}×${size?.columns}`).map(([, alike]) => alike);
  const [main = []] = bySize.sort((a, b) => b.length - a.length || b[0].scale.value - a[0].scale.value);
  return workloads.filter((workload) => workload.isFile || main.includes(workload));
}

export function runTables(run: Run): TextTable[] {
  const main = mainWorkloads(run);
  const tables = [
    // A failure at any size has its table.
    ...run.workloads.filter((one) => main.includes(one) || one.entries.some(fails)).map(workloadTable),
    ...seriesOf(run).map(scalingTable),
    versusTable(main),
    programTable(run),
    ...(run.overflow ? overflowTables(run.overflow) : []),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function versusTable(workloads: Workload[]): TextTable {
  const rows = workloads.flatMap((workload) => {
    const ratios = ["c++ queue", "c++ bits"].map((other) => speedUp(workload, "bits", other));
    const cells = ratios.map((ratio) => (ratio ? times(ratio) : "–"));
    return ratios.some(Boolean) ? { cells: [`${workload.problem} ${workload.shape}`, ...cells] } : [];
  });
  return {
    title: "The speed of TypeScript's bits, as a multiple of C++'s",
    headings: ["workload", "textbook BFS", "the same algorithm"],
    wordColumns: 1,
    rows,
    caption:
      "A lead over the textbook BFS comes from the algorithm. Against the same algorithm, below 1× means that C++ wins on equal terms.",
  };
}

function programTable({ workloads, limits }: Run): TextTable {
  const results = workloads.flatMap(({ shape, entries }) =>
    entries.filter(({ kind }) => kind === "program").map((entry) => ({ ...entry, shape })),
  );
  const cost = (entry: Entry): number => (isTimed(entry) ? medianOf(entry, "warmMs") : Number.MAX_VALUE);
  const worst = groupedBy(results, ({ name }) => name).map(([, own]) => ({
    ...(own.find(fails) ?? highestBy(own, cost)),
    megabytes: Math.max(...own.map((entry) => medianOf(entry, "peakMegabytes"))),
  }));

  const row = (entry: (typeof worst)[0]): TextRow => {
    const { name, shape, result, megabytes } = entry;
    if (!limits || result.state !== "timed")
      return { cells: [name, shape], remark: verdictInWords(result.state), tone: "bad" };
    const shares = [medianOf(entry, "warmMs") / (1000 * limits.seconds), megabytes / limits.megabytes];
    const memory = megabytes >= 0 ? [megabytes.toFixed(0), percent(shares[1])] : ["not checked", ""];
    const cells = [name, shape, figure(medianOf(entry, "warmMs")), percent(shares[0]), ...memory];
    return { cells, tone: shares.some((share) => share > 1) ? "bad" : undefined };
  };
  return {
    title: "Each program at its worst, fastest first",
    headings: ["program", "worst shape", "ms", `of ${limits?.seconds} s`, "MB", `of ${limits?.megabytes} MB`],
    wordColumns: 2,
    rows: worst.sort((a, b) => cost(a) - cost(b)).map(row),
    caption: "Whole processes, start-up included. Memory is the most on any shape, above the runtime's own.",
  };
}

export function methodOf({ machine, rounds, seed, date }: Run): string {
  const { cpu, cores, system, runtime, compiler } = machine;
  const setting = [`${cpu}, ${cores} cores, ${system}`, runtime, compiler].filter(Boolean).join("; ");
  const scatter = rounds < 6 ? "too few for an interval" : "with a 95% interval";
  return `${setting}. Seed ${seed}, ${date.slice(0, 10)}. Medians of ${rounds} sample${rounds > 1 ? "s" : ""} a row, ${scatter}.`;
}

export function notesOf(run: Run): string[] {
  const spreads = run.workloads.flatMap(ranked).map((entry) => spread(warmTimes(entry)));
  const noisy = spreads.filter((value) => value > NOISY_SPREAD).length;
  if (noisy <= spreads.length / 4) return run.notes;
  const advice = `Close other programs, or take more samples with --rounds ${Math.min(MAX_ROUNDS, 3 * run.rounds)}.`;
  return [
    ...run.notes,
    `This run was noisy: ${noisy} of ${spreads.length} rows vary by over ${percent(NOISY_SPREAD)}. ${advice}`,
  ];
}

export function overflowTables({ solvers, costs }: Overflow): TextTable[] {
  const smallest = solvers.map(({ name, overall, smallest: found }) => ({
    cells: [
      name,
      found?.input.trim().replaceAll("\n", " / ") ?? "",
      found?.p ?? "none found",
      // The study's sample may have missed what a search has found.
      overall === 0 && found ? "<0.01%" : percent(overall),
    ],
  }));
  const times = costs.map(({ arithmetic, isExact, nanoseconds }) => ({
    cells: [arithmetic, isExact ? "exact" : "inexact", figure(median(nanoseconds))],
  }));
  return [
    {
      title: "The smallest p that goes wrong",
      headings: ["solver", "input", "p", "wrong"],
      wordColumns: 2,
      rows: smallest,
      caption: "Found by search. A slash is a line end. The last column is for p uniform in 1..1e18.",
    },
    {
      title: "What exactness costs",
      headings: ["arithmetic", "answers", "ns a query"],
      wordColumns: 2,
      rows: times,
      caption: "The arithmetic alone, once the distance is known.",
    },
  ].filter(({ rows }) => rows.length > 0);
}
