/** Skips the lines that people paste above an input, such as "Sample Input 1". */
import { quoted } from "../../foundation/errors.js";
import type { Repeat } from "../items.js";
import type { Scanner } from "./scanner.js";

/** Starts with a word of letters, or is a rule or a code fence. Data starts with a number. */
const isAtHeading = (scanner: Scanner): boolean =>
  !/^[+-]?\d/.test(scanner.peekWord()) && /\p{L}|^[`=~-]{3,}\s*$/u.test(scanner.restOfLine().slice(0, 200));

export function startsWithNumber({ body: [first, second] }: Repeat): boolean {
  if (first.kind !== "integer" || first.spelling?.isWord) return false;
  const isOpenEnded =
    first.unstated?.of === "rounds" && first.unstated.closingLine.every((word) => /^-?\d+$/.test(word));
  return !first.unstated || (isOpenEnded && second.kind === "repeat" && startsWithNumber(second));
}

/** Skips the headings, unless there is nothing else: then the first of them is the mistake to name. */
export function skipHeadings(scanner: Scanner, onNote?: (note: string) => void): void {
  scanner.hasMore();
  if (!isAtHeading(scanner)) return;
  const start = scanner.at;
  const heading = scanner.restOfLine();
  do {
    scanner.at = scanner.lineEnd();
    if (!scanner.hasMore()) {
      scanner.at = start;
      return;
    }
  } while (isAtHeading(scanner));
  onNote?.(
    `skipped ${quoted(heading.trim())} above the data, which starts on line ${scanner.lineAt(scanner.at)}`,
  );
}
