import { join } from "node:path";
import { type Language, runProgram } from "./language.js";

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  probes: () => [["rustc", "--version"]],
  attempts: ({ source, folder, flags }) =>
    (flags.some((flag) => flag.startsWith("--edition")) ? [""] : ["2021", "2018", "2024", "2015"]).map(
      (edition) => ({
        label: `Rust ${edition}`.trim(),
        command: [
          ...["rustc", "-O", "-Awarnings", "--cfg", "ONLINE_JUDGE", "--crate-name", "program"],
          ...[...(edition ? ["--edition", edition] : []), ...flags, "-o", join(folder, "program"), source],
        ],
      }),
    ),
  run: runProgram,
};
