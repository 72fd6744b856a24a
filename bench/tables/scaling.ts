import { growthExponent } from "../../foundation/statistics.js";
import { groupedBy } from "../groups.js";
import { type Entry, medianOf, type Run, type Workload } from "../runs/run.js";
import { compact, figure } from "./figures.js";
import type { TextTable } from "./table.js";
import { ranked } from "./workload-table.js";

/** Below this, what a call adds is the JIT's own memory rather than the solver's. */
const LEAST_CELLS_FOR_MEMORY = 1e6;

/** One shape of one problem, at several sizes, smallest first. */
export interface Series {
  readonly title: string;
  /** What the sizes count. */
  readonly unit: string;
  readonly sizes: number[];
  readonly solvers: { name: string; points: { size: number; ms: number; entry: Entry }[] }[];
}

export function seriesOf({ workloads }: Run): Series[] {
  const titleOf = ({ problem, shape }: Workload): string => `${problem} · ${shape}`;
  const sized = workloads.filter(({ isFile, scale }) => !isFile && scale.value > 0);
  return groupedBy(sized, titleOf).flatMap(([title, alike]) => {
    alike.sort((a, b) => a.scale.value - b.scale.value);
    const points = alike.flatMap((workload) =>
      ranked(workload).map((entry) => ({ size: workload.scale.value, ms: medianOf(entry, "warmMs"), entry })),
    );
    const byName = groupedBy(points, ({ entry }) => entry.name);
    const solvers = byName.map(([name, own]) => ({ name, points: own }));
    const sizes = [...new Set(points.map(({ size }) => size))];
    return sizes.length > 1 ? { title, unit: alike[0].scale.name, sizes, solvers } : [];
  });
}

export function timeExponent({ points }: Series["solvers"][0]): number | undefined {
  return growthExponent(points.map(({ size, ms }) => [size, ms]));
}

function memoryFigures({ points }: Series["solvers"][0]): (string | undefined)[] {
  const large = points.filter(({ size }) => size >= LEAST_CELLS_FOR_MEMORY);
  const exponent = growthExponent(large.map(({ size, entry }) => [size, medianOf(entry, "addedMegabytes")]));
  const last = large.at(-1);
  const bytes = last ? (medianOf(last.entry, "addedMegabytes") * 2 ** 20) / last.size : Number.NaN;
  return [exponent?.toFixed(2), bytes >= 0 ? bytes.toFixed(1) : undefined];
}

export function scalingTable({ title, unit, sizes, solvers }: Series): TextTable {
  const hasMemory = unit === "cells" && sizes[sizes.length - 1] >= LEAST_CELLS_FOR_MEMORY;
  const ends = [sizes[0], sizes[sizes.length - 1]];
  const rows = solvers.map((solver) => {
    const times = ends.map((end) => figure(solver.points.find(({ size }) => size === end)?.ms ?? Number.NaN));
    const fitted = [timeExponent(solver)?.toFixed(2), ...(hasMemory ? memoryFigures(solver) : [])];
    return { cells: [solver.name, ...times, ...fitted.map((text) => text ?? "–")] };
  });
  const caption = [
    `Time grows as ${unit === "cells" ? "the cells" : unit} to the exponent, so 1 is linear.`,
    sizes.length < 3 && "A fit takes three sizes.",
    hasMemory &&
      "Memory is what the first call adds, from a million cells up, and bytes a cell are at the largest size.",
  ];
  return {
    title: `Growth · ${title}`,
    headings: [
      ...["solver", ...ends.map((end) => `ms at ${compact(end)}`), "exponent"],
      ...(hasMemory ? ["of memory", "bytes a cell"] : []),
    ],
    wordColumns: 1,
    rows,
    caption: caption.filter(Boolean).join(" "),
  };
}
