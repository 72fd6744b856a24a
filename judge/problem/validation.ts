/** Checks what callers of the library hand in, so that a mistake is named and never passes for a result. */

import * as v from "valibot";
import { choose, UserError } from "../../foundation/errors.js";

export const positive = v.pipe(v.number(), v.gtValue(0));
export const flag = v.optional(v.boolean());
export const textOrBytes = v.union([v.string(), v.instance(Uint8Array)]) as v.GenericSchema<
  string | Uint8Array
>;
export const strings = v.optional(listOf(v.string()));

export function listOf<Item>(item: v.GenericSchema<Item>): v.GenericSchema<readonly Item[]> {
  return v.array(item) as v.GenericSchema<readonly Item[]>;
}

/** Only that it is a function can be checked. */
export function callback<Call>(): v.OptionalSchema<v.GenericSchema<Call>, undefined> {
  return v.optional(v.function() as v.GenericSchema as v.GenericSchema<Call>);
}

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

const limit = v.optional(v.pipe(positive, v.maxValue(1e6)));
export const LIMITS = v.optional(v.object({ seconds: limit, megabytes: limit }));

export function validated<Schema extends v.GenericSchema>(
  what: string,
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  throw new UserError(`bad ${what}${path ? ` \`${path}\`` : ""}. ${issue.message}`);
}

const PROBLEM = v.object({
  name: v.string(),
  format: v.object({ root: v.object({}) }),
  judgeFormat: v.object({ root: v.object({}) }),
  limits: v.object({ seconds: positive, megabytes: positive }),
  samples: v.array(v.string()),
  adapt: v.function(),
  print: v.function(),
  solvers: v.record(v.string(), v.object({ solve: v.function() })),
  shapes: v.pipe(v.record(v.string(), v.object({})), v.minEntries(1)),
  references: v.array(v.string()),
});

export function requireProblem(problem: unknown): void {
  const { solvers, references } = validated("problem", PROBLEM, problem);
  for (const name of references) choose("reference", name, solvers);
}
