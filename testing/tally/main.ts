/** `npm run tally`, for maintainers. docs/architecture.md describes it. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import * as v from "valibot";
import { reportFailure } from "../../cli/failure.js";
import { claimOutput } from "../../cli/files/write-file.js";
import { whole } from "../../cli/flags.js";
import { drawTable } from "../../cli/render/table.js";
import { say, warn } from "../../cli/render/terminal.js";
import { UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { toText } from "../../foundation/text.js";
import { changesTable, totalsTable } from "./tables.js";
import { TALLY, type Tally, takeTally } from "./tally.js";

const SAVED_TALLY = v.pipe(v.string(), v.parseJson(), TALLY);

function take(folder: string, flags: { out?: string; bin: string; seed: number; right: boolean }): void {
  const kind = { name: "a tally", recognises: (text: string) => v.safeParse(SAVED_TALLY, text).success };
  const write = flags.out === undefined ? undefined : claimOutput(flags.out, kind);
  const tally = takeTally(folder, {
    ...flags,
    bin: resolve(flags.bin),
    onProgress: ({ phase, done = 0, total }) => warn(`${done + 1}/${total} ${phase}`),
  });
  write?.(`${JSON.stringify(tally, null, 2)}\n`);
  say(drawTable(totalsTable({ count: tally })));
}

function load(path: string): Tally {
  const { success, output } = v.safeParse(SAVED_TALLY, toText(readFileWithin(path, MAX_INPUT_BYTES)));
  if (!success) throw new UserError(`${path} is not a tally`);
  return output;
}

function compare(first: string, second: string): void {
  const [before, after] = [first, second].map(load);
  say(...[totalsTable({ before, after }), changesTable(before, after)].map(drawTable));
}

const program = new Command("npm run tally --").exitOverride();
program
  .command("take <folder>", { isDefault: true })
  .description("run init and the default hunt in each of the folder's problems")
  .option("--out <file>", "save the tally here")
  .option(
    "--bin <file>",
    "the build to measure",
    fileURLToPath(new URL("../../cli/main.cjs", import.meta.url)),
  )
  .option("--seed <n>", "the seed of every hunt", whole(0), 1)
  .option("--no-right", "do not hunt the right programs")
  .action(take);
program.command("compare <before> <after>").description("set two saved tallies side by side").action(compare);

try {
  program.parse();
} catch (error) {
  process.exitCode = reportFailure(error);
}
