/** Opens the package in a folder for a command, and closes it afterwards. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { problemNamed } from "../judge/folder/load-problem.js";
import { loadPackage } from "../judge/folder/packages/load-package.js";
import { FORMAT_FILE } from "../judge/folder/problem-folder.js";
import { Examiner, type ExaminerOptions } from "../setters/examiner.js";

export async function withExaminer<Result>(
  folder: string,
  options: ExaminerOptions,
  task: (examiner: Examiner) => Promise<Result>,
): Promise<Result> {
  const setting = await loadPackage(folder);
  const format = join(folder, FORMAT_FILE);
  const examiner = new Examiner(setting, existsSync(format) ? problemNamed({}, format) : undefined, options);
  return task(examiner).finally(() => examiner.close());
}
