import { join } from "node:path";
import { type Language, runProgram } from "./language.js";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  probe: () => ["go", "version"],
  // Go passes over a file whose name starts with `_`, or ends in `_test` or another system's name.
  stage: () => ({ name: "main.go" }),
  attempts: ({ source, folder, flags }) => [
    { label: "Go", command: ["go", "build", ...flags, "-o", join(folder, "program"), source] },
  ],
  run: runProgram,
};
