/** The programs of a package, and the verdict that each folder of submissions stands for. */

import { basename, join } from "node:path";
import { isSource } from "../../judge/folder/problem-folder.js";
import { ANY_FAILURE, type Expectation, isAccepted, type Submission } from "../../judge/package.js";
import { hasChecktestdata, isChecktestdata } from "../../judge/programs/build/checktestdata.js";
import { languageOf } from "../../judge/programs/languages/all.js";
import type { PackageFiles } from "./package-files.js";

const EXPECTATIONS: Record<string, Omit<Expectation, "label">> = {
  accepted: { failures: [], mayPass: true },
  wrong_answer: { failures: ["wrong-answer", "output-limit"] },
  time_limit_exceeded: { failures: ["time-limit"] },
  // Kattis has no verdict for memory.
  run_time_error: { failures: ["runtime-error", "memory-limit"] },
  brute_force: { failures: ["time-limit", "runtime-error", "memory-limit"] },
  partially_accepted: { failures: ANY_FAILURE },
  rejected: { failures: ANY_FAILURE },
};

export const PYPY = "pypy3";

/** A file, a folder with one source file or a `main`, or a folder with a script called `run`. */
export function programAt(files: PackageFiles, name: string): string | undefined {
  if (files.isFolder(name)) {
    if (["run", "build"].some((script) => files.find(join(name, script))))
      return files.isWhole(name)
        ? files.find(name)
        : void files.passOver("programs with a link that cannot be followed", name);
    const sources = files.list(name).filter((file) => isSource(file) || isChecktestdata(file));
    const main =
      sources.length === 1
        ? sources[0]
        : sources.find((source) => /^(?:__)?main(?:__)?\.py$/.test(basename(source)));
    return main
      ? programAt(files, main)
      : void files.passOver("programs of several source files, or of none that gridbench runs", name);
  }
  if (isChecktestdata(name))
    return hasChecktestdata()
      ? files.find(name)
      : void files.passOver("scripts for `checktestdata`, which is not installed", name);
  if (!isSource(name)) return void files.passOver("files in no language that gridbench runs", name);
  return /^#!.*python2/.test(files.text(name) ?? "")
    ? void files.passOver("programs in Python 2", name)
    : files.find(name);
}

const isVerdict = (folder: string): boolean => Object.hasOwn(EXPECTATIONS, basename(folder));

export const misnamedIn = (files: PackageFiles): string[] =>
  files.list("submissions").filter((name) => !isVerdict(name) && files.walk(name).some(isSource));

export function submissionsIn(
  files: PackageFiles,
  rules: Pick<Expectation, "isStrict" | "ignoresSamples">,
  usesPyPy: boolean,
): Submission[] {
  return files.list("submissions").flatMap((folder) => {
    const label = basename(folder);
    if (!isVerdict(folder) && !misnamedIn(files).includes(folder))
      files.passOver("what is in submissions/ and is no program", folder);
    if (!isVerdict(folder)) return [];
    const expected = { ...EXPECTATIONS[label], label, ...rules };
    return files.list(folder).flatMap((name) => {
      const path = programAt(files, name);
      const runtime = usesPyPy && path?.endsWith(".py") ? PYPY : undefined;
      return path ? { name: join(label, basename(name)), path, runtime, expected } : [];
    });
  });
}

/** The accepted ones first: the main one, and then by how quick their languages are. */
export function inOrderOfTrust(submissions: readonly Submission[]): Submission[] {
  const rank = (submission: Submission): number => {
    if (!isAccepted(submission)) return 3;
    return submission.expected.label === "main" ? 0 : languageOf(submission.path)?.sanitizerFlags ? 1 : 2;
  };
  return submissions.toSorted((a, b) => rank(a) - rank(b));
}
