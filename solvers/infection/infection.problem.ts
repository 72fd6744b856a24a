import { defineProblem } from "../../judge/problem/define-problem.js";
import { bits } from "./bits/solve.js";
import { buggyInfection } from "./buggy.js";
import { everyTown } from "./enumeration.js";
import { naive } from "./naive.js";
import { queue } from "./queue.js";
import { ring } from "./ring.js";
import { infectionShapes } from "./shapes.js";
import { type InfectionInput, infectionStatement } from "./statement.js";
import { infectionTimeline, infectionUpdates } from "./timeline.js";

export default defineProblem<InfectionInput, number>({
  ...infectionStatement,
  url: import.meta.url,
  solvers: { naive, queue, ring, bits, ...buggyInfection },
  reference: ["ring", "queue"],
  hasFastReferences: true,
  fastest: "bits",
  shapes: infectionShapes,
  naiveUpdates: infectionUpdates,
  enumeration: everyTown,
  timeline: infectionTimeline,
  gridBenchmark: {
    deepShape: "snake",
    native: new URL("../../../bench/native/infection.cpp", import.meta.url),
    queries: () => 1,
  },
});
