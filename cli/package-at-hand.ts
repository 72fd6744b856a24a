/** Opens the package in a folder for a command, and closes it afterwards. */

import { describedIn } from "../judge/folder/load-problem.js";
import { Examiner, type ExaminerOptions } from "../setters/package-judge.js";
import { loadPackage } from "../setters/packages/load-package.js";

export async function withExaminer<Result>(
  folder: string,
  options: ExaminerOptions,
  task: (examiner: Examiner) => Promise<Result>,
): Promise<Result> {
  const setting = await loadPackage(folder);

  const examiner = new Examiner(setting, describedIn(folder), options);
  return task(examiner).finally(() => examiner.close());
}
