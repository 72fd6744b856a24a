import { verify } from "../../setters/verify.js";
import { EXIT_STATUSES, onInterrupt } from "../exit.js";
import { withPackageJudge } from "../package-at-hand.js";
import { drawVerification } from "../render/packages/verification.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson } from "../render/terminal.js";

interface Flags {
  readonly all?: boolean;
  readonly cache: boolean;
  readonly json?: boolean;
}

export async function run(folder: string, { all, cache, json }: Flags): Promise<void> {
  const result = await withPackageJudge(folder, { signal: onInterrupt(), isFresh: !cache }, (packageJudge) =>
    withProgress((onProgress) => verify(packageJudge, { skipsNone: all, onProgress })),
  );
  process.exitCode = EXIT_STATUSES[result.conclusion];
  if (json) sayJson(result);
  else say(...drawVerification(result));
}
