import { join } from "node:path";
import { type Language, runProgram } from "./language.js";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  grammar: "go",
  probes: () => [["go", "version"]],
  hasOwnStack: true,
  attempts: ({ source, folder, flags }) => [
    { label: "Go", command: ["go", "build", ...flags, "-o", join(folder, "program"), source] },
  ],
  run: runProgram,
  unset: ["GOTRACEBACK"],
  messages: {
    faults: {
      "stack-overflow": /stack exceeds/,
      "out-of-bounds": /index out of range/,
      "division-by-zero": /divide by zero/,
    },
    exception: /^panic: /m,
    headline: /^(?:panic|fatal error): /,
  },
};
