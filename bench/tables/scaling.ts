import { growthExponent } from "../../foundation/statistics.js";
import type { Entry, Run, Workload } from "../runs/run.js";
import { groupedBy } from "./groups.js";
import type { TextTable } from "./table.js";
import { medianOf, ranked } from "./workload-table.js";

/** Below this, what a call adds is the JIT's own memory rather than the solver's. */
const LEAST_CELLS_FOR_MEMORY = 1e6;

/** One shape of one problem, at three sizes or more, smallest first. */
export interface Series {
  readonly title: string;
  readonly solvers: { name: string; points: { cells: number; entry: Entry }[] }[];
}

export function seriesOf({ workloads }: Run): Series[] {
  const titleOf = ({ problem, shape }: Workload): string => `${problem} · ${shape}`;
  return groupedBy(workloads, titleOf).flatMap(([title, sizes]) => {
    if (sizes.length < 3) return [];
    sizes.sort((a, b) => a.cells - b.cells);
    const points = sizes.flatMap((workload) =>
      ranked(workload).map((entry) => ({ cells: workload.cells, entry })),
    );
    const names = [...new Set(sizes[0].entries.map(({ name }) => name))];
    const solvers = names.map((name) => ({
      name,
      points: points.filter(({ entry }) => entry.name === name),
    }));
    return { title, solvers: solvers.filter((solver) => solver.points.length > 0) };
  });
}

export function timeExponent({ points }: Series["solvers"][0]): number | undefined {
  return growthExponent(points.map(({ cells, entry }) => [cells, medianOf(entry, "warmMs")]));
}

export function scalingTable({ title, solvers }: Series): TextTable {
  const rows = solvers.map((solver) => {
    const large = solver.points.filter(({ cells }) => cells >= LEAST_CELLS_FOR_MEMORY);
    const memory = growthExponent(
      large.map(({ cells, entry }) => [cells, medianOf(entry, "addedMegabytes")]),
    );
    const last = large.at(-1);
    const bytes = last && (medianOf(last.entry, "addedMegabytes") * 2 ** 20) / last.cells;
    const shown = [timeExponent(solver)?.toFixed(2), memory?.toFixed(2), bytes?.toFixed(1)];
    return { cells: [solver.name, String(solver.points.length), ...shown.map((text) => text ?? "–")] };
  });
  return {
    title: `Growth · ${title}`,
    headings: ["solver", "sizes", "time exponent", "memory exponent", "bytes a cell"],
    wordColumns: 1,
    rows,
    caption:
      "1 is linear in the cells. Memory is what the first call adds, from a million cells up; bytes a cell are at the largest size.",
  };
}
