import * as Plot from "@observablehq/plot";
import { figure, perSecond } from "../figures.js";
import { type Overflow, type Run, type Workload, warmTimes } from "../run.js";
import { type Series, timeExponent } from "../scaling.js";
import { estimateMedian } from "../statistics.js";
import { mainWorkloads } from "../summary.js";
import { medianOf, ranked, speedUp } from "../workload-table.js";
import { BLUE, type Chart, chart, colourOf, GREY, logAxis, ORANGE } from "./plot.js";

const ROW_HEIGHT = 16;
const LABEL_WIDTH = 104;

const short = (name: string): string => (name.length > 16 ? `${name.slice(0, 15)}…` : name);

function byProblem(run: Run): [string, Workload[]][] {
  const workloads = mainWorkloads(run).filter((workload) => ranked(workload).length > 0);
  const problems = [...new Set(workloads.map(({ problem }) => problem))];
  return problems.map((name) => [name, workloads.filter(({ problem }) => problem === name)]);
}

/** A row for each entrant, under a heading for each shape. `y` counts rows from the top. */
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

export function versusChart(run: Run): Chart[] {
  const groups = byProblem(run).map(([heading, workloads]) => ({
    heading,
    rows: workloads.flatMap((workload) => {
      const ratio = speedUp(workload, "bits", "c++ queue");
      return ratio
        ? {
            name: workload.shape,
            value: ratio.value,
            ...(ratio.interval ?? { low: ratio.value, high: ratio.value }),
          }
        : [];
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
  return [
    chart("versus-cpp", "TypeScript's bits against textbook BFS in C++", {
      ...layout,
      x,
      marks: [...marks, ...labels],
    }),
  ];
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

export function scalingChart({ title, solvers }: Series): Chart {
  const points = solvers.flatMap(({ name, points: own }) =>
    own.map(({ cells, entry }) => ({
      name,
      cells,
      ms: medianOf(entry, "warmMs"),
      colour: colourOf(entry.kind),
    })),
  );
  const right = Math.max(...points.map(({ cells }) => cells));
  const ends = solvers
    .map((solver) => {
      const last = points
        .filter(({ name }) => name === solver.name)
        .reduce((a, b) => (b.cells > a.cells ? b : a));
      return { ...last, text: `${short(solver.name)} ${timeExponent(solver)?.toFixed(2) ?? ""}` };
    })
    .sort((a, b) => a.ms - b.ms);
  // Lines that end close together would have their labels on top of each other.
  const atRight = ends.filter(({ cells }) => cells === right);
  for (const [index, end] of atRight.entries())
    end.ms = Math.max(end.ms, 1.75 * (atRight[index - 1]?.ms ?? 0));
  const endedEarly = ends.filter(({ cells }) => cells < right);
  return chart(`scaling-${title}`, title, {
    height: 340,
    marginRight: 104,
    marginLeft: 44,
    marginTop: 28,
    marginBottom: 40,
    x: { ...logAxis([1e4, 1e7], "cells"), domain: [Math.min(...points.map(({ cells }) => cells)), right] },
    y: logAxis(
      [...points, ...ends].map(({ ms }) => ms),
      "ms",
    ),
    marks: [
      Plot.line(points, { x: "cells", y: "ms", z: "name", stroke: "colour", marker: "dot" }),
      Plot.text(atRight, { x: "cells", y: "ms", text: "text", textAnchor: "start", dx: 7 }),
      Plot.text(endedEarly, { x: "cells", y: "ms", text: "text", textAnchor: "end", dx: -6, dy: -8 }),
    ],
  });
}

export function overflowCharts({ solvers }: Overflow): Chart[] {
  return (["uniform", "boundary"] as const).map((kind) => {
    const bars = solvers.flatMap((solver) =>
      solver[kind].map((share, index) => ({ name: solver.name, bits: index + 1, share })),
    );
    const top = Math.max(0.5, ...solvers.flatMap(({ uniform, boundary }) => [...uniform, ...boundary]));
    return chart(`overflow-${kind}`, `Wrong answers for ${kind} p`, {
      height: 300,
      marginLeft: 44,
      marginBottom: 40,
      x: { label: "bit length of p", ticks: [1, 16, 32, 54, 60], domain: [0, 61] },
      y: { label: null, domain: [0, top], ticks: [0, 0.25, 0.5], tickFormat: "%", grid: true },
      fy: { axis: null, domain: solvers.map(({ name }) => name), padding: 0.2 },
      marks: [
        Plot.ruleX(bars, { fy: "name", x: "bits", y: "share", stroke: ORANGE, strokeWidth: 4.5 }),
        Plot.ruleY([0]),
        Plot.text(solvers, {
          fy: "name",
          text: "name",
          frameAnchor: "top-left",
          dx: 6,
          dy: 8,
          fontWeight: 600,
        }),
      ],
    });
  });
}
