import { existsSync } from "node:fs";
import { printInput } from "../../format/io/print.js";
import { type NamedRange, narrow } from "../../format/narrow.js";
import { choose, UserError } from "../../foundation/errors.js";
import { generateWorkload, type Size } from "../../generators/cases/workloads.js";
import { FORMAT_FILE } from "../../judge/folder/problem-folder.js";
import { problemNamed } from "../load-problem.js";
import { warn } from "../render/terminal.js";

interface Flags {
  readonly shape: string;
  readonly size?: Size;
  readonly range?: Record<string, NamedRange>;
  readonly seed?: number;
}

export async function run(
  name: string | undefined,
  { shape, size, range = {}, seed = 1 }: Flags,
): Promise<void> {
  if (name === undefined && !existsSync(FORMAT_FILE))
    throw new UserError(`there is no ${FORMAT_FILE} here, so name a problem or a .format file`);
  const problem = await problemNamed(name ?? FORMAT_FILE);
  const formats = { format: narrow(problem.format, range), judgeFormat: narrow(problem.judgeFormat, range) };
  const chosen = choose("shape", shape, problem.shapes);
  const onSmaller = (line?: number): void =>
    warn(
      `this input is smaller than asked, since none of full size was found that fits ${line ? `the rule on line ${line}` : "the ranges"}`,
    );
  const input = generateWorkload(formats, chosen, size, String(seed), onSmaller);
  process.stdout.write(printInput(problem.format, input));
}
