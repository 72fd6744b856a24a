/** Scripts that let Kattis call a helper which was written as testlib's are. */

import { readFileSync, statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { isInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { KATTIS_STATUSES, TESTLIB } from "../../judge/helpers/convention.js";
import type { HelperFile, Package } from "../../judge/package.js";
import { languageOf } from "../../programs/languages/all.js";
import { localFilesOf } from "../../programs/local-files.js";
import { shellQuote } from "../../programs/run/shell.js";

const RUNNING: Record<string, ((file: string) => { build?: string; command: string }) | undefined> = {
  Python: (file) => ({ command: `python3 "$here"/${file}` }),
  C: (file) => ({ build: `gcc -O2 -I. -o ${file}.bin ${file} -lm`, command: `"$here"/${file}.bin` }),
  "C++": (file) => ({
    build: `g++ -O2 -std=gnu++17 -I. -o ${file}.bin ${file}`,
    command: `"$here"/${file}.bin`,
  }),
};

const { valid, invalid } = KATTIS_STATUSES;

/** The files of a folder that is one program. `lines` gets the command of each helper, and leaves a testlib status. */
function wrapped(
  root: string,
  helpers: HelperFile[],
  lines: (commands: string[]) => string[],
  rejections: string,
): Record<string, Uint8Array> {
  const launches = helpers.map(({ path }) => {
    const launch = RUNNING[languageOf(path)?.name ?? ""]?.(shellQuote(`./${basename(path)}`));
    if (!launch)
      throw new UserError(
        `${path} cannot be packed. A helper must be in C, C++ or Python, or be written for Kattis`,
      );
    return launch;
  });
  const sources = helpers
    .flatMap(({ path }) => localFilesOf(path).map((file) => [relative(dirname(path), file), file]))
    .filter(([, file]) => statSync(file, { throwIfNoEntry: false })?.isFile());
  const [stray] = sources.filter(([name, file]) => name.startsWith("..") || !isInside(root, file));
  if (stray) throw new UserError(`a helper reads ${stray[1]}, which lies outside its folder. Copy it there`);
  const script = (...body: string[]): Uint8Array =>
    Buffer.from(["#!/bin/sh", 'here=$(dirname "$0")', ...body, ""].join("\n"));
  return {
    ...Object.fromEntries(sources.map(([name, file]) => [name, readFileSync(file)])),
    build: script("set -e", 'cd "$here"', ...launches.flatMap(({ build }) => build ?? [])),
    run: script(
      ...lines(launches.map(({ command }) => command)),
      `case $? in 0) exit ${valid} ;; ${rejections}) exit ${invalid} ;; *) exit 1 ;; esac`,
    ),
  };
}

export function wrappedValidator(root: string, validator: HelperFile): Record<string, Uint8Array> {
  return wrapped(root, [validator], ([command]) => [command], "*");
}

/** An interactor may leave a part of the verdict to a checker. */
export function wrappedJudge({ path, checker, interactor }: Package): Record<string, Uint8Array> {
  const helpers = [interactor, checker].filter((helper) => helper !== undefined);
  const [output, message] = ['"$3/output"', '"$3/judgemessage.txt"'];
  const lines = (commands: string[]): string[] => {
    const first = interactor ? `${commands[0]} "$1" ${output} "$2" 2>${message}` : `cat >${output}`;
    return [checker ? `${first} && ${commands.at(-1)} "$1" ${output} "$2" >${message} 2>&1` : first];
  };
  return wrapped(path, helpers, lines, TESTLIB.rejections.join("|"));
}
