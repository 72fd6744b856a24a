/** One judged run as plain text, for results that are shown or saved. */

import type { Judgement } from "./judge.js";
import { outputText } from "./output-text.js";

export interface RunRecord {
  readonly input: string;
  /** Null when no reference could give it. */
  readonly expected: string | null;
  /** Null when the target gave no answer. */
  readonly actual: string | null;
  /** The signal, the measured figure, or the checker's words. */
  readonly detail: string | null;
  readonly stderr: string | null;
  /** With an interactor. The program's lines start with `> `, and the interactor's with `< `. */
  readonly dialogue: string | null;
}

export function recordOf(run: Pick<Judgement, keyof RunRecord>): RunRecord {
  return {
    input: run.input.text,
    expected: run.expected ? outputText(run.expected) : null,
    actual: run.actual ? outputText(run.actual) : null,
    detail: run.detail || null,
    stderr: run.stderr || null,
    dialogue: run.dialogue ?? null,
  };
}
