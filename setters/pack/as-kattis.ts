/** The settings and the submissions of a plain folder or a Polygon package, in Kattis's legacy format, which every judge reads. */

import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { stringify } from "yaml";
import { isInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { isSameFile } from "../../foundation/files.js";
import { programOf } from "../../judge/open.js";
import type { Submission } from "../../judge/package.js";
import { DEFAULT_LIMITS } from "../../judge/statement.js";
import type { PackageJudge } from "../package-judge.js";
import { KATTIS_FILE } from "../packages/kattis.js";
import { ownFilesOf } from "../program-files.js";
import type { PackedFiles } from "./packed-files.js";

const FOLDERS: Record<string, string | undefined> = {
  "": "accepted",
  "wrong-answer": "wrong_answer",
  "wrong-answer,output-limit": "wrong_answer",
  "time-limit": "time_limit_exceeded",
  "memory-limit": "run_time_error",
  "runtime-error,memory-limit": "run_time_error",
};

export async function addSettings(
  files: PackedFiles,
  packageJudge: PackageJudge,
  name: string,
): Promise<void> {
  const { setting, limits } = packageJudge;
  const { checker, interactor } = setting;
  const { tolerance, ignoreCase } = (await packageJudge.jury()).leniency;
  const flags =
    checker || interactor
      ? []
      : [!ignoreCase && "case_sensitive", tolerance && `float_tolerance ${tolerance}`].filter(Boolean);
  const { accepted: time_multiplier, slow: time_safety_margin } = setting.margins;
  const memory = Math.ceil(limits.megabytes ?? DEFAULT_LIMITS.megabytes);
  const settings = {
    name,
    uuid: uuidOf(name, packageJudge.tests[0].digest),
    validator_flags: flags.join(" ") || undefined,
    limits: { memory, time_multiplier, time_safety_margin },
  };
  files.set(KATTIS_FILE, stringify(settings));
}

/** One with headers or modules of its own is a folder. */
export async function addSubmission(
  files: PackedFiles,
  packageJudge: PackageJudge,
  submission: Submission,
): Promise<void> {
  const { name, path, expected } = submission;
  // One that does not build is packed as its one file, and `pack` warns of it.
  const solution = await packageJudge.runnerOf(submission).catch(() => undefined);
  if (solution?.kind === "module")
    throw new UserError(`${name} exports solve, and a judge runs only programs. Move it out of submissions/`);
  const others = await ownFilesOf(programOf(solution)?.program);
  const { source } = files;
  const verdict =
    expected.mayPass && expected.failures.length > 0 ? undefined : FOLDERS[expected.failures.join()];
  const base = statSync(path).isDirectory() ? path : dirname(path);
  const own = source.walk(relative(source.root, path)).map((file) => join(source.root, file));
  const parts = [...own, ...others];
  const isStray = (file: string): boolean =>
    relative(base, file).startsWith("..") || !isInside(source.root, file);
  files.use(...own);
  if (!verdict || parts.some(isStray)) {
    const why = verdict
      ? "that read a file outside their folder"
      : "whose verdict the legacy format has no folder for";
    source.passOver(`submissions ${why}`, relative(source.root, path));
    return;
  }
  const isFolder = parts.length > 1 || base === path || basename(name) !== basename(path);
  const home = join("submissions", verdict, isFolder ? basename(name, extname(name)) : "");
  for (const file of parts) {
    const isMain = isFolder && isSameFile(file, path) && file.endsWith(".py");
    const packed = join(home, isMain ? "main.py" : relative(base, file));
    if (files.contents.has(packed))
      throw new UserError(
        `two files would both be packed as ${packed}. Rename ${relative(source.root, path)}`,
      );
    files.set(packed, readFileSync(file), file);
  }
}

/** A problem that is packed again keeps it, so that a judge knows it for the same. */
function uuidOf(...parts: string[]): string {
  return hash("sha256", parts.join()).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}
