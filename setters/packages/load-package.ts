/** Finds a package and reads it. A plain problem folder is one that lacks some parts. */

import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { requireInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { FORMAT_FILE, helpersIn, samplePaths } from "../../judge/folder/problem-folder.js";
import { answerPathBeside } from "../../judge/folder/saved-tests.js";
import {
  isAccepted,
  type Package,
  type PackageTest,
  SECRET_FOLDER,
  type Submission,
} from "../../judge/package.js";
import { PackageFiles } from "./package-files.js";
import { inOrderOfTrust } from "./submissions.js";

const SIGNS = { kattis: "problem.yaml", polygon: "problem.xml" };

/** As deep as `submissions/accepted/name/main.py`. */
const MAX_DEPTH = 3;

const isPackage = (folder: string): boolean =>
  Object.values(SIGNS).some((file) => lstatSync(join(folder, file), { throwIfNoEntry: false })) ||
  ["submissions/accepted", SECRET_FOLDER].some((part) => existsSync(join(folder, part)));

/** The package that a program is a submission of, or lies at the top of. */
export function packageAround(folder: string): string | undefined {
  const above = Array.from({ length: MAX_DEPTH }, (_, depth) => join(folder, "../".repeat(depth)));
  const submissions = above.find((path) => ["submissions", "solutions"].includes(basename(resolve(path))));
  return [folder, ...(submissions ? [join(submissions, "..")] : [])].find(isPackage);
}

/** Its parsers are loaded only here, since most commands meet no package. */
export async function loadPackage(path: string): Promise<Package> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${path} is not a folder. Name the folder of a problem`);
  const files = new PackageFiles(path);
  for (const name of [...Object.values(SIGNS), FORMAT_FILE]) requireInside(path, join(path, name));
  const own =
    files.find(SIGNS.polygon) && !files.find(SIGNS.kattis)
      ? (await import("./polygon.js")).polygonPackage(files, SIGNS.polygon)
      : (await import("./kattis.js")).kattisPackage(files);
  // What `new` writes lies at the top, and counts where the package has no such helper.
  const helpers = helpersIn(path, ["checker", "interactor", "validator"]);
  const [checker, interactor, validator] = [helpers.checker, helpers.interactor, helpers.validator].map(
    (file) => (file && files.find(basename(file)) ? { path: file } : undefined),
  );

  const named = new Set(own.tests.map(({ name }) => name));
  return {
    ...own,
    tests: [...samplesIn(files).filter(({ name }) => !named.has(name)), ...own.tests],
    statement: own.statement ?? statementIn(files),
    checker: own.checker ?? checker,
    interactor: own.interactor ?? interactor,
    validators: validator ? [...own.validators, validator] : own.validators,
    submissions: inOrderOfTrust([...bruteForceIn(files, own), ...own.submissions]),
    unsupported: files.unsupported,
  };
}

const within = (files: PackageFiles, path?: string): string | undefined =>
  path && files.find(relative(files.root, path));

/** Those that `init` or another tool has saved. They count in every kind of package. */
function samplesIn(files: PackageFiles): PackageTest[] {
  return samplePaths(files.root).flatMap((input) => {
    const [name, answer] = [relative(files.root, input), within(files, answerPathBeside(input))];
    return within(files, input) ? { name, input, answer, group: "samples", isSample: true } : [];
  });
}

function statementIn(files: PackageFiles): string | undefined {
  const texts = ["statement", "problem_statement"]
    .flatMap((folder) => files.list(folder))
    .filter((name) => /problem(?:\.[\w-]+)?\.(?:tex|md)$/.test(name));
  const name =
    texts.find((text) => /problem(?:\.en)?\.\w+$/.test(text)) ??
    texts[0] ??
    files.list(".").find((file) => /^statement\.(?:tex|md|txt)$/.test(file));
  return name && files.find(name);
}

/** It stands in for an accepted submission, until there is one. */
function bruteForceIn(files: PackageFiles, { submissions }: Package): Submission[] {
  const path = submissions.some(isAccepted) ? undefined : within(files, helpersIn(files.root, ["ref"]).ref);
  const expected = { label: "accepted", failures: [], mayPass: true };
  return path ? [{ name: `accepted/${basename(path)}`, path, expected }] : [];
}
