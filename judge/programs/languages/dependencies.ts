/** Asks the compilers of C, C++ and Rust which files a program is made of. They list those as a rule for `make`. */

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { holdsAtCoderLibrary } from "./c-libraries.js";
import { type Language, supportFile } from "./language.js";

/** With `-v`, each folder that is searched has a line of its own. */
const SEARCHED = /(?<=^ )\/.*$/gm;

/** `..` leads out of a link's target, and not out of the folder that holds the link. */
const absolute = (path: string): string => (path.includes("../") ? realpathSync.native(path) : resolve(path));

const withoutOutput = (command: string[]): string[] => command.toSpliced(command.indexOf("-o"), 2);

/** Those of the first rule in a file, which a compiler that has failed may not have written. */
function prerequisitesIn(listing: string): string[] {
  const [rule] = readFileSync(listing, { encoding: "utf8", flag: "a+" }).replaceAll("\\\n", " ").split("\n");
  const words = rule.match(/(?:\\ |\S)+/g) ?? [];
  return words
    .slice(words.findIndex((word) => word.endsWith(":")) + 1)
    .map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"));
}

export const rustModules: Language["dependencies"] = async ({ folder, source }, { command }, tool) => {
  const listing = join(folder, "program.d");
  const { status } = await tool([...withoutOutput(command), `--emit=dep-info=${listing}`]);
  return { own: prerequisitesIn(listing).filter((file) => file !== source), isPartial: status !== 0 };
};

export const includedHeaders: Language["dependencies"] = async (staged, { command }, tool) => {
  const { source, folder, home, flags } = staged;
  // Standard output may get a line about the precompiled header too.
  const listing = join(folder, "program.d");
  // The rule for a second source would replace that for the first.
  const alone = command.filter((word) => !word.startsWith(supportFile("")) || !word.endsWith(".c"));
  const { status, stderr } = await tool([...withoutOutput(alone), "-M", "-MG", "-MF", listing, "-v"]);
  const isUsers = (path: string): boolean =>
    [home, process.cwd()].includes(path) ||
    flags.some((flag) => flag.endsWith(path)) ||
    holdsAtCoderLibrary(path);
  const systemFolders = (stderr.match(SEARCHED) ?? [])
    .filter((path) => existsSync(path) && !isUsers(path))
    .flatMap((path) => [resolve(path) + sep, realpathSync(path) + sep]);
  const isInstalled = (path: string): boolean => systemFolders.some((start) => path.startsWith(start));
  // One that is missing is listed as the source names it.
  const headers = prerequisitesIn(listing)
    .map((path) => (existsSync(path) ? absolute(path) : resolve(home, path)))
    .filter((path) => path !== source)
    .map((path) => (dirname(path) === folder ? join(home, basename(path)) : path));
  const own = headers.filter((path) => !isInstalled(path));
  return { own, installed: headers.filter(isInstalled), isPartial: status !== 0 };
};
