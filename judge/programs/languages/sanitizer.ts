import { basename } from "node:path";
import type { RuntimeBug } from "../../findings/causes.js";
import type { Report } from "../solution.js";
import { withUsersNames } from "./language.js";

export const C_SANITIZERS = [
  "-O1",
  "-g",
  "-fsanitize=address,undefined",
  // An empty array, and a null pointer to no bytes, are undefined on paper and harmless everywhere.
  "-fno-sanitize=vla-bound,nonnull-attribute",
  "-fno-omit-frame-pointer",
];

export const CPP_SANITIZERS = [
  ...C_SANITIZERS,
  // C++20 defines a left shift of any value.
  "-fno-sanitize=shift-base",
  // The libraries' own checks see an index that is past a vector's size but within its capacity. libc++ has them from 18 on.
  "-D_GLIBCXX_ASSERTIONS",
  "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/** The leak check costs seconds a run on some systems, and no judge minds a leak. */
export const asanOptions = (...more: string[]): string =>
  ["detect_leaks=0", "allocator_may_return_null=1", ...more].join(":");

/** Handling an abort gives a failed assertion of the library its stack trace. */
export const sanitizerEnv = (...more: string[]): Record<string, string> => ({
  ASAN_OPTIONS: asanOptions("handle_abort=1", "color=never", ...more),
  UBSAN_OPTIONS: "print_stacktrace=1:color=never",
});

const START = /^(?=.*: runtime error: |=+\d+=+ERROR: AddressSanitizer: )/m;
const LOCATION = /(?<!\S)(\/[^\n]*?):(\d+)(?=[:\s]|$)/g;
const SORT_FRAME = /^\s*#\d+ .*\b__(?:unguarded_|insertion_sort|introsort|introselect)/m;
const LIBRARY_ASSERTION = /^.*\/c\+\+\/.*:\d+: .*[Aa]ssertion '?(.*?)'? failed/m;

/** What a sanitizer or a library prints that tells a program's author nothing. */
const CLUTTER = [
  // The map of shadow memory, and its legend.
  /^Shadow bytes around[\s\S]*?(?:^=+\d+=+ABORTING\n|$(?![\s\S]))/gm,
  // Every frame but those in the user's files.
  /^ +#\d+ 0x\w+ (?!in .* \/(?!build\/|.*(?:\/include\/|sanitizer)).*:\d+$).*\n\n?/gm,
  // The lines around a report. That of an abort is wanted only for its frames.
  /^(?:={65}|AddressSanitizer(?::DEADLYSIGNAL| can not .*)|SUMMARY: \w+Sanitizer.*|.*AddressSanitizer: ABRT .*)\n/gm,
  /(?<=[^=\n])={65}$|^(?:=+\d+=+ABORTING|HINT: this may be a false.*\n.*longjmp.*)\n/gm,
  // Addresses of code, and the number of the process.
  /(?<=^ +#\d+) 0x\w+|^=+\d+=+(?=ERROR: Address|The signal|Hint: )|(?<=AddressSanitizer: .*?) (?:\(|at )pc 0x.*/gm,
  // The signature of the library's function whose assertion has failed.
  /\/\S*\/c\+\+\/\S*:\d+: .*: (?=Assertion ')/g,
];

export const withoutClutter = (stderr: string): string =>
  /Sanitizer|^ +#\d+ 0x|: Assertion '/m.test(stderr)
    ? CLUTTER.reduce((text, part) => text.replace(part, ""), stderr)
    : stderr;

/** From here on, the address sanitizer is ending the program. */
export const FATAL_REPORT =
  /^={65}\n(?:==\d+==)?ERROR|ERROR: AddressSanitizer|AddressSanitizer:DEADLYSIGNAL/m;

const BUGS: [RuntimeBug, RegExp][] = [
  ["stack-overflow", /stack-overflow/],
  ["out-of-bounds", /out of bounds|buffer-(?:over|under)flow|container-overflow/],
  ["division-by-zero", /division by zero/],
  ["int32-overflow", /(?:signed integer overflow|left shift of \d|shift exponent \d).*type 'int'/],
  ["int64-overflow", /signed integer overflow.*type 'long/],
];

/** The reports in a sanitized run's standard error. A line of code has at most one that is fatal and one that is not. */
export function parseReports(stderr: string, name: string, home: string): Report[] {
  const reports: Report[] = [];
  for (const block of stderr.split(START)) {
    const undefinedBehaviour = /^.*: runtime error: (.*)/.exec(block)?.[1];
    const fatal = /^=+\d+=+ERROR: AddressSanitizer: ([\w-]+)/.exec(block)?.[1];
    const message = undefinedBehaviour ?? (fatal === "ABRT" ? libraryAssertion(stderr) : fatal);
    if (!message) continue;
    // A toolchain can lie anywhere, even below the user's folder, but its headers are in one called include.
    const isOwn = (path: string): boolean =>
      withUsersNames(path, name) !== path ||
      (path.startsWith(home) && !/\/include\/|sanitizer/.test(path.slice(home.length)));
    const [, path, line] = [...block.matchAll(LOCATION)].find((match) => isOwn(match[1])) ?? [];
    const [bug] = BUGS.find(([, sign]) => sign.test(message)) ?? [];
    const location = path ? `${withUsersNames(basename(path), name)}:${line}` : name;
    const isFatal = fatal !== undefined;
    if (!reports.some((other) => other.location === location && other.isFatal === isFatal))
      reports.push({ location, message, bug, isFatal, isInSort: SORT_FRAME.test(block) });
  }
  return reports;
}

/** Any other abort is the program's own doing. */
function libraryAssertion(stderr: string): string | undefined {
  const condition = LIBRARY_ASSERTION.exec(stderr)?.[1];
  if (!condition) return undefined;
  const isBounds = /size\(\)|empty\(\)|_M_len|_Nm/.test(condition);
  return `${isBounds ? "out of bounds in a container" : "a misuse of the library"}: \`${condition}\` does not hold`;
}

/** Sanitized frames are larger, so their overflow says nothing about a run that went well. */
export function withoutStackOverflow(reports: Report[] = []): Report[] {
  return reports.filter(({ bug }) => bug !== "stack-overflow");
}
