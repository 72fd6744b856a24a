/** Counterexamples on disk. A file is named for its content, so none is ever overwritten by another. */
import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_INPUT_BYTES } from "../../problems/limits.js";
import { writeAtomically } from "./write-file.js";

export const COUNTEREXAMPLES = "results/counterexamples";

export type Saved =
  { readonly state: "saved"; readonly path: string } | { readonly state: "lost"; readonly reason: string };

/** Saves `.in`, and `.out` if the answer is known. Never throws, so that a full disk cannot cost a finding. */
export function saveInput(folder: string, name: string, input: string, expected?: string | null): Saved {
  try {
    for (let attempt = 0; ; attempt++) {
      const stem = join(folder, `${name}-${hash("sha256", `${attempt}\0${input}\0${expected}`).slice(0, 6)}`);
      const files = Object.entries({ [`${stem}.in`]: input, [`${stem}.out`]: expected });
      // The user may have edited an earlier one.
      if (files.some(([path, text]) => existsSync(path) && readFileSync(path, "utf8") !== text)) continue;
      for (const [path, text] of files)
        if (typeof text === "string" && !existsSync(path)) writeAtomically(path, text);
      return { state: "saved", path: `${stem}.in` };
    }
  } catch (error) {
    return { state: "lost", reason: (error as Error).message };
  }
}

/** A problem's saved inputs, smallest first. A folder that cannot be read has none. */
export function savedInputs(name: string): Uint8Array[] {
  try {
    return readdirSync(COUNTEREXAMPLES)
      .filter((file) => file.startsWith(name) && /^-[0-9a-f]+\.in$/.test(file.slice(name.length)))
      .map((file) => join(COUNTEREXAMPLES, file))
      .filter((path) => statSync(path).size <= MAX_INPUT_BYTES)
      .map((path) => readFileSync(path))
      .sort((a, b) => a.length - b.length);
  } catch {
    return [];
  }
}
