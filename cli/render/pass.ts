import { figure } from "../../bench/tables/figures.js";
import type { HuntResult } from "../../stress/hunt/hunt.js";
import type { Unrun } from "../../stress/hunt/unrun.js";
import { headline } from "./conclusion.js";
import { verbosity } from "./terminal.js";
import { block, counted, fact } from "./text.js";

const MOST_RANGES = 12;

/** A pass says what it is worth. */
export function drawPass(result: HuntResult, isReplay: boolean): string[] {
  const { cases, compared, seconds, seed, coverage, program, limits, unrun, traced } = result;
  const sizes = Object.entries(coverage.sizes).map(
    ([name, { min, max }]) => `${name} ${min === max ? min : `${min}..${max}`}`,
  );
  const shapes = Object.keys(coverage.shapes).sort();
  const tried = isReplay ? "on this input" : `in ${counted(cases, "case")}`;
  const answers = `with ${compared ? counted(compared, "answer") : "no answer"} compared`;
  const summary = `${tried}, ${answers}${isReplay ? "" : ` (${seconds.toFixed(1)} s, seed ${seed})`}`;
  const facts = [
    coverage.declined > 0 && fact("skipped", `${counted(coverage.declined, "input")}, as not valid`),
    verbosity.isVerbose && shapes.length > 0 && fact("shapes", shapes.join(", ")),
    sizes.length > 0 && fact("sizes", sizes.join(", ")),
    coverage.boundaries.length > 0 && fact("values", `around ${coverage.boundaries.join(", ")}`),
    program &&
      fact(
        "time",
        `at most ${figure(program.slowestSeconds)} s of ${limits.seconds} s, as ${program.builtAs}`,
      ),
    typeof program?.peakMegabytes === "number" &&
      fact(
        "memory",
        `at most ${Math.max(1, Math.ceil(program.peakMegabytes))} MB of ${limits.megabytes} MB${program.hasRuntime ? ", not counting the runtime's own" : ""}`,
      ),
    unrun.length > 0 &&
      fact(
        "coverage",
        `${traced < cases - coverage.declined ? `none of the ${counted(traced, "traced case")}` : "no case"} ran ${describeUnrun(unrun)}`,
      ),
    !isReplay &&
      fact(
        "note",
        result.isExhaustive
          ? "every valid input was tried"
          : "this is no proof: a rare bug can outlast any hunt",
      ),
  ];
  const found = result.isInterrupted
    ? "interrupted, with nothing found"
    : compared
      ? "nothing found"
      : "no crash";
  return [headline(result.conclusion, `${found} ${summary}`), block(facts)];
}

function describeUnrun(unrun: Unrun[]): string {
  const ranges = unrun
    .slice(0, MOST_RANGES)
    .map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`));
  const more = unrun.length > MOST_RANGES ? ` and ${unrun.length - MOST_RANGES} more` : "";
  return `${unrun[0].file}:${ranges.join(", ")}${more}`;
}
