/** Compilers list the files that they read as a rule for `make`. */

/** Those of the first rule. */
export function prerequisitesIn(rules: string): string[] {
  const [rule] = rules.replaceAll("\\\n", " ").split("\n");
  const words = rule.match(/(?:\\ |\S)+/g) ?? [];
  return words
    .slice(words.findIndex((word) => word.endsWith(":")) + 1)
    .map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"));
}
