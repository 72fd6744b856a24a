/** Finds a package and reads it. A plain problem folder counts as one, so that it can grow into one. */

import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { requireInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { FORMAT_FILE, helpersIn, samplePaths } from "../../judge/folder/problem-folder.js";
import { answerPathBeside } from "../../judge/folder/saved-tests.js";
import type { Test } from "../../judge/known-tests.js";
import {
  isAccepted,
  NO_FLAGS,
  type Package,
  type PackageTest,
  SECRET_FOLDER,
  USUAL_MARGINS,
} from "../../judge/package.js";
import { PackageFiles } from "./package-files.js";
import { inOrderOfTrust, submissionsIn } from "./submissions.js";

const SIGNS = { kattis: "problem.yaml", polygon: "problem.xml" };

/** As deep as `submissions/accepted/name/main.py`. */
const MAX_DEPTH = 3;

const isPackage = (folder: string): boolean =>
  Object.values(SIGNS).some((file) => lstatSync(join(folder, file), { throwIfNoEntry: false })) ||
  existsSync(join(folder, "submissions/accepted"));

/** The package that a program is a submission of, or lies at the top of. */
export function packageAround(folder: string): string | undefined {
  const above = Array.from({ length: MAX_DEPTH }, (_, depth) => join(folder, "../".repeat(depth)));
  const submissions = above.find((path) => ["submissions", "solutions"].includes(basename(resolve(path))));
  return [folder, ...(submissions ? [join(submissions, "..")] : [])].find(isPackage);
}

/** Its parsers are loaded only here, since most commands meet no package. */
export async function loadPackage(path: string): Promise<Package> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${path} is no folder`);
  const files = new PackageFiles(path);
  for (const name of [...Object.values(SIGNS), FORMAT_FILE]) requireInside(path, join(path, name));
  const own = files.find(SIGNS.kattis)
    ? (await import("./kattis.js")).kattisPackage(files)
    : files.find(SIGNS.polygon)
      ? (await import("./polygon.js")).polygonPackage(files, SIGNS.polygon)
      : await folderAsPackage(files);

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
    submissions: inOrderOfTrust(own.submissions),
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

async function folderAsPackage(files: PackageFiles): Promise<Package> {
  const { groupsAt } = await import("./test-groups.js");
  const submissions = submissionsIn(files);
  const brute = submissions.some(isAccepted) ? undefined : within(files, helpersIn(files.root, ["ref"]).ref);
  const expected = { label: "accepted", failures: [], mayPass: true };
  return {
    kind: "folder",
    path: files.root,
    name: basename(resolve(files.root)),
    tests: groupsAt(files, SECRET_FOLDER).flatMap(({ tests }) => tests),
    submissions: brute
      ? [{ name: `accepted/${basename(brute)}`, path: brute, expected }, ...submissions]
      : submissions,
    validators: [],
    limits: {},
    margins: USUAL_MARGINS,
    secret: { folder: SECRET_FOLDER, flags: NO_FLAGS },
    unsupported: [],
  };
}

/** A test that several groups share comes once. The samples come first, and then the others from the smallest. */
export function testsOf({ tests }: Package): Test[] {
  const distinct = new Map(tests.toReversed().map((test) => [realpathSync(test.input), test]));
  const read = [...distinct.values()].reverse().map(({ input, answer, isSample, flags }) => ({
    name: input,
    input: readFileWithin(input, MAX_INPUT_BYTES),
    answer: answer === undefined ? undefined : readFileWithin(answer, MAX_INPUT_BYTES),
    isSecret: !isSample,
    flags,
  }));
  const rank = ({ isSecret, input }: Test): number => (isSecret ? 1 + input.length : 0);
  return read.sort((a, b) => rank(a) - rank(b));
}
