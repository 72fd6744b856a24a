/** The optional parts of a problem. A command uses each where it is there, and demands none. */

import type { Table } from "../../format/table.js";

export interface Capabilities<Input> {
  /** Its references answer any input quickly, so they need no timing, and `check` can use the largest inputs. */
  readonly hasFastReferences?: boolean;
  /** The solver that `solve` uses, instead of the reference. */
  readonly fastest?: string;
  /** The cell updates that its solver `naive`, which follows the statement step by step, needs for an input. */
  naiveUpdates?(input: Input): number;
  readonly enumeration?: Enumeration;
  /** Inputs on which a search reaches nothing, so that its infinity shows. */
  readonly unreachable?: { readonly where: string; applies(input: Input): boolean };
  /** Its grid at any moment, following one of its answers. */
  timeline?(input: Input, answer: number): GridTimeline;
  readonly gridBenchmark?: {
    /** The shape that a quick benchmark runs beside the random one. */
    readonly deepShape: string;
    /** Buggy solvers that are timed on the random shape too. */
    readonly buggy?: readonly string[];
    /** The file of its C++ baselines. */
    readonly native?: URL;
    queries(input: Input): number;
  };
}

/** Every input up to a size, by index. */
export interface Enumeration {
  readonly summary: string;
  readonly count: number;
  at(index: number): Table;
}

export interface GridTimeline {
  readonly rows: number;
  readonly columns: number;
  readonly unit: string;
  readonly first: bigint;
  /** From here on, nothing new happens. */
  readonly settled: bigint;
  /** The moment that the input asks about. */
  readonly asked: bigint;
  /** The cell that it asks about, or else one where something happens. */
  readonly focus: number;
  readonly marksFocus: boolean;
  at(cell: number, time: bigint): string;
}
