/** Two runs in one package would each add the tests that it lacked when they started. */

import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { claim } from "../../foundation/claim.js";
import { UserError } from "../../foundation/errors.js";

const LOCK = ".gridbench-lock";

export async function whileLocked<Result>(folder: string, task: () => Promise<Result>): Promise<Result> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder. Name the folder of a problem`);
  const path = join(folder, LOCK);
  if (!claim(path))
    throw new UserError(
      `another \`strengthen\` is at work here. Wait for it to end, or if there is none, delete ${path}`,
    );
  const release = (): void => rmSync(path, { force: true });
  process.on("exit", release);
  return task().finally(() => {
    process.off("exit", release);
    release();
  });
}
