import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Bytes are UTF-8, or UTF-16 where a byte-order mark says so. */
export function toText(source: string | Uint8Array): string {
  return typeof source === "string" ? source : legacyHookDecode(source);
}

/** JavaScript's white space, which has the no-break and full-width spaces, and the zero-width ones. */
export const SPACE = /[\s\u0085\u200b\u2060]/;
/** Those of them that are not ASCII. */
export const OTHER_SPACES = /[^\S\t-\r ]|[\u0085\u200b\u2060]/g;
export const LINE_END = /\r\n|[\n\r\u0085\u2028\u2029]/;

/** The same text, with ASCII's space and line feed instead of all others. */
export function withAsciiSpaces(text: string): string {
  return text.replace(/[\u0085\u2028\u2029]/g, "\n").replace(OTHER_SPACES, " ");
}

/** The same text, with a line feed instead of each CRLF or lone CR. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** A list of names, of which only the first few are spelt out. */
export function someOf(names: readonly string[], most = 4): string {
  return names.length > most + 1
    ? `${names.slice(0, most).join(", ")} and ${names.length - most} more`
    : names.join(", ");
}
