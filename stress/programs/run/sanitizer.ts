import { basename } from "node:path";
import type { Report } from "../../judge/runner.js";
import type { Program } from "../build/build.js";

export const SANITIZER_ENV = {
  // The leak check costs seconds a run on some systems, and no judge minds a leak.
  ASAN_OPTIONS: "detect_leaks=0:allocator_may_return_null=1:color=never",
  UBSAN_OPTIONS: "print_stacktrace=1:color=never",
};

const START = /^(?=.*: runtime error: |=+\d+=+ERROR: AddressSanitizer: )/m;
const LOCATION = /(\/[^\n:]*):(\d+)/g;
const SYSTEM = /^\/(?:usr|lib|opt|build|Library|Applications)\/|libsanitizer|compiler-rt|\/(?:csu|sysdeps)\//;

/** The reports in a sanitized run's standard error, one for each line of the user's code. */
export function parseReports(stderr: string, program: Program): Report[] {
  const reports = new Map<string, Report>();
  for (const block of stderr.split(START)) {
    const undefinedBehaviour = /^.*: runtime error: (.*)/.exec(block)?.[1];
    const badAddress = /^=+\d+=+ERROR: AddressSanitizer: ([\w-]+)/.exec(block)?.[1];
    const message = undefinedBehaviour ?? badAddress;
    if (!message) continue;
    const isOwn = (path: string): boolean => basename(path) === program.name || !SYSTEM.test(path);
    const [, path, line] = [...block.matchAll(LOCATION)].find((match) => isOwn(match[1])) ?? [];
    const where = path ? `${basename(path)}:${line}` : program.name;
    const isFatal = badAddress !== undefined || (reports.get(where)?.isFatal ?? false);
    // The first report on a line is the more exact: it gives the index, where the second gives an address.
    reports.set(where, { where, message: reports.get(where)?.message ?? message, isFatal });
  }
  return [...reports.values()];
}
