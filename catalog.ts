/** Binds each problem to its solvers and shapes. */

import { everyLifeGrid, everyTown } from "./generators/cases/exhaustive.js";
import { infectionShapes } from "./generators/shapes/infection.js";
import { lifeShapes } from "./generators/shapes/life.js";
import { exportedBy, type Problem } from "./judge/problem/problem.js";
import { fluStatement, type InfectionInput, infectionStatement } from "./problems/infection.js";
import { type LifeAnswer, type LifeInput, lifeStatement } from "./problems/life.js";
import { faultyInfection } from "./solvers/faulty/infection.js";
import { faultyLife } from "./solvers/faulty/life.js";
import { infectionTimeline, lifeTimeline } from "./solvers/grid-timeline.js";
import { bits as infectionBits } from "./solvers/infection/bits/solve.js";
import { naive as infectionNaive } from "./solvers/infection/naive.js";
import { queue as infectionQueue } from "./solvers/infection/queue.js";
import { ring as infectionRing } from "./solvers/infection/ring.js";
import { bits as lifeBits } from "./solvers/life/bits/solve.js";
import { naive as lifeNaive } from "./solvers/life/naive.js";
import { flipDistances, queue as lifeQueue, NEVER } from "./solvers/life/queue.js";
import { ring as lifeRing } from "./solvers/life/ring.js";
import { infectionUpdates, lifeUpdates } from "./solvers/naive-cost.js";

const common = { references: ["ring", "queue"], hasFastReferences: true };

export const life: Problem<LifeInput, LifeAnswer> = exportedBy(import.meta.url, {
  ...lifeStatement,
  solvers: { naive: lifeNaive, queue: lifeQueue, ring: lifeRing, bits: lifeBits, ...faultyLife },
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
    ...faultyInfection,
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
