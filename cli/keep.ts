import type { Counterexample } from "../stress/finding.js";
import { shellQuote } from "../stress/programs/shell.js";
import { COUNTEREXAMPLES, saveInput } from "./counterexamples.js";
import type { Keepsake } from "./draw-finding.js";

/** Saves a counterexample, and spells the command that replays it: `hunt`, these words, and the file. */
export function keep(name: string, { input, expected }: Counterexample, words: string[]): Keepsake {
  const saved = saveInput(COUNTEREXAMPLES, name, input, expected);
  if (!("path" in saved)) return { saved };
  const launcher = process.env.npm_command === "exec" ? "npx gridbench" : "gridbench";
  return {
    saved,
    replay: [launcher, "hunt", ...[...words, "--input", saved.path].map(shellQuote)].join(" "),
  };
}
