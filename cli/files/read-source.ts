import { fstatSync, readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { UserError } from "../../problems/errors.js";
import { pastByteLimit, readFileWithin } from "../../problems/files.js";
import { MAX_INPUT_BYTES } from "../../problems/limits.js";
import { warn } from "../render/terminal.js";

const STDIN = 0;

/** The bytes of a file, or of standard input when there is no file or it is `-`. */
export async function readSource(file = "-"): Promise<Uint8Array> {
  if (file !== "-") return readFileWithin(file, MAX_INPUT_BYTES);
  const tooLarge = (): Error => pastByteLimit("the input", MAX_INPUT_BYTES);
  const stats = fstatSync(STDIN);
  if (stats.size > MAX_INPUT_BYTES) throw tooLarge();
  if (stats.isDirectory()) throw new UserError("cannot read the input: it is a folder");
  if (stats.isFile()) return readFileSync(STDIN);

  if (isatty(STDIN))
    warn("waiting for the input on this terminal. Paste it and press Ctrl-D, or name a file");
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > MAX_INPUT_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
