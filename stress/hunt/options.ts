/** A hunt's options, and the one place where they are validated and given their defaults. */

import * as v from "valibot";
import { freshSeed } from "../../foundation/random.js";
import { JURY_OPTIONS, type JuryOptions } from "../../judge/options.js";
import { callback, flag, listOf, positive, validated, wholeNumber } from "../../judge/problem/validation.js";
import { PROFILE } from "../profile/profile.js";

const DEFAULT_SECONDS = 10;
export const DEFAULT_SHRINK_SECONDS = 15;

/** Its name among the known tests. */
export const LAST_FAILURE = "the last failure";

const shard = v.pipe(
  v.object({ index: wholeNumber(1), count: wholeNumber(1) }),
  v.check(({ index, count }) => index <= count, "Expected an index from 1 to the count"),
);

const OWN = v.object({
  /** A fresh one, if absent. */
  seed: v.optional(wholeNumber(0), freshSeed),
  /** False leaves out the sanitized build of a C or C++ target. */
  sanitize: v.optional(v.boolean(), true),
  cases: v.optional(
    v.union([wholeNumber(1), v.literal(Infinity)], "Expected a whole number from 1"),
    Infinity,
  ),
  shard: v.optional(shard),
  /** How long to search. Without it and without `cases`: 10 s. */
  seconds: v.optional(positive),
  shrinkSeconds: v.optional(v.pipe(v.number(), v.minValue(0)), DEFAULT_SHRINK_SECONDS),
  /** That of an earlier result, so that this hunt goes by the same timings. */
  profile: v.optional(v.pipe(v.string(), v.regex(PROFILE, "Expected one that a hunt has printed"))),
  /** Tried before even the samples. */
  lastFailure: v.optional(v.string()),
  /** An input on which it failed, and which is not valid. Another failure is then sought. */
  invalidInput: v.optional(v.string()),
  /** Seeds for which the generator's input has failed before, to try first. */
  savedSeeds: v.optional(listOf(wholeNumber(0)), []),
  /** False gives the verdict and the counterexample alone, and true goes on for far longer than the few seconds that are usual. */
  explain: flag,
  onFinding: callback(),
  /** Hears that the known tests with these names have all passed, under the sanitizers too, while the search goes on. */
  onKnownPass: callback<(names: string[]) => void>(),
});

const SCHEMA = v.object({ ...JURY_OPTIONS, ...OWN.entries });

export type HuntOptions = Omit<JuryOptions, "isDebug"> & Omit<v.InferInput<typeof OWN>, "onFinding">;
export type SearchOptions = Pick<HuntOptions, "seed" | "cases" | "jobs" | "shard" | "signal" | "onProgress">;
export type HuntSettings = Omit<v.InferOutput<typeof SCHEMA>, "onFinding"> & { readonly seconds: number };

export function resolveOptions(given: HuntOptions): HuntSettings {
  const options = validated("option", SCHEMA, given);
  const { input, cases, lastFailure, saved = [] } = options;
  const { seconds = Number.isFinite(cases) ? Infinity : DEFAULT_SECONDS } = options;
  const last = lastFailure ? [{ name: LAST_FAILURE, input: lastFailure, isUrgent: true }] : [];
  const budget = input === undefined ? { seconds } : { cases: 1, seconds: Infinity, shard: undefined };
  return { ...options, ...budget, saved: [...saved, ...last] };
}
