/** A benchmark run as it is saved: samples only. Every figure is derived from them when it is shown. */
import * as v from "valibot";
import { median } from "../../foundation/statistics.js";
import { type Conclusion, worstOf } from "../../judge/conclusion.js";
import { MAX_ROUNDS } from "./rounds.js";

export const RUN_FORMAT = 2;

/** Far more rows than any run has, and few enough to draw. */
const listOf = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(500));
const positive = v.pipe(v.number(), v.minValue(0), v.maxValue(1e15));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** One process. Memory is null where it could not be measured. */
const sample = v.object({
  warmMs: positive,
  coldMs: positive,
  peakMegabytes: v.nullable(positive),
  addedMegabytes: v.nullable(positive),
});
const samples = v.pipe(v.array(sample), v.maxLength(MAX_ROUNDS));

const entry = v.object({
  name: v.string(),
  /** Where runtimes were raced: the solver's own name, and the runtime's. */
  under: v.optional(v.object({ solver: v.string(), runtime: v.string() })),
  kind: v.picklist(["solver", "faulty", "native", "program", "reader"]),
  result: v.variant("state", [
    v.object({
      state: v.literal("timed"),
      samples: v.pipe(samples, v.minLength(1)),
      /** It is ranked, but gets no ✓. A note says why. */
      isInconclusive: v.optional(v.boolean()),
    }),
    v.object({ state: v.literal("wrong"), share: positive, samples }),
    v.object({
      state: v.picklist(["skipped", "over-budget", "failed"]),
      reason: v.string(),
      /** It was skipped for a failure that may not count. */
      isUnconfirmed: v.optional(v.boolean()),
    }),
  ]),
});

const workload = v.object({
  problem: v.string(),
  /** Or the name of the user's file. */
  shape: v.string(),
  isFile: v.optional(v.boolean()),
  /** As asked for. Null is the largest that the format allows. */
  size: v.nullable(v.object({ rows: count, columns: count })),
  description: v.string(),
  cells: count,
  /** What time grows with: the cells of a grid, or else the name that has the size. */
  scale: v.object({ name: v.string(), value: v.pipe(v.number(), v.minValue(0)) }),
  queries: count,
  inputHash: v.string(),
  /** The entry that speed-ups are measured against. */
  yardstick: v.nullable(v.string()),
  entries: listOf(entry),
});

const overflow = v.object({
  seed: count,
  grids: v.array(v.string()),
  solvers: listOf(
    v.object({
      name: v.string(),
      /** The share of wrong answers at each bit length of p, from 1. */
      uniform: listOf(positive),
      boundary: listOf(positive),
      /** Over p uniform in the judge's whole range. */
      overall: positive,
      smallest: v.nullable(
        v.object({ p: v.string(), input: v.string(), expected: v.string(), actual: v.string() }),
      ),
    }),
  ),
  costs: listOf(v.object({ arithmetic: v.string(), isExact: v.boolean(), nanoseconds: listOf(positive) })),
});

export const runSchema = v.object({
  format: v.literal(RUN_FORMAT),
  date: v.string(),
  seed: count,
  rounds: v.pipe(count, v.minValue(1), v.maxValue(MAX_ROUNDS)),
  machine: v.object({
    cpu: v.string(),
    cores: count,
    system: v.string(),
    /** Such as `Bun 1.3.0`, or what each of the runtimes that were raced is. */
    runtime: v.string(),
    /** Null where gridbench itself ran under another runtime. */
    node: v.nullable(v.string()),
    compiler: v.nullable(v.string()),
  }),
  versions: v.record(v.string(), v.string()),
  /** The judge's, when programs were timed against them. */
  limits: v.nullable(v.object({ seconds: positive, megabytes: positive })),
  workloads: listOf(workload),
  overflow: v.nullable(overflow),
  notes: v.array(v.string()),
});

export type Run = v.InferOutput<typeof runSchema>;
export type Workload = Run["workloads"][number];
export type Entry = Workload["entries"][number];
export type Result = Entry["result"];
export type Sample = v.InferOutput<typeof sample>;
export type Overflow = v.InferOutput<typeof overflow>;

export const solverOf = ({ name, under }: Pick<Entry, "name" | "under">): string => under?.solver ?? name;

type Measured = Pick<Entry, "result">;

export const isTimed = ({ result }: Measured): boolean => result.state === "timed";

export const samplesOf = ({ result }: Measured): Sample[] => ("samples" in result ? result.samples : []);

export const warmTimes = (entry: Entry): number[] => samplesOf(entry).map(({ warmMs }) => warmMs);

export const medianOf = (entry: Measured, key: keyof Sample): number =>
  median(samplesOf(entry).map((sample) => sample[key] ?? Number.NaN));

export function conclusionOfRow({ result }: Measured): Conclusion {
  if (result.state === "timed") return result.isInconclusive ? "inconclusive" : "passed";
  if (result.state === "wrong" || result.state === "failed") return "failed";
  return result.isUnconfirmed ? "unconfirmed" : "inconclusive";
}

/** Of those that ought to be right. */
export const conclusionOfRun = ({ workloads }: Run): Conclusion =>
  worstOf(
    workloads.flatMap(({ entries }) => entries.filter(({ kind }) => kind !== "faulty").map(conclusionOfRow)),
  );
