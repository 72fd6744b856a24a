/** A hunt as an assertion, for a test runner. */

import { AssertionError } from "node:assert";
import { verdictInWords } from "../judge/findings/verdicts.js";
import type { Problem } from "../judge/problem/problem.js";
import { type HuntResult, hunt, type Target } from "./hunt/hunt.js";
import type { HuntOptions } from "./hunt/options.js";

/** Together they fit the 5 s that vitest and Jest give a test. */
const SECONDS = { searching: 2, shrinking: 1, afterTheFind: 1.5, aCall: 0.3 };
const SHOWN = { lines: 20, characters: 200 };

/** Throws unless the target gets a ✓. An inconclusive hunt throws too, since a test that checked nothing must not pass. */
export async function assertPasses<Input, Answer>(
  problem: Problem<Input, Answer>,
  target: Target<Input, Answer>,
  options: HuntOptions = {},
): Promise<HuntResult> {
  const explaining = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const result = await hunt(problem, target, {
    seconds: options.cases === undefined ? SECONDS.searching : undefined,
    shrinkSeconds: SECONDS.shrinking,
    ...options,
    limits: { seconds: Math.min(SECONDS.aCall, problem.limits?.seconds), ...options.limits },
    signal: options.signal ? AbortSignal.any([options.signal, explaining.signal]) : explaining.signal,
    onFinding() {
      if (!options.explain) timer ??= setTimeout(() => explaining.abort(), 1000 * SECONDS.afterTheFind);
    },
  }).finally(() => clearTimeout(timer));
  // A green test shows nothing else of what it left unchecked.
  if (result.conclusion === "passed" && result.compared !== result.cases)
    process.emitWarning(result.warnings.join("\n"), "gridbench");
  if (result.conclusion === "passed") return result;
  const error = new AssertionError({ message: describeResult(result), stackStartFn: assertPasses });
  throw Object.assign(error, { showDiff: false });
}

function describeResult(result: HuntResult): string {
  const { verdict, counterexample, seed, cause, when, doubt, suspects, warnings, conclusion } = result;
  const isSlow = verdict === "time-limit" || warnings.some((warning) => warning.includes("slowest run"));
  const advice = [
    ...(isSlow
      ? [
          `A call has ${result.limits.seconds} s. For more, pass { limits: { seconds } }, and give the test longer too.`,
        ]
      : []),
    `To get the same hunt again, pass { seed: ${seed} }.`,
  ];
  if (!counterexample) return [`the hunt was ${conclusion}`, ...warnings, ...advice].join("\n");
  const { input, expected, actual, detail, stderr, size } = counterexample;
  const parts = {
    input,
    expected,
    got: actual,
    error: [detail, stderr].filter(Boolean).join("\n"),
    doubt,
    cause: cause && `${cause.id}: ${cause.evidence}\n${cause.mend}`,
    when: when?.rule,
    try:
      suspects[0] &&
      `${suspects[0].file}:${suspects[0].line}\n- ${suspects[0].source}\n+ ${suspects[0].edited}`,
  };
  const shown = Object.entries(parts).flatMap(([label, text]) =>
    text ? `${label}:\n${indented(text)}` : [],
  );
  return [`${verdictInWords(verdict)} with seed ${seed} (${size})`, ...shown, ...advice].join("\n");
}

function indented(text: string): string {
  const lines = text.trimEnd().split("\n", SHOWN.lines + 1);
  return lines
    .map((line, at) => (at === SHOWN.lines ? "…" : line))
    .map((line) => `  ${line.slice(0, SHOWN.characters)}${line.length > SHOWN.characters ? "…" : ""}`)
    .join("\n");
}
