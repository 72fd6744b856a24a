/** Codeforces judges on Windows, where `long` has 32 bits. A C or C++ program that depends on more is judged by what it would print there. */

import { LINE_END } from "../../foundation/text.js";
import type { Case } from "../../generators/case.js";
import type { Warning } from "../findings/warnings.js";
import type { InstrumentedRuns } from "./instrumented-runs.js";
import type { Outcome } from "./solution.js";

/** Each of these starts a process, so of the small cases only the first and a share of the others are tried. */
const TRIED = { first: 40, every: 16 };
const AS_IT_IS = {};

export class NarrowLongWatch {
  /** For where no answer was there to show it wrong. */
  reservation?: Warning;
  /** Those that are not the same there. There are none for another judge. */
  private readonly lines: number[];
  private runs = 0;

  constructor(
    private readonly runner: InstrumentedRuns,
    url = "",
  ) {
    const { language, source } = runner.program;
    const narrow = /\bcodeforces\.com\b/.test(url) ? language?.variants?.["32-bit-long"].adapted : undefined;
    const narrowed = narrow?.(source?.text ?? "").split(LINE_END) ?? [];
    this.lines = narrowed.flatMap((line, at) => (line === runner.source[at] ? [] : at + 1));
  }

  async onWindows(input: Case, outcome: Outcome): Promise<Outcome> {
    if (this.lines.length === 0) return outcome;
    const isDue = this.reservation || ++this.runs <= TRIED.first || this.runs % TRIED.every === 0;
    if (outcome.state !== "answered" || (outcome.isForked && !isDue)) return outcome;
    const narrow = await this.runner.runVariant(input, "32-bit-long");
    if (!narrow) this.reservation = { kind: "narrow-long", isSeen: false };
    if (!narrow || narrow.stdout.equals(outcome.output)) return outcome;
    // A program that draws random numbers differs from itself too.
    if (!(await this.runner.runAs(AS_IT_IS, input.text))?.stdout.equals(outcome.output)) return outcome;
    this.reservation = { kind: "narrow-long", isSeen: true };
    return { ...outcome, output: narrow.stdout, cause: { kind: "narrow-long", lines: this.lines } };
  }
}
