import { defineProblem } from "../../judge/problem/define-problem.js";
import { bits } from "./bits/solve.js";
import { buggyLife } from "./buggy.js";
import { everyLifeGrid } from "./enumeration.js";
import { naive } from "./naive.js";
import { overflowing } from "./overflowing.js";
import { flipDistances, NEVER, queue } from "./queue.js";
import { ring } from "./ring.js";
import { lifeShapes } from "./shapes.js";
import { type LifeAnswer, type LifeInput, lifeStatement } from "./statement.js";
import { lifeTimeline, lifeUpdates } from "./timeline.js";

export default defineProblem<LifeInput, LifeAnswer>({
  ...lifeStatement,
  url: import.meta.url,
  solvers: { naive, queue, ring, bits, ...buggyLife },
  reference: ["ring", "queue"],
  hasFastReferences: true,
  fastest: "bits",
  shapes: lifeShapes,
  naiveUpdates: lifeUpdates,
  enumeration: everyLifeGrid,
  unreachable: { where: "where nothing ever flips", applies: (input) => flipDistances(input)[0] === NEVER },
  timeline: lifeTimeline,
  gridBenchmark: {
    deepShape: "corner-defect",
    buggy: Object.keys(overflowing),
    native: new URL("../../../bench/native/life.cpp", import.meta.url),
    queries: (input) => input.querySteps.length,
  },
});
