/** Outputs as text and back, with no byte lost. Where one is not UTF-8, a byte such as FF becomes U+DCFF, as in Python. */

import { isUtf8 } from "node:buffer";
import { OTHER_SPACES, toText } from "../foundation/text.js";

export function outputText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString("latin1")
    .replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

export function outputBytes(text: string): Buffer {
  return Buffer.from(text, /[\udc80-\udcff]/u.test(text) ? "latin1" : "utf8");
}

/** An answer as people save it, with any mark and any kind of space. */
export function readAnswer(source: string | Uint8Array): Buffer {
  const text = toText(source);
  if (text.includes("\ufffd")) return Buffer.from(source);
  return Buffer.from(text.replace(OTHER_SPACES, " "));
}
