import { fstatSync, readFileSync } from "node:fs";

import { UserError } from "../../foundation/errors.js";
import { pastByteLimit, readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { warn } from "../render/terminal.js";

const STDIN = 0;

/** The bytes of a file, or of standard input when there is no file or it is `-`. */
export async function readSource(
  file = "-",
  what = "the input",
  limit = MAX_INPUT_BYTES,
): Promise<Uint8Array> {
  if (file !== "-") return readFileWithin(file, limit);
  const tooLarge = (): Error => pastByteLimit(what, limit);
  const stats = fstatSync(STDIN);
  if (stats.size > limit) throw tooLarge();
  if (stats.isDirectory()) throw new UserError(`cannot read ${what}: it is a folder`);
  if (stats.isFile()) return readFileSync(STDIN);

  if (process.stdin.isTTY)
    warn(`waiting for ${what} on this terminal. Paste it and press Ctrl-D, or name a file`);
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
