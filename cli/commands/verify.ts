import { verify } from "../../setters/verify.js";
import { FOUND_SOMETHING, onInterrupt } from "../exit.js";
import { withExaminer } from "../package-at-hand.js";
import { drawVerification } from "../render/packages/verification.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson } from "../render/terminal.js";

interface Flags {
  readonly all?: boolean;
  readonly cache: boolean;
  readonly json?: boolean;
}

export async function run(folder: string, { all, cache, json }: Flags): Promise<void> {
  const result = await withExaminer(folder, { signal: onInterrupt(), isFresh: !cache }, (examiner) =>
    withProgress((onProgress) => verify(examiner, { skipsNone: all, onProgress })),
  );
  process.exitCode = result.isSound ? 0 : FOUND_SOMETHING;
  if (json) sayJson(result);
  else say(...drawVerification(result));
}
