import * as Plot from "@observablehq/plot";
import type { Estimate } from "../../foundation/statistics.js";
import { groupedBy, highestBy } from "../groups.js";
import type { Comparison } from "../runs/baseline.js";
import { type Entry, medianOf, type Run, type Workload } from "../runs/run.js";
import { workloadLabel } from "../tables/changes.js";
import { figure, perSecond } from "../tables/figures.js";
import { mainWorkloads } from "../tables/summary.js";
import { ranked, scatterOf, speedUp } from "../tables/workload-table.js";
import { BLUE, type Chart, chart, colourOf, GREY, logAxis, ORANGE } from "./plot.js";

const ROW_HEIGHT = 16;
const LABEL_WIDTH = 104;

const short = (name: string): string => (name.length > 16 ? `${name.slice(0, 15)}…` : name);

/** What one chart may hold: a problem's shapes at one size, or one of the user's files. */
function panelsOf(run: Run): { id: string; title: string; workloads: Workload[] }[] {
  const drawn = mainWorkloads(run).filter((workload) => ranked(workload).length > 0);
  const idOf = ({ problem, shape, isFile }: Workload): string => (isFile ? `${problem}-${shape}` : problem);
  return groupedBy(drawn, idOf).map(([id, workloads]) => {
    const [{ problem, description, size }] = workloads;
    const asked = size ? `size ${Math.max(size.rows, size.columns)}` : "the largest size";
    const isAlike = workloads.every((other) => other.description === description);
    return { id, title: `${problem}, ${(isAlike && description) || asked}`, workloads };
  });
}

/** A row for each subject, under a heading for each shape. `y` counts rows from the top. No rows, no chart. */
function stacked<Row>(groups: { heading: string; rows: (Row & { name: string })[] }[]) {
  let y = 0;
  const headings: { y: number; text: string }[] = [];
  const rows = groups.flatMap(({ heading, rows: members }) => {
    y += 1.5;
    headings.push({ y, text: heading });
    return members.map((row) => ({ ...row, y: ++y }));
  });
  const labels = [
    Plot.text(headings, { y: "y", text: "text", frameAnchor: "left", dx: -LABEL_WIDTH + 2, fontWeight: 600 }),
    Plot.text(rows, {
      y: "y",
      text: ({ name }) => short(name),
      frameAnchor: "left",
      textAnchor: "end",
      dx: -8,
    }),
  ];
  const draw = (id: string, title: string, x: Plot.ScaleOptions, marks: Plot.Markish[]): Chart[] => {
    const size = { height: ROW_HEIGHT * y + 44, marginLeft: LABEL_WIDTH, marginRight: 50 };
    const axes = { marginTop: 0, marginBottom: 40, x, y: { domain: [y + 0.75, 0.75], axis: null } };
    return rows.length > 0 ? [chart(id, title, { ...size, ...axes, marks: [...marks, ...labels] })] : [];
  };
  return { rows, draw };
}

/** A row's figure, to the right of one of its points. */
function figuresAfter(x: string, rows: { text: string }[], dx: number): Plot.Markish {
  return Plot.text(rows, { y: "y", x, text: "text", textAnchor: "start", dx });
}

/** Without an interval, its whiskers have no length. */
function ratioRow(name: string, ratio?: Estimate, colour = BLUE) {
  if (!ratio) return [];
  const { value, interval = { low: value, high: value } } = ratio;
  return [{ name, value, ...interval, colour, text: `${figure(value)}×` }];
}

const RIVALS = [
  { rival: "c++ queue", id: "versus-textbook", title: "TypeScript's bits, warm, against C++'s textbook BFS" },
  { rival: "c++ bits", id: "versus-port", title: "…and against the same algorithm in C++" },
];

export function versusCharts(run: Run): Chart[] {
  return RIVALS.flatMap(({ rival, id, title }) => {
    const groups = panelsOf(run).map(({ workloads }) => ({
      heading: workloads[0].problem,
      rows: workloads.flatMap((workload) => ratioRow(workload.shape, speedUp(workload, "bits", rival))),
    }));
    const { rows, draw } = stacked(groups);
    return draw(id, title, { label: "times as fast; the dashed line is a tie", grid: true, ticks: 5 }, [
      Plot.ruleY(rows, { y: "y", x1: 0, x2: "value", stroke: BLUE, strokeWidth: 11 }),
      Plot.ruleY(rows, { y: "y", x1: "low", x2: "high" }),
      Plot.ruleX([1], { stroke: ORANGE, strokeWidth: 2, strokeDasharray: "4 2" }),
      figuresAfter("high", rows, 5),
    ]);
  });
}

function throughputOf(entry: Entry, cells: number) {
  const rate = (ms: number): number => (1000 * (cells || 1)) / ms;
  const [ms, { low, high }] = [medianOf(entry, "warmMs"), scatterOf(entry)];
  const text = cells > 1 ? perSecond(cells, ms) : figure(rate(ms));
  const colour = colourOf(entry.kind);
  return { name: entry.name, colour, value: rate(ms), low: rate(high), high: rate(low), text };
}

export function throughputCharts(run: Run): Chart[] {
  return panelsOf(run).flatMap(({ id, title, workloads }) => {
    const { rows, draw } = stacked(
      workloads.map((workload) => ({
        heading: workload.shape,
        rows: ranked(workload).map((entry) => throughputOf(entry, workload.cells)),
      })),
    );
    const rates = rows.flatMap(({ low, high }) => [low, high]);
    const x = logAxis(rates, `${workloads[0].cells > 0 ? "cells" : "calls"} a second`);
    return draw(`throughput-${id}`, title, x, [
      Plot.dot(rows, { y: "y", x: "value", fill: "colour", r: 4 }),
      Plot.ruleY(rows, { y: "y", x1: "low", x2: "high", marker: "tick" }),
      figuresAfter("high", rows, 8),
    ]);
  });
}

export function memoryCharts(run: Run): Chart[] {
  const peakOf = (entry: Entry): number => medianOf(entry, "peakMegabytes");
  return panelsOf(run).flatMap(({ id, title, workloads }) => {
    const entries = workloads.flatMap(ranked).filter((entry) => peakOf(entry) >= 0);
    const worst = groupedBy(entries, ({ name }) => name).map(([name, own]) => {
      const most = highestBy(own, peakOf);
      const peak = peakOf(most);
      const before = peak - (medianOf(most, "addedMegabytes") || (most.kind === "program" ? peak : 0));
      return { name, peak, before, colour: colourOf(most.kind), text: figure(peak) };
    });
    worst.sort((a, b) => a.peak - b.peak);
    const { rows, draw } = stacked([{ heading: "on its worst shape", rows: worst }]);
    const x = { label: "peak memory, MB", grid: true, ticks: 5 };
    return draw(`memory-${id}`, title, x, [
      Plot.ruleY(rows, { y: "y", x1: 0, x2: "before", stroke: GREY, strokeWidth: 3 }),
      Plot.ruleY(rows, { y: "y", x1: "before", x2: "peak", stroke: "colour", strokeWidth: 11 }),
      figuresAfter("peak", rows, 5),
    ]);
  });
}

const COLOURS: Record<string, string | undefined> = { slower: ORANGE, faster: BLUE };

export function changeCharts(comparison: Comparison): Chart[] {
  const groups = groupedBy(comparison.changes, ({ workload }) => workloadLabel(workload, comparison));
  const { rows, draw } = stacked(
    groups.map(([heading, changes]) => ({
      heading,
      rows: changes.flatMap(({ name, ratio, verdict }) => ratioRow(name, ratio, COLOURS[verdict] ?? GREY)),
    })),
  );
  return draw("changes", "Time, as a multiple of the baseline's", { label: "times as long", ticks: 5 }, [
    Plot.ruleX([1]),
    Plot.ruleX([1 + comparison.threshold], { stroke: ORANGE, strokeWidth: 2, strokeDasharray: "4 2" }),
    Plot.ruleY(rows, { y: "y", x1: 1, x2: "value", stroke: "colour", strokeWidth: 11 }),
    Plot.ruleY(rows, { y: "y", x1: "low", x2: "high", marker: "tick" }),
    figuresAfter("high", rows, 8),
  ]);
}
