import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasFields } from "../../format/model.js";
import { parseFormat } from "../../format/parse.js";
import { UserError } from "../../foundation/errors.js";
import { writeNew } from "../../foundation/write-atomically.js";
import { problemAt } from "../../judge/folder/format-file.js";
import { FORMAT_FILE, hasHelper, helpersIn, ownProgramIn } from "../../judge/folder/problem-folder.js";
import { UNCHECKED, unfilledLine } from "../../judge/skeletons/roles.js";
import { roleOf, skeletonFor } from "../../judge/skeletons/skeleton.js";
import { DEFAULT_LIMITS } from "../../judge/statement.js";
import { paint } from "../render/colours.js";
import { asArguments, commandLine, mention } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { block, counted, fact, wrap } from "../render/text.js";

export async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  const path = [dirname(file), "."].map((folder) => join(folder, FORMAT_FILE)).find(existsSync);
  const format = path ? problemAt(path).format : parseFormat(`time ${DEFAULT_LIMITS.seconds} s`);
  const [role, isDescribed] = [roleOf(file), hasFields(format)];
  if (!isDescribed && (role === "rule" || role === "validator"))
    throw new UserError(
      `${file} checks the input that ${FORMAT_FILE} describes, and none does here. If your format has another name, give it that one. With no format, ${mention("new", "gen.py")} starts a generator, whose inputs need no check`,
    );
  const { validator } = helpersIn(
    dirname(file),
    role === "rule" || role === "validator" ? ["validator"] : [],
  );
  if (validator && basename(validator) !== basename(file))
    throw new UserError(`${validator} checks the inputs here already. Add the rules to it, or delete it`);
  const text = skeletonFor(format, file);
  writeNew(file, text);

  const line = unfilledLine(text) ?? null;
  const gaps = format.gaps.filter(({ kind }) => kind !== "checker").map((gap) => gap.text);
  if (json) return sayJson({ file, role, line, notStated: gaps });
  const isOwn = role === "solution" && !/^brute\./i.test(basename(file));
  const next =
    !isOwn && existsSync("submissions")
      ? commandLine("verify")
      : commandLine("hunt", ...asArguments(isOwn ? file : ownProgramIn(".")));
  const notes = [
    !isDescribed && role !== "gen" && "no format describes the input, so you read it yourself",
    !isDescribed &&
      !hasHelper(dirname(file), "gen") &&
      `a hunt needs inputs too. ${mention("new", "gen.py")} starts a generator`,
    isDescribed &&
      role === "gen" &&
      `a hunt now takes its inputs from this. They must still fit the format, unless you give --gen ${file}`,
    role === "checker" &&
      !hasHelper(".", "ref") &&
      `if it reads from \`jury\`, it needs a brute force too, which ${mention("new", "brute.py")} starts`,
    role === "validator" &&
      gaps.length > 0 &&
      `the format has ${counted(gaps.length, "unchecked rule")}. Replace each comment that starts with \`${UNCHECKED}\` by a check. Until then, a failure stays unconfirmed`,
  ];
  say(
    block([
      paint.green.bold(wrap(`wrote ${file}`, "✓ ")),
      fact("next", `${line ? `fill in line ${line}, and run` : "run"} \`${next}\``),
      ...notes.map((note) => note && fact("note", note)),
    ]),
  );
}
