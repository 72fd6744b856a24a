import { setImmediate } from "node:timers/promises";
import { UserError } from "../../foundation/errors.js";
import { pack } from "../../setters/pack/pack.js";
import { PACKED_MARK } from "../../setters/pack/packed-files.js";
import { onInterrupt } from "../exit.js";
import { claimOutput, type OutputKind } from "../files/write-file.js";
import { withPackageJudge } from "../package-at-hand.js";
import { drawWarnings, headline } from "../render/conclusion.js";
import { withProgress } from "../render/progress.js";
import { say, sayJson } from "../render/terminal.js";
import { block, counted } from "../render/text.js";

/** A zip ends with the names of its files, and their comments. */
const PACKED_PROBLEM: OutputKind = {
  name: "a package that gridbench has packed",
  isArchive: true,
  recognises: (end) => end.includes(PACKED_MARK),
};

export async function run(folder: string, { out, json }: { out: string; json?: boolean }): Promise<void> {
  if (!/\.(?:zip|kpp)$/i.test(out)) throw new UserError("--out names an archive, so end it in .zip");
  const write = claimOutput(out, PACKED_PROBLEM);
  const signal = onInterrupt();
  const { conclusion, zip, files, warnings } = await withPackageJudge(folder, { signal }, (packageJudge) =>
    withProgress((onProgress) => pack(packageJudge, { signal, onProgress })),
  );
  // A Ctrl-C is heard only between turns of the event loop.
  await setImmediate();
  signal.throwIfAborted();
  write(zip);
  if (json) return sayJson({ conclusion, out, files, warnings });
  const count = (pattern: RegExp): number => files.filter((file) => pattern.test(file)).length;
  const submissions = new Set(files.flatMap((file) => /^submissions\/[^/]+\/[^/]+/.exec(file) ?? [])).size;
  const wrote = `wrote ${out}, with ${counted(count(/^data\/.*\.in$/), "test")} and ${counted(submissions, "submission")}`;
  say(block([headline(conclusion, wrote), ...drawWarnings(warnings)]));
}
