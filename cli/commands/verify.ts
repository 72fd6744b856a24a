import { counterexamplesOf, savedTests } from "../../judge/folder/saved-tests.js";
import { verify } from "../../setters/verify.js";
import { FOUND_SOMETHING, onInterrupt } from "../exit.js";
import { withPackageJudge } from "../package-at-hand.js";
import { drawVerification } from "../render/packages/verification.js";
import { withProgress } from "../render/progress.js";
import { commandLine } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { counted, fact } from "../render/text.js";

interface Flags {
  readonly all?: boolean;
  readonly cache: boolean;
  readonly json?: boolean;
}

export async function run(folder: string, { all, cache, json }: Flags): Promise<void> {
  const result = await withPackageJudge(folder, { signal: onInterrupt(), isFresh: !cache }, (packageJudge) =>
    withProgress((onProgress) => verify(packageJudge, { skipsNone: all, onProgress })),
  );
  process.exitCode = result.isSound ? 0 : FOUND_SOMETHING;
  if (json) sayJson(result);
  else say(...drawVerification(result), drawSavedInputs(folder));
}

/** An accepted submission may fail one of them, and still pass every test. */
function drawSavedInputs(folder: string): string {
  const place = counterexamplesOf("problem", folder, folder);
  const { length } = savedTests(place);
  return length > 0
    ? fact(
        "not run",
        `${counted(length, "saved counterexample")} in ${place.folder}. \`${commandLine("test")} FILE\` runs a submission on what is there`,
      )
    : "";
}
