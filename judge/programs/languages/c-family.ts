import { join } from "node:path";
import { nativeDebugging } from "./c-debugging.js";
import { buildHint, includeFolders } from "./c-libraries.js";
import { includedHeaders } from "./dependencies.js";
import { gcovFor } from "./gcov.js";
import {
  type Language,
  LINKED_SERVER,
  runLinkedServer,
  runProgram,
  type Staged,
  symbolOf,
} from "./language.js";
import { C_MUTATING, CPP_MUTATING } from "./mutating/c.js";
import { withNarrowLong } from "./narrow-long.js";
import { precompiledLibrary } from "./precompiled-header.js";
import { NATIVE_SAMPLING } from "./sampling/native.js";
import { C_SANITIZERS, CPP_SANITIZERS } from "./sanitizer.js";

const X86_ONLY = /^[ \t]*#[ \t]*(?:pragma[ \t]+GCC[ \t]+target\b|include[ \t]*<\w*intrin\.h>).*/gm;
const X86_ATTRIBUTE = /__attribute__\s*\(\(\s*target\s*\([^)\n]*\)\s*\)\)/g;

/** glibc fills new memory with the complement of this byte, but not what comes from its per-thread cache. */
const heapFill = (byte: number): Record<string, string> => ({
  GLIBC_TUNABLES: `glibc.malloc.tcache_count=0:glibc.malloc.perturb=${byte}`,
});

/** macOS caps `ulimit -s` at 64 MB, but takes a larger stack from the linker. */
const LINKING = process.platform === "darwin" ? ["-lm", "-Wl,-stack_size,0x10000000"] : ["-lm"];

/** What a compiler says of a newer or an older standard, and the names that came or went with one. */
const OTHER_STANDARD = new RegExp(
  [
    String.raw`[cC]\+\+ ?(?:\d\d|2[ab])\b(?!/)|-std=|-fconcepts|ambiguous|redeclared as|<=>|<bit>|\bstd\W+(?:has no|does not)|member of\W+std`,
    String.raw`\b(?:ranges|views|span|numbers|concept|requires|const(?:eval|init)|co_\w+|char8_t|contains|(?:starts|ends)_with|erase_if)\b`,
    String.raw`\b(?:popcount|count[lr]_\w+|bit_\w+|has_single_bit|rot[lr]|byteswap|ssize|midpoint|lerp|cmp_\w+|shift_\w+|to_array|\w+_ordering)\b`,
    String.raw`\b(?:\w*integral|floating_point|identity|format|print(?:ln)?|unreachable|gcd|lcm|clamp|optional|gets|random_shuffle|byte)\b`,
    String.raw`undeclared\W+erase\b|\berase\W+was not|\bthis auto\b|\bauto\b.*\boperator|\boperator.*\bdefault\b|\bconstexpr\b`,
  ].join("|"),
);

/** The fewer pages a program has, the quicker it forks. Apple's linker takes neither of the flags for that. */
function serverFlags(text: string): string[][] {
  // Before glibc 2.34, a static program starts threads only if all of libpthread happens to be linked in.
  const small = [...(/thread|async/.test(text) ? [] : ["-static"]), "-Wl,--gc-sections"];
  return [[...small, LINKED_SERVER], [LINKED_SERVER]];
}

function attemptsAs(standards: string[], staged: Staged): ReturnType<Language["attempts"]> {
  const common = [
    staged.command,
    ...(staged.isDebug ? [] : ["-O2", "-w"]),
    // `char` is signed on the judges' x86, and unsigned on Arm Linux.
    ...[`-D${symbolOf(staged)}`, "-fsigned-char", "-ffp-contract=off"],
    ...["-iquote", staged.home, ...includeFolders(staged).flatMap((folder) => ["-idirafter", folder])],
  ];
  const chosen = staged.flags.findLast((flag) => flag.startsWith("-std="));
  const files = ["-o", join(staged.folder, "program"), staged.source];
  return (chosen ? [chosen] : standards.map((standard) => `-std=${standard}`)).map((standard) => ({
    label: standard.replace(/^-std=(?:gnu|c)/, "C"),
    command: [...common, standard, ...files, ...staged.flags, ...LINKING],
  }));
}

export const c: Language = {
  name: "C",
  extensions: [".c"],
  command: "gcc",
  variable: "CC",
  grammar: "cpp",
  mutating: C_MUTATING,
  adapted: (text) =>
    ["x64", "ia32"].includes(process.arch) ? text : text.replace(X86_ONLY, "").replace(X86_ATTRIBUTE, ""),
  attempts: (staged) => attemptsAs(["gnu17", "gnu2x", "gnu89"], staged),
  emptyProgram: "int main(void) { return 0; }\n",
  serverFlags,
  forkServer: runLinkedServer,
  sanitizerFlags: C_SANITIZERS,
  debugging: nativeDebugging(C_SANITIZERS),
  variants: {
    "zeroed-heap": { env: heapFill(255) },
    "patterned-heap": { env: heapFill(85) },
    "zeroed-stack": { flags: ["-ftrivial-auto-var-init=zero"] },
    "patterned-stack": { flags: ["-ftrivial-auto-var-init=pattern"] },
    "checked-comparators": { flags: ["-D_GLIBCXX_DEBUG"] },
    "32-bit-long": { adapted: withNarrowLong },
  },
  sampling: NATIVE_SAMPLING,
  messages: {
    bugs: { "out-of-bounds": /out_of_range/, "bad-comparator": /irreflexive/ },
    exception: /^terminate called|Assertion .* failed/m,
    headline: /^ERROR: AddressSanitizer: /,
  },
  hint: buildHint,
  note: ({ text }) =>
    process.platform === "darwin" && process.arch === "arm64" && /\blong\s+double\b/.test(text)
      ? { kind: "short-long-double" }
      : undefined,
  tracing: ({ probed, command: compiler }) => (/clang/i.test(probed) ? undefined : gcovFor(compiler)),
  // A compiler drops `-iquote` for a folder that is in `-idirafter` too, and would prefer the system's `search.h` to the user's.
  isImportable: ({ name }) => name.endsWith(".h"),
  dependencies: includedHeaders,
  cacheableFlags:
    /^-(?:[DUOI]|g\d?$|std=|pthread$|W(?![lap],)|[fm][\w-]+$|f(?:no-)?sanitize=|ftrivial-auto|stdlib=|march=(?!native))/,
  hasOwnStack: process.platform === "darwin",
  run: runProgram,
};

export const cpp: Language = {
  ...c,
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  command: "g++",
  variable: "CXX",
  mutating: CPP_MUTATING,
  attempts: (staged) => attemptsAs(["gnu++17", "gnu++20", "gnu++14", "gnu++2b", "gnu++11"], staged),
  // Before C++17, operands are evaluated in another order, so the next program in that file must not inherit such a standard.
  standards: { kept: ["C++17", "C++20", "C++2b"], signOfAnother: OTHER_STANDARD },
  precompiled: precompiledLibrary,
  sanitizerFlags: CPP_SANITIZERS,
  debugging: nativeDebugging(CPP_SANITIZERS),
};
