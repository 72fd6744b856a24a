/** Opens the package in a folder for a command, and closes it afterwards. */

import { describedIn } from "../judge/folder/format-file.js";
import { counterexamplesOf, savedTests } from "../judge/folder/saved-tests.js";
import { PackageJudge, type PackageJudgeOptions } from "../setters/package-judge.js";
import { loadPackage } from "../setters/packages/load-package.js";

export async function withPackageJudge<Result>(
  folder: string,
  options: PackageJudgeOptions,
  task: (packageJudge: PackageJudge) => Promise<Result>,
): Promise<Result> {
  const setting = await loadPackage(folder);

  const packageJudge = new PackageJudge(setting, describedIn(folder), {
    ...options,
    saved: savedTests(counterexamplesOf("problem", folder, folder)),
  });
  return task(packageJudge).finally(() => packageJudge.close());
}
