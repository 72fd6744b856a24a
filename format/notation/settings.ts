/** The lines in which a format gives its problem's limits and files, and how answers are compared. */

import { FILE_NAME } from "../model.js";
import { NUMBER } from "./arithmetic.js";
import type { Context } from "./context.js";

const UNITS: Record<string, number> = { s: 1, ms: 1e-3, kb: 1 / 1024, mb: 1, gb: 1024 };
const MEMORY_UNIT = /(?:[kmg]i?b|[KMG][Ii]?B)\b/;
const FILE = new RegExp(`${FILE_NAME.source}|-`);

/** Says whether the line is one of them. */
export function parseSetting({ builder: { settings }, line }: Context): boolean {
  const amount = (word: string, max: number, units?: RegExp, example?: string): number => {
    const complain = line.mark();
    let value = Number(line.expect(NUMBER, "a number"));
    if (units)
      value *= UNITS[line.expect(units, `a unit, such as \`${example}\``).toLowerCase().replace("i", "")];
    return value > 0 && value <= max ? value : complain(`expected a ${word} above 0 and up to ${max}`);
  };
  const file = (): string | undefined => {
    const name = line.expect(FILE, "the name of a file, or `-` for a standard stream");
    return name === "-" ? undefined : name;
  };
  if (line.takeWord("files")) settings.files = { input: file(), output: file() };
  else if (line.takeWord("time")) settings.seconds = amount("time", 1e6, /(?:m?s|M?S)\b/, "s");
  else if (line.takeWord("memory")) settings.megabytes = amount("memory", 1e6, MEMORY_UNIT, "MB");
  else if (line.takeWord("tolerance")) settings.tolerance = amount("tolerance", 1);
  else if (line.takeWord("ignore case")) settings.ignoreCase = true;
  else return false;
  line.expectEnd();
  return true;
}
