import { basename } from "node:path";
import type { RuntimeBug } from "../../findings/causes.js";
import type { Report } from "../solution.js";
import { withUsersNames } from "./staged-name.js";

export const SANITIZER_ENV = {
  // The leak check costs seconds a run on some systems, and no judge minds a leak. Handling an abort gives a
  // failed assertion of the library its stack trace.
  ASAN_OPTIONS: "detect_leaks=0:allocator_may_return_null=1:handle_abort=1:color=never",
  UBSAN_OPTIONS: "print_stacktrace=1:color=never",
};

const START = /^(?=.*: runtime error: |=+\d+=+ERROR: AddressSanitizer: )/m;
const LOCATION = /(?<!\S)(\/[^\n]*?):(\d+)(?=[:\s]|$)/g;
const SORT_FRAME = /^\s*#\d+ .*\b__(?:unguarded_|insertion_sort|introsort|introselect)/m;
const LIBRARY_ASSERTION = /^.*\/c\+\+\/.*:\d+: .*Assertion '(.*)' failed/m;

const BUGS: [RuntimeBug, RegExp][] = [
  ["stack-overflow", /stack-overflow/],
  ["out-of-bounds", /out of bounds|buffer-(?:over|under)flow/],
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
    const [fault] = BUGS.find(([, sign]) => sign.test(message)) ?? [];
    const location = path ? `${withUsersNames(basename(path), name)}:${line}` : name;
    const isFatal = fatal !== undefined;
    if (!reports.some((other) => other.location === location && other.isFatal === isFatal))
      reports.push({ location, message, fault, isFatal, isInSort: SORT_FRAME.test(block) });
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
  return reports.filter(({ fault }) => fault !== "stack-overflow");
}
