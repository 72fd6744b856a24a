import type { Counterexample } from "../../stress/hunt/finding.js";
import { shellQuote } from "../../stress/programs/run/shell.js";
import { COUNTEREXAMPLES, type Saved, saveInput } from "./counterexamples.js";

export interface SavedCounterexample {
  readonly saved: Saved;
  readonly replay?: string;
}

/** Saves a counterexample, and gives the command that replays it: `hunt`, these words, and the file. */
export function saveCounterexample(
  name: string,
  { input, expected }: Counterexample,
  words: string[],
): SavedCounterexample {
  const saved = saveInput(COUNTEREXAMPLES, name, input, expected);
  if (saved.state === "lost") return { saved };
  const launcher = process.env.npm_command === "exec" ? "npx gridbench" : "gridbench";
  return {
    saved,
    replay: [launcher, "hunt", ...[...words, "--input", saved.path].map(shellQuote)].join(" "),
  };
}
