/** Scripts that let Kattis call a helper which was written as testlib's are. */

import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { KATTIS_STATUSES, TESTLIB } from "../../judge/helpers/convention.js";
import type { Package } from "../../judge/package.js";
import type { Program } from "../../judge/programs/build/program.js";
import { supportFile } from "../../judge/programs/languages/language.js";
import { shellQuote } from "../../judge/programs/run/shell.js";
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

export async function addValidator(files: PackedFiles, validator: Program): Promise<void> {
  await addWrapped(files, "input_validators/rules", [validator], ([command]) => [command], "*");
}

/** An interactor may leave a part of the verdict to a checker. */
export async function addJudge(
  files: PackedFiles,
  folder: string,
  { checker, interactor }: Package,
  judges: Program[],
): Promise<void> {
  const [output, message] = ['"$3/output"', '"$3/judgemessage.txt"'];
  const lines = (commands: string[]): string[] => {
    const first = interactor ? `${commands[0]} "$1" ${output} "$2" 2>${message}` : `cat >${output}`;
    return [checker ? `${first} && ${commands.at(-1)} "$1" ${output} "$2" >${message} 2>&1` : first];
  };
  await addWrapped(files, folder, judges, lines, TESTLIB.rejections.join("|"));
}

/** A folder that is one program. `lines` gets the command of each helper, and leaves a testlib status. */
async function addWrapped(
  files: PackedFiles,
  wanted: string,
  helpers: Program[],
  lines: (commands: string[]) => string[],
  rejections: string,
): Promise<void> {
  const folder = files.freeName(wanted);
  const launches: Scripted[] = [];
  for (const helper of helpers) launches.push(await addSources(files, folder, helper));
  const script = (...body: string[]): string => ["#!/bin/sh", 'here=$(dirname "$0")', ...body, ""].join("\n");
  files.set(
    join(folder, "build"),
    script("set -e", 'cd "$here"', ...launches.flatMap(({ build }) => build ?? [])),
  );
  files.set(
    join(folder, "run"),
    script(
      ...lines(launches.map(({ command }) => command)),
      `case $? in 0) exit ${valid} ;; ${rejections}) exit ${invalid} ;; *) exit 1 ;; esac`,
    ),
  );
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
