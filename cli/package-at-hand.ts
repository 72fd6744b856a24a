/** Opens the package in a folder for a command, and closes it afterwards. */

import { describedIn } from "../judge/folder/load-problem.js";
import { PackageJudge, type PackageJudgeOptions } from "../setters/package-judge.js";
import { loadPackage } from "../setters/packages/load-package.js";

export async function withPackageJudge<Result>(
  folder: string,
  options: PackageJudgeOptions,
  task: (packageJudge: PackageJudge) => Promise<Result>,
): Promise<Result> {
  const setting = await loadPackage(folder);

  const packageJudge = new PackageJudge(setting, describedIn(folder), options);
  return task(packageJudge).finally(() => packageJudge.close());
}
