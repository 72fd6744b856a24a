import * as Plot from "@observablehq/plot";
import { type Run, type Workload, warmTimes } from "../runs/run.js";
import { estimateMedian } from "../statistics.js";
import { figure, perSecond } from "../tables/figures.js";
import { mainWorkloads } from "../tables/summary.js";
import { medianOf, ranked, speedUp } from "../tables/workload-table.js";
import { BLUE, type Chart, chart, colourOf, GREY, logAxis, ORANGE } from "./plot.js";

const ROW_HEIGHT = 16;
const LABEL_WIDTH = 104;

const short = (name: string): string => (name.length > 16 ? `${name.slice(0, 15)}…` : name);

function byProblem(run: Run): [string, Workload[]][] {
  const workloads = mainWorkloads(run).filter((workload) => ranked(workload).length > 0);
  const problems = [...new Set(workloads.map(({ problem }) => problem))];
  return problems.map((name) => [name, workloads.filter(({ problem }) => problem === name)]);
}

/** A row for each subject, under a heading for each shape. `y` counts rows from the top. */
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
  const frame = {
    height: ROW_HEIGHT * y + 44,
    marginLeft: LABEL_WIDTH,
    marginRight: 50,
    marginTop: 0,
    marginBottom: 40,
  };
  return { rows, labels, layout: { ...frame, y: { domain: [y + 0.75, 0.75], axis: null } } };
}

export function versusCharts(run: Run): Chart[] {
  return [
    ...versusChart(
      run,
      "c++ queue",
      "versus-textbook",
      "TypeScript's bits, warm, against C++'s textbook BFS",
    ),
    ...versusChart(run, "c++ bits", "versus-port", "…and against the same algorithm in C++"),
  ];
}

function versusChart(run: Run, rival: string, id: string, title: string): Chart[] {
  const groups = byProblem(run).map(([heading, workloads]) => ({
    heading,
    rows: workloads.flatMap((workload) => {
      const ratio = speedUp(workload, "bits", rival);
      if (!ratio) return [];
      const { value, interval = { low: value, high: value } } = ratio;
      return { name: workload.shape, value, ...interval };
    }),
  }));
  const { rows, labels, layout } = stacked(groups);
  if (rows.length === 0) return [];
  const marks = [
    Plot.ruleY(rows, { y: "y", x1: 0, x2: "value", stroke: BLUE, strokeWidth: 11 }),
    Plot.ruleY(rows, { y: "y", x1: "low", x2: "high" }),
    Plot.ruleX([1], { stroke: ORANGE, strokeWidth: 2, strokeDasharray: "4 2" }),
    Plot.text(rows, {
      y: "y",
      x: "high",
      text: ({ value }) => `${figure(value)}×`,
      textAnchor: "start",
      dx: 5,
    }),
  ];
  const x = { label: "times as fast; the dashed line is a tie", grid: true, ticks: 5 };
  return [chart(id, title, { ...layout, x, marks: [...marks, ...labels] })];
}

export function throughputCharts(run: Run): Chart[] {
  return byProblem(run).map(([problem, workloads]) => {
    const unit = workloads[0].cells > 0 ? "cells" : "calls";
    const { rows, labels, layout } = stacked(
      workloads.map((workload) => ({
        heading: workload.shape,
        rows: ranked(workload).map((entry) => {
          const samples = warmTimes(entry);
          const { value, interval = { low: Math.min(...samples), high: Math.max(...samples) } } =
            estimateMedian(samples);
          const rate = (ms: number): number => (1000 * (workload.cells || 1)) / ms;
          const text = workload.cells > 1 ? perSecond(workload.cells, value) : figure(rate(value));
          return {
            name: entry.name,
            colour: colourOf(entry.kind),
            value: rate(value),
            low: rate(interval.high),
            high: rate(interval.low),
            text,
          };
        }),
      })),
    );
    const marks = [
      Plot.dot(rows, { y: "y", x: "value", fill: "colour", r: 4 }),
      Plot.ruleY(rows, { y: "y", x1: "low", x2: "high", marker: "tick" }),
      Plot.text(rows, { y: "y", x: "high", text: "text", textAnchor: "start", dx: 8 }),
    ];
    const x = logAxis(
      rows.flatMap(({ low, high }) => [low, high]),
      `${unit} a second`,
    );
    return chart(`throughput-${problem}`, `${problem}, ${workloads[0].description}`, {
      ...layout,
      x,
      marks: [...marks, ...labels],
    });
  });
}

export function memoryCharts(run: Run): Chart[] {
  return byProblem(run).flatMap(([problem, workloads]) => {
    const entries = workloads.flatMap(ranked).filter((entry) => medianOf(entry, "peakMegabytes") >= 0);
    const worst = [...new Set(entries.map(({ name }) => name))].map((name) => {
      const own = entries.filter((entry) => entry.name === name);
      const most = own.reduce((a, b) =>
        medianOf(b, "peakMegabytes") > medianOf(a, "peakMegabytes") ? b : a,
      );
      const peak = medianOf(most, "peakMegabytes");
      return {
        name,
        peak,
        before: peak - (medianOf(most, "addedMegabytes") || (most.kind === "program" ? peak : 0)),
        colour: colourOf(most.kind),
      };
    });
    const { rows, labels, layout } = stacked([
      { heading: "on its worst shape", rows: worst.sort((a, b) => a.peak - b.peak) },
    ]);
    const marks = [
      Plot.ruleY(rows, { y: "y", x1: 0, x2: "before", stroke: GREY, strokeWidth: 3 }),
      Plot.ruleY(rows, { y: "y", x1: "before", x2: "peak", stroke: "colour", strokeWidth: 11 }),
      Plot.text(rows, { y: "y", x: "peak", text: ({ peak }) => figure(peak), textAnchor: "start", dx: 5 }),
    ];
    const options = {
      ...layout,
      x: { label: "peak memory, MB", grid: true, ticks: 5 },
      marks: [...marks, ...labels],
    };
    return rows.length > 0
      ? chart(`memory-${problem}`, `${problem}, ${workloads[0].description}`, options)
      : [];
  });
}
