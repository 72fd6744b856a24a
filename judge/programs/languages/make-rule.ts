/** Compilers list the files that they read as a rule for `make`. */

import { readFileSync } from "node:fs";

/** Those of the first rule in a file, which a compiler that has failed may not have written. */
export function prerequisitesIn(listing: string): string[] {
  const [rule] = readFileSync(listing, { encoding: "utf8", flag: "a+" }).replaceAll("\\\n", " ").split("\n");
  const words = rule.match(/(?:\\ |\S)+/g) ?? [];
  return words
    .slice(words.findIndex((word) => word.endsWith(":")) + 1)
    .map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"));
}
