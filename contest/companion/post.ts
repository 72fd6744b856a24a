/** A problem, as the Competitive Companion extension sends it. */

import * as v from "valibot";

const limit = v.fallback(v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(1e6))), undefined);
const stream = v.optional(v.object({ type: v.string(), fileName: v.nullish(v.string()) }));

export const POST = v.object({
  name: v.string(),
  url: v.nullish(v.string(), ""),
  interactive: v.nullish(v.boolean(), false),
  /** In milliseconds and in megabytes. */
  timeLimit: limit,
  memoryLimit: limit,
  tests: v.array(v.object({ input: v.string(), output: v.string() })),
  input: stream,
  output: stream,
});

export type PostedProblem = v.InferOutput<typeof POST>;
