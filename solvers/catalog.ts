/** Binds each problem to its solvers and shapes. */

import { exportedBy, type Problem } from "../judge/problem/problem.js";
import { everyLifeGrid, everyTown } from "./exhaustive.js";
import { infectionTimeline, lifeTimeline } from "./grid-timeline.js";
import { bits as infectionBits } from "./infection/bits/solve.js";
import { buggyInfection } from "./infection/buggy.js";
import { naive as infectionNaive } from "./infection/naive.js";
import { queue as infectionQueue } from "./infection/queue.js";
import { ring as infectionRing } from "./infection/ring.js";
import { infectionShapes } from "./infection/shapes.js";
import { fluStatement, type InfectionInput, infectionStatement } from "./infection/statement.js";
import { bits as lifeBits } from "./life/bits/solve.js";
import { buggyLife } from "./life/buggy.js";
import { naive as lifeNaive } from "./life/naive.js";
import { flipDistances, queue as lifeQueue, NEVER } from "./life/queue.js";
import { ring as lifeRing } from "./life/ring.js";
import { lifeShapes } from "./life/shapes.js";
import { type LifeAnswer, type LifeInput, lifeStatement } from "./life/statement.js";
import { infectionUpdates, lifeUpdates } from "./naive-cost.js";

const common = { references: ["ring", "queue"], hasFastReferences: true };

export const life: Problem<LifeInput, LifeAnswer> = exportedBy(import.meta.url, {
  ...lifeStatement,
  solvers: { naive: lifeNaive, queue: lifeQueue, ring: lifeRing, bits: lifeBits, ...buggyLife },
  shapes: lifeShapes,
  ...common,
  naiveUpdates: lifeUpdates,
  enumeration: everyLifeGrid,
  unreachable: { where: "where nothing ever flips", applies: (input) => flipDistances(input)[0] === NEVER },
  timeline: lifeTimeline,
  gridBenchmark: { deepShape: "corner-defect", native: "life", queries: (input) => input.querySteps.length },
});

export const infection: Problem<InfectionInput, number> = exportedBy(import.meta.url, {
  ...infectionStatement,
  solvers: {
    naive: infectionNaive,
    queue: infectionQueue,
    ring: infectionRing,
    bits: infectionBits,
    ...buggyInfection,
  },
  shapes: infectionShapes,
  ...common,
  naiveUpdates: infectionUpdates,
  enumeration: everyTown,
  timeline: infectionTimeline,
  gridBenchmark: { deepShape: "snake", native: "infection", queries: () => 1 },
});

export const flu: Problem<InfectionInput, number> = exportedBy(import.meta.url, {
  ...infection,
  ...fluStatement,
});

export const problems: Record<string, Problem> = { life, infection, flu };
