/** Measures `init` and the default hunt on problems whose bugs are known. It runs the command, so it can measure any build. */

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import * as v from "valibot";
import type { Control } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { toText } from "../../foundation/text.js";
import type { Hunk } from "../../judge/programs/mutations/mutant.js";

/** A hunt that takes longer has lost its user. */
const PATIENCE_SECONDS = 120;

const HUNT = v.object({
  /** The hunt's own, or `refused` for exit status 2 with no result, or `stopped` where it outlasted our patience. */
  verdict: v.string(),
  seconds: v.number(),
  source: v.nullish(v.string(), null),
  strategy: v.nullish(v.string(), null),
  inputBytes: v.nullish(v.number(), null),
  cause: v.nullish(v.string(), null),
  rule: v.nullish(v.string(), null),
  lines: v.optional(v.array(v.number()), []),
  /** Those that the first edit changes, where one was shown. */
  editedLines: v.optional(v.array(v.number()), []),
  /** Why it was refused. */
  message: v.nullish(v.string(), null),
});

const ENTRY = v.object({
  name: v.string(),
  /** A partial draft has a `not stated` line. */
  draft: v.picklist(["none", "partial", "complete"]),
  faultyLines: v.array(v.number()),
  wrong: v.nullable(HUNT),
  right: v.nullable(HUNT),
});

export const TALLY = v.object({ seed: v.number(), problems: v.array(ENTRY) });

export type TalliedHunt = v.InferOutput<typeof HUNT>;
export type TalliedProblem = v.InferOutput<typeof ENTRY>;
export type Tally = v.InferOutput<typeof TALLY>;

export interface TallyOptions extends Pick<Control, "onProgress"> {
  /** The script of the build to measure. */
  readonly bin: string;
  readonly seed: number;
  /** False leaves out the hunts of the right programs, which take most of the time. */
  readonly right: boolean;
}

export function takeTally(folder: string, options: TallyOptions): Tally {
  const names = readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort();
  if (names.length === 0) throw new UserError(`${folder} holds no problem folder`);
  for (const name of names) {
    const missing = ["statement", "wrong", "right"].find((stem) => !fileOf(join(folder, name), stem));
    if (missing) throw new UserError(`${join(folder, name)} has no ${missing}.*`);
  }
  const problems = names.map((name, done) => {
    options.onProgress?.({ phase: name, done, total: names.length });
    const copy = mkdtempSync(join(tmpdir(), "gridbench-tally-"));
    try {
      cpSync(join(folder, name), copy, { recursive: true });
      return { name, ...tallyProblem(copy, options) };
    } finally {
      rmSync(copy, { recursive: true, force: true });
    }
  });
  return { seed: options.seed, problems };
}

function fileOf(folder: string, stem: string): string | undefined {
  return readdirSync(folder).find((name) => parse(name).name === stem);
}

function tallyProblem(folder: string, options: TallyOptions): Omit<TalliedProblem, "name"> {
  const textOf = (name: string): string =>
    existsSync(join(folder, name)) ? toText(readFileSync(join(folder, name))) : "";
  const [statement = "", wrong = "", right = "", other] = ["statement", "wrong", "right", "other"].map(
    (stem) => fileOf(folder, stem),
  );
  const faultyLines = (textOf("faulty-line.txt").match(/\d+/g) ?? []).map(Number);
  runCommand(folder, options.bin, ["init", statement]);
  const format = textOf("problem.format");
  if (!format) return { draft: "none", faultyLines, wrong: null, right: null };
  return {
    draft: format.includes("# not stated:") ? "partial" : "complete",
    faultyLines,
    wrong: tallyHunt(folder, [wrong, "--ref", right], options),
    right: options.right ? tallyHunt(folder, other ? [right, "--ref", other] : [right], options) : null,
  };
}

function tallyHunt(folder: string, words: string[], { bin, seed }: TallyOptions): TalliedHunt {
  const start = performance.now();
  const { stdout, stderr, error } = runCommand(folder, bin, [
    "hunt",
    ...words,
    "--seed",
    `${seed}`,
    "--json",
  ]);
  const seconds = Math.round(performance.now() - start) / 1000;
  if (error) return v.parse(HUNT, { verdict: "stopped", seconds });
  if (!stdout) {
    const message = stderr.split("\n").find((line) => !line.startsWith("gridbench: using"));
    return v.parse(HUNT, { verdict: "refused", seconds, message });
  }
  const { verdict, source, strategy, counterexample, cause, when, suspects } = JSON.parse(stdout);
  return v.parse(HUNT, {
    verdict,
    seconds,
    source,
    strategy,
    inputBytes: counterexample?.input.length,
    cause: cause?.id,
    rule: when && (when.rule ?? "nearly everything"),
    lines: suspects.map(({ line }: { line: number }) => line),
    editedLines: suspects[0]?.diff?.flatMap(({ line, removed }: Hunk) => removed.map((_, at) => line + at)),
  });
}

function runCommand(
  folder: string,
  bin: string,
  words: string[],
): { stdout: string; stderr: string; error?: Error } {
  return spawnSync(process.execPath, [bin, ...words], {
    cwd: folder,
    encoding: "utf8",
    // An empty cache, so that every tally pays for its builds.
    env: { ...process.env, XDG_CACHE_HOME: join(folder, ".cache") },
    timeout: 1000 * PATIENCE_SECONDS,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
}
