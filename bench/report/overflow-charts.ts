import * as Plot from "@observablehq/plot";
import type { Overflow } from "../runs/run.js";
import { type Chart, chart, ORANGE } from "./plot.js";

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
