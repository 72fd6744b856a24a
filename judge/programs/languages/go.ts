import { join } from "node:path";
import { type Language, runProgram } from "./language.js";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  grammar: "go",
  command: "go",
  probe: (command) => [command, "version"],
  hasOwnStack: true,
  attempts: ({ command, source, folder, flags }) => [
    { label: "Go", command: [command, "build", ...flags, "-o", join(folder, "program"), source] },
  ],
  run: runProgram,
  unset: ["GOTRACEBACK"],
  messages: {
    bugs: {
      "stack-overflow": /stack exceeds/,
      "out-of-bounds": /index out of range/,
      "division-by-zero": /divide by zero/,
    },
    exception: /^panic: /m,
    headline: /^(?:panic|fatal error): /,
  },
};
