import { join } from "node:path";
import { type Language, LINKED_SERVER, runLinkedServer, runProgram } from "./language.js";
import { prerequisitesIn } from "./make-rule.js";

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  grammar: "rust",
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
  async dependencies({ folder, source }, { command }, tool) {
    const listing = join(folder, "program.d");
    const { status } = await tool([
      ...command.toSpliced(command.indexOf("-o"), 2),
      `--emit=dep-info=${listing}`,
    ]);
    const files = prerequisitesIn(listing);
    return { own: files.filter((file) => file !== source), isPartial: status !== 0 };
  },
  // Rust links through the C compiler, which compiles the server on the way.
  serverBuild: { flags: () => [`-Clink-arg=${LINKED_SERVER}`], emptyProgram: "fn main() {}\n" },
  forkServer: runLinkedServer,
  run: runProgram,
  unset: ["RUST_BACKTRACE", "RUST_LIB_BACKTRACE"],
  messages: {
    faults: {
      "stack-overflow": /overflowed its stack/,
      "out-of-bounds": /out of bounds/,
      "bad-comparator": /does not correctly implement a total order/,
      "division-by-zero": /divide by zero/,
    },
    exception: /^thread '.*panicked/m,
    threadDied: /^thread '(?!main').*panicked at/m,
  },
};
