/** Asks a C or C++ compiler which headers a program includes. */

import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import type { Language } from "./language.js";
import { prerequisitesIn } from "./make-rule.js";

/** With `-v`, each folder that is searched has a line of its own. */
const SEARCHED = /(?<=^ )\/.*$/gm;

export const includedHeaders: Language["dependencies"] = async (
  { source, home, flags },
  { command },
  tool,
) => {
  const { status, stdout, stderr } = await tool([
    ...command.toSpliced(command.indexOf("-o"), 2),
    ...["-M", "-MG", "-v"],
  ]);
  const isUsers = (folder: string): boolean =>
    [home, process.cwd()].includes(folder) || flags.some((flag) => flag.endsWith(folder));
  const systemFolders = (stderr.match(SEARCHED) ?? [])
    .filter((folder) => existsSync(folder) && !isUsers(folder))
    .flatMap((folder) => [resolve(folder) + sep, realpathSync(folder) + sep]);
  const isInstalled = (path: string): boolean => systemFolders.some((folder) => path.startsWith(folder));
  // One that is missing is listed as the source names it.
  const headers = prerequisitesIn(stdout.toString())
    .map((path) => (existsSync(path) ? resolve(path) : resolve(home, path)))
    .filter((path) => dirname(path) !== dirname(source));
  return {
    own: headers.filter((path) => !isInstalled(path)),
    installed: headers.filter(isInstalled),
    isPartial: status !== 0,
  };
};
