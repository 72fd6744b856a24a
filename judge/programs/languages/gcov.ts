/** Line coverage for C and C++, from GCC's own counters. */

import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LINKED_SERVER, STAGED_NAME, type Tracing } from "./language.js";

const DRIVER = /\b(?:g?cc|[gc]\+\+)(?=(?:-[\d.]+)?$)/;
const COVERAGE = ["-O0", "--coverage", LINKED_SERVER];

/** The part of `gcov --json-format` that we read. */
interface GcovFile {
  readonly file: string;
  readonly functions: { name: string; execution_count: number }[];
  readonly lines: { line_number: number; count: number; function_name?: string }[];
}

/** A gcov reads only the counters of its own GCC, and is named as that is: gcov-13 beside g++-13. */
export const gcovFor = (compiler: string): Tracing => ({
  // With a pattern in its variables, this build also shows whether one is read unset. That flag needs GCC 12.
  flags: [[...COVERAGE, "-ftrivial-auto-var-init=pattern"], COVERAGE],
  env: (folder) => ({ GCOV_PREFIX: folder, GCOV_PREFIX_STRIP: "999" }),
  async read(folder, built, tool) {
    const counters = readdirSync(folder).find((name) => name.endsWith(`${STAGED_NAME}.gcda`));
    if (!counters) return undefined;
    const notes = counters.replace(/gcda$/, "gcno");
    copyFileSync(join(built, notes), join(folder, notes));
    const gcov = DRIVER.test(compiler) ? compiler.replace(DRIVER, "gcov") : "gcov";
    const { status, stdout } = await tool([gcov, "--json-format", "--stdout", join(folder, counters)]);
    const files: GcovFile[] = status === 0 && stdout.length > 0 ? JSON.parse(stdout.toString()).files : [];
    const own = files.find(({ file }) => file.includes(STAGED_NAME));
    if (!own) return undefined;
    const entered = new Set(own.functions.filter((one) => one.execution_count > 0).map(({ name }) => name));
    const numbers = (lines: GcovFile["lines"]): Set<number> => new Set(lines.map((line) => line.line_number));
    return {
      ran: numbers(own.lines.filter(({ count }) => count > 0)),
      runnable: numbers(own.lines.filter((line) => entered.has(line.function_name ?? ""))),
    };
  },
});
