/** The files of this machine that a program needs, and the key that stands for them. */

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { memoized } from "../foundation/memoized.js";
import { toText } from "../foundation/text.js";
import type { Helper } from "../judge/helpers/convention.js";
import type { Program } from "../judge/programs/build/program.js";
import { digestOf } from "./verdict-cache.js";

/** The user's headers and modules that go into a program. */
export async function ownFilesOf(program?: Program): Promise<string[]> {
  return (await program?.dependencies?.())?.own.filter((path) => existsSync(path)) ?? [];
}

const QUOTED_PATH = /(?<=["'])\/(?!(?:dev|proc|sys|usr|bin)\/)[^"'\n/]+\/[^"'\n]+(?=["'])/g;

/** A file or a folder that a helper names by its whole path. No toolchain lists that, and no judge has it. */
export async function fixedPathIn(helper: Program): Promise<string | undefined> {
  const texts = [
    helper.source?.text ?? "",
    ...(await ownFilesOf(helper)).map((path) => toText(readFileSync(path))),
  ];
  return texts.flatMap((text) => text.match(QUOTED_PATH) ?? []).find((path) => existsSync(path));
}

/** A program that may depend on anything has one that holds for this run alone. */
export const programKeyOf = memoized(
  async (program: Helper): Promise<string> =>
    digestOf((await program.fingerprint?.()) ?? randomUUID(), Boolean(program.convention)),
);

export const helperKeyOf = memoized(
  async (helper: Helper): Promise<string> =>
    (await fixedPathIn(helper)) ? randomUUID() : programKeyOf(helper),
);
