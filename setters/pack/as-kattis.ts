/** The settings, the statement and the submissions of a plain folder or a Polygon package, in Kattis's legacy format, which every judge reads. */

import { hash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { stringify } from "yaml";
import { isInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { isSameFile, readFileWithin } from "../../foundation/files.js";
import { MAX_STATEMENT_BYTES } from "../../foundation/limits.js";
import { toText, withLineFeeds } from "../../foundation/text.js";
import { KATTIS_FILE } from "../../judge/folder/packages/kattis.js";
import type { PackageFiles } from "../../judge/folder/packages/package-files.js";
import { SECRET_FOLDER, type Submission } from "../../judge/package.js";
import { DEFAULT_LIMITS } from "../../problems/statement.js";
import { localFilesOf } from "../../programs/local-files.js";
import type { Examiner } from "../examiner.js";
import { copied, type PackedFiles } from "./packed-files.js";

export const STATEMENT_FILE = "problem_statement/problem.en.tex";

const FOLDERS: Record<string, string | undefined> = {
  "": "accepted",
  "wrong-answer": "wrong_answer",
  "wrong-answer,output-limit": "wrong_answer",
  "time-limit": "time_limit_exceeded",
  "memory-limit": "run_time_error",
  "runtime-error,memory-limit": "run_time_error",
};

export async function asKattis(examiner: Examiner, own: PackageFiles): Promise<PackedFiles> {
  const { setting, limits } = examiner;
  const { path, submissions, checker, interactor, statement } = setting;
  const text = statement
    ? withLineFeeds(toText(readFileWithin(statement, MAX_STATEMENT_BYTES))).trimEnd()
    : "";
  const name = /^\s*# +(.+)/.exec(text)?.[1].trim() ?? setting.name;
  const { tolerance, ignoreCase } = (await examiner.jury()).leniency;
  const flags =
    checker || interactor
      ? []
      : [!ignoreCase && "case_sensitive", tolerance && `float_tolerance ${tolerance}`].filter(Boolean);
  const { accepted: time_multiplier, slow: time_safety_margin } = setting.margins;
  const settings = {
    name,
    uuid: uuidOf(name, setting.tests.slice(0, 1).map(examiner.testOf)[0].digest),
    validator_flags: flags.join(" ") || undefined,
    limits: {
      memory: Math.ceil(limits.megabytes ?? DEFAULT_LIMITS.megabytes),
      time_multiplier,
      time_safety_margin,
    },
  };
  const files: PackedFiles = {
    [KATTIS_FILE]: Buffer.from(stringify(settings)),
    [STATEMENT_FILE]: Buffer.from(statementOf(name, text)),

    ...copied(
      own,
      own.walk(SECRET_FOLDER).filter((file) => file.endsWith(".desc")),
    ),
  };
  for (const submission of submissions) {
    const parts = Object.entries(filesOf(submission, own));
    const [taken] = parts.find(([file]) => file in files) ?? [];
    if (taken)
      throw new UserError(
        `two submissions would both be packed as ${taken}. Rename ${relative(path, submission.path)}`,
      );
    Object.assign(files, Object.fromEntries(parts));
  }
  return files;
}

/** One with headers or modules of its own is a folder. */
function filesOf({ name, path, expected }: Submission, own: PackageFiles): PackedFiles {
  const leftOut = (kind: string): PackedFiles => {
    own.passOver(kind, relative(own.root, path));
    return {};
  };
  const verdict =
    expected.mayPass && expected.failures.length > 0 ? undefined : FOLDERS[expected.failures.join()];
  if (!verdict) return leftOut("submissions whose verdict the legacy format has no folder for");
  const base = statSync(path).isDirectory() ? path : dirname(path);
  const parts = localFilesOf(path).filter((file) => existsSync(file) && statSync(file).isFile());
  if (parts.some((file) => relative(base, file).startsWith("..") || !isInside(own.root, file)))
    return leftOut("submissions that read a file outside their folder");
  const isFolder = parts.length > 1 || base === path || basename(name) !== basename(path);
  const home = join("submissions", verdict, isFolder ? basename(name, extname(name)) : "");
  const nameOf = (file: string): string =>
    isFolder && isSameFile(file, path) && file.endsWith(".py") ? "main.py" : relative(base, file);
  return Object.fromEntries(parts.map((file) => [join(home, nameOf(file)), readFileSync(file)]));
}

/** A problem that is packed again keeps it, so that a judge knows it for the same. */
function uuidOf(...parts: string[]): string {
  return hash("sha256", parts.join()).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** Any text that is not Kattis's own LaTeX is set as it stands. */
function statementOf(name: string, text: string): string {
  if (text.includes("\\problemname")) return `${text}\n`;
  const title = name.replace(/[\\{}$&#^_%~]/g, " ");
  return `\\problemname{${title}}\n\n\\begin{verbatim}\n${text.replaceAll("\\end{verbatim}", "\\end {verbatim}")}\n\\end{verbatim}\n`;
}
