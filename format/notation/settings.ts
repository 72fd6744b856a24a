/** The lines in which a format gives its problem's limits and files, and how answers are compared. */

import { FILE_NAME } from "../model.js";
import { NUMBER } from "./arithmetic.js";
import type { Context } from "./context.js";

const UNITS: Record<string, Record<string, number>> = {
  time: { s: 1, ms: 1e-3 },
  memory: { mb: 1, mib: 1, gb: 1024, gib: 1024, kb: 1 / 1024, kib: 1 / 1024 },
};

/** Says whether the line is one of them. */
export function parseSetting({ builder: { settings }, line }: Context): boolean {
  const amount = (word: string, max: number): number => {
    const complain = line.mark();
    let value = Number(line.expect(NUMBER, "a number"));
    if (UNITS[word]) {
      const unit = new RegExp(
        `(?:${Object.keys(UNITS[word])
          .flatMap((name) => [name, name.toUpperCase(), name.toUpperCase().replace("I", "i")])
          .join("|")})\\b`,
      );
      value *=
        UNITS[word][line.expect(unit, `a unit, such as \`${word === "time" ? "s" : "MB"}\``).toLowerCase()];
    }
    return value > 0 && value <= max ? value : complain(`expected a ${word} above 0 and up to ${max}`);
  };
  const file = (): string | undefined => {
    const name = line.expect(
      new RegExp(`${FILE_NAME.source}|-`),
      "the name of a file, or `-` for a standard stream",
    );
    return name === "-" ? undefined : name;
  };
  if (line.takeWord("files")) settings.files = { input: file(), output: file() };
  else if (line.takeWord("time")) settings.seconds = amount("time", 1e6);
  else if (line.takeWord("memory")) settings.megabytes = amount("memory", 1e6);
  else if (line.takeWord("tolerance")) settings.tolerance = amount("tolerance", 1);
  else if (line.takeWord("ignore case")) settings.ignoreCase = true;
  else return false;
  line.expectEnd();
  return true;
}
