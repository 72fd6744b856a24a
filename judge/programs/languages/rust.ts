import { join } from "node:path";
import { rustModules } from "./dependencies.js";
import { type Language, LINKED_SERVER, runLinkedServer, runProgram, symbolOf } from "./language.js";

const EDITIONS = ["2021", "2018", "2024", "2015"];

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  grammar: "rust",
  command: "rustc",
  attempts({ command, source, folder, flags, isDebug }) {
    const mode = [...(isDebug ? [] : ["-O", "-Awarnings"]), "--cfg", symbolOf({ isDebug })];
    const common = [command, ...mode, "--crate-name", "program"];
    const rest = [...flags, "-o", join(folder, "program"), source];
    if (flags.some((flag) => flag.startsWith("--edition")))
      return [{ label: "Rust", command: [...common, ...rest] }];
    return EDITIONS.map((year) => ({
      label: `Rust ${year}`,
      command: [...common, "--edition", year, ...rest],
    }));
  },
  dependencies: rustModules,
  // Rust links through the C compiler, which compiles the server on the way.
  serverFlags: () => [[`-Clink-arg=${LINKED_SERVER}`]],
  emptyProgram: "fn main() {}\n",
  // Without optimising, it checks every overflow. A debugger stops at a panic only if that aborts.
  debugging: { flags: [["-g", "-Cpanic=abort", "-Aunused", "-Anonstandard_style"]], isNative: true },
  hint: (errors) =>
    /^error\[E0(?:43[23]|463)\]/m.test(errors) && /\bcrate\b/.test(errors)
      ? "One file is built here, with no crate such as proconio. Run `cargo build --release` in your project, and name the executable in target/release/ instead of this file"
      : undefined,
  forkServer: runLinkedServer,
  run: runProgram,
  unset: ["RUST_BACKTRACE", "RUST_LIB_BACKTRACE"],
  messages: {
    bugs: {
      "stack-overflow": /overflowed its stack/,
      "out-of-bounds": /out of bounds/,
      "bad-comparator": /does not correctly implement a total order/,
      "division-by-zero": /divide by zero/,
    },
    exception: /^thread '.*panicked/m,
    threadDied: /^thread '(?!main').*panicked at/m,
  },
};
