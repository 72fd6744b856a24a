import { type Saved, type SavedPlace, saveInput, stemOf } from "../../judge/folder/saved-tests.js";
import { shellQuote } from "../../judge/programs/run/shell.js";
import type { Finding } from "../../stress/hunt/finding.js";
import { harmless } from "./harmless.js";
import { saveCutParts } from "./whole-outputs.js";

export interface SavedCounterexample {
  readonly saved: Saved;
  /** The smaller input that may not be valid, where there is one. */
  readonly savedSmaller?: Saved;
  /** The outputs that were too long to show. */
  readonly savedOutputs?: string[];
  /** What to do now, where that is not the replay. */
  readonly next?: string;
  readonly replay?: string;
  /** Runs the whole hunt again, from its seed. */
  readonly again?: string;
}

export function saveCounterexample(
  place: SavedPlace,
  { counterexample, smaller, verdict }: Finding,
): SavedCounterexample {
  const { generatorSeed, isVouchedFor } = counterexample;
  const origin = generatorSeed !== null ? `-seed${generatorSeed}` : isVouchedFor ? "-given" : "";
  const suffix = verdict === "unconfirmed" ? "-unconfirmed" : origin;
  const saved = saveInput(place, { ...counterexample, suffix });
  return {
    saved,
    savedOutputs:
      saved.state === "saved" ? saveCutParts(counterexample, stemOf(saved.path), true, place.root) : [],
    savedSmaller: smaller ? saveInput(place, { ...smaller, suffix: "-shrunk" }) : undefined,
  };
}

/** Adds the command that replays it: `hunt`, these words, and the file. */
export function withReplay(kept: SavedCounterexample, words: string[]): SavedCounterexample {
  const { saved } = kept;
  return {
    ...kept,
    replay: saved.state === "saved" ? commandLine("hunt", ...words, "--input", saved.path) : undefined,
  };
}

/** A command of ours, as the user would type it. */
export function commandLine(...words: string[]): string {
  return [
    process.env.npm_command === "exec" ? "npx gridbench" : "gridbench",
    ...words.map(quoteForTyping),
  ].join(" ");
}

/** The same, within a sentence. */
export const mention = (...words: string[]): string => `\`${commandLine(...words)}\``;

/** A path that starts with a dash would be taken for a flag. */
export function asArguments(...paths: (string | undefined)[]): string[] {
  return paths
    .filter((path) => path !== undefined)
    .map((path) => (path.startsWith("-") ? `./${path}` : path));
}

/** A control character cannot be printed as it is, so it goes between `$'` and `'`, byte by byte. */
function quoteForTyping(word: string): string {
  if (harmless(word) === word && !/[\n\t]/.test(word)) return shellQuote(word);
  const escaped = (character: string): string =>
    Buffer.from(character).toString("hex").replace(/../g, "\\x$&");
  return `$'${word.replace(/[^\w./ -]/gu, escaped)}'`;
}

/** The flags that have a value, as they are typed. */
export function asWords(flags: Record<string, string | number | undefined>): string[] {
  return Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
}
