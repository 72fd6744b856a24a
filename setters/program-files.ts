/** The files of this machine that a program needs. */

import { existsSync, readFileSync } from "node:fs";
import { toText } from "../foundation/text.js";
import type { Program } from "../judge/programs/build/program.js";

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
