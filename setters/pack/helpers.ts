/** The format becomes a validator, and testlib's helpers get scripts by which Kattis can call them. Kattis's own need only be copied. */

import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { KATTIS_STATUSES, TESTLIB } from "../../judge/helpers/convention.js";
import { buildHelper } from "../../judge/programs/build/build.js";
import type { Program } from "../../judge/programs/build/program.js";
import { supportFile } from "../../judge/programs/languages/language.js";
import { shellQuote } from "../../judge/programs/run/shell.js";
import { skeletonFor } from "../../judge/skeletons/skeleton.js";
import type { PackageJudge } from "../package-judge.js";
import { KATTIS_FILE } from "../packages/kattis.js";
import { ownFilesOf } from "../program-files.js";
import type { PackedFiles } from "./packed-files.js";

interface Scripted {
  readonly build?: string;
  readonly command: string;
}

/** With the standard and the flags that it was verified with. Its headers keep their places, below the top of the package. */
const compiled =
  (compiler: string) =>
  (file: string, { label }: Program): Scripted => ({
    build: [
      `"\${${compiler}}" -O2 -DONLINE_JUDGE -fsigned-char -std=${label.replace(/^C/, "gnu")}`,
      `-idirafter ${shellQuote(dirname(file))} -idirafter . -o ${shellQuote(`${file}.bin`)} ${shellQuote(file)} -lm`,
    ].join(" "),
    command: `"$here"/${shellQuote(`${file}.bin`)}`,
  });

const SCRIPTED: Record<string, ((file: string, program: Program) => Scripted) | undefined> = {
  Python: (file) => ({ command: `python3 "$here"/${shellQuote(file)}` }),
  C: compiled("CC:-gcc"),
  "C++": compiled("CXX:-g++"),
};

const STAND_IN = "bits/stdc++.h";

const { valid, invalid } = KATTIS_STATUSES;

export async function addHelpers(files: PackedFiles, packageJudge: PackageJudge): Promise<void> {
  const { setting, problem } = packageJudge;
  const { checker, interactor, validators } = setting;
  const { jury, helpers } = await packageJudge.open();
  if (problem)
    files.set(
      join(files.freeName("input_validators/format"), "validate.py"),
      skeletonFor(problem.judgeFormat, "validator.py", KATTIS_STATUSES),
    );
  for (const { path } of validators.filter(({ madeFor }) => madeFor !== "kattis")) {
    const folder = files.freeName("input_validators/rules");
    const validator = await addSources(files, folder, await buildHelper(jury.shells, path));
    addScripts(files, folder, [validator], validator.command, "*");
  }

  const judges = [checker, interactor].filter((helper) => helper !== undefined);
  if (judges.some(({ madeFor }) => madeFor !== "kattis")) {
    const folder = files.freeName(files.isLegacy ? "output_validators/judge" : "output_validator");
    const launches: Scripted[] = [];
    for (const judge of helpers.judges) launches.push(await addSources(files, folder, judge));
    // An interactor may leave a part of the verdict to a checker.
    const [output, message] = ['"$3/output"', '"$3/judgemessage.txt"'];
    const listen = interactor ? `${launches[0].command} "$1" ${output} "$2" 2>${message}` : `cat >${output}`;
    const check = checker ? ` && ${launches.at(-1)?.command} "$1" ${output} "$2" >${message} 2>&1` : "";
    addScripts(files, folder, launches, listen + check, TESTLIB.rejections.join("|"));
  } else if (judges.length === 0 || setting.kind === "kattis") return;
  const { settings } = files;
  if (files.isLegacy) settings.set("validation", interactor ? "custom interactive" : "custom");
  else if (interactor) settings.set("type", "interactive");
  files.set(KATTIS_FILE, String(settings));
}

/** Makes a folder one program. `line` runs its helpers, and leaves a testlib status. */
function addScripts(
  files: PackedFiles,
  folder: string,
  helpers: Scripted[],
  line: string,
  rejections: string,
): void {
  const script = (...body: string[]): string => ["#!/bin/sh", 'here=$(dirname "$0")', ...body, ""].join("\n");
  const builds = helpers.flatMap(({ build }) => build ?? []);
  const exit = `case $? in 0) exit ${valid} ;; ${rejections}) exit ${invalid} ;; *) exit 1 ;; esac`;
  files.set(join(folder, "build"), script("set -e", 'cd "$here"', ...builds));
  files.set(join(folder, "run"), script(line, exit));
}

async function addSources(files: PackedFiles, folder: string, helper: Program): Promise<Scripted> {
  const { root } = files.source;
  const { source, language, name } = helper;
  const scripted = SCRIPTED[language?.name ?? ""];
  if (!source || !scripted)
    throw new UserError(
      `${name} cannot be packed. A helper must be in C, C++ or Python, or be written for Kattis`,
    );
  const main = join(source.home, name);
  files.set(join(folder, relative(root, main)), source.text, main);
  for (const part of await ownFilesOf(helper)) {
    if (relative(root, part).startsWith("..") || !isInside(root, part))
      throw new UserError(`${name} reads ${part}, which lies outside the package. Copy it there`);
    files.set(join(folder, relative(root, part)), readFileSync(part), part);
  }
  const standIn = supportFile(`include/${STAND_IN}`);
  if ((await helper.dependencies?.())?.installed?.includes(standIn))
    files.set(join(folder, STAND_IN), readFileSync(standIn));
  return scripted(`./${relative(root, main)}`, helper);
}
