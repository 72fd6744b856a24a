import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { UserError } from "../../foundation/errors.js";
import { writeNew } from "../../foundation/write-atomically.js";
import { FORMAT_FILE, hasHelper, ownProgramIn } from "../../judge/folder/problem-folder.js";
import { UNCHECKED, unfilledLine } from "../../judge/skeletons/roles.js";
import { roleOf, skeletonFor } from "../../judge/skeletons/skeleton.js";
import { problemNamed } from "../load-problem.js";
import { paint } from "../render/colours.js";
import { asArguments, commandLine } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { block, counted, fact, wrap } from "../render/text.js";

export async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  const path = [dirname(file), "."].map((folder) => join(folder, FORMAT_FILE)).find(existsSync);
  if (!path)
    throw new UserError(
      `a skeleton reads the input that ${FORMAT_FILE} describes, and there is none here. Write it, as docs/formats.md shows, or try: ${commandLine("init", "statement.txt")}`,
    );
  if (basename(file, extname(file)).toLowerCase() === "gen")
    throw new UserError("the format makes its own inputs, so there is no skeleton of a generator");
  const { format } = await problemNamed(path);
  const text = skeletonFor(format, file);
  writeNew(file, text);

  const [role, line = null] = [roleOf(file), unfilledLine(text)];
  const gaps = format.gaps.filter(({ kind }) => kind !== "checker").map((gap) => gap.text);
  if (json) return sayJson({ file, role, line, notStated: gaps });
  const isOwn = role === "solution" && !/^brute\./i.test(basename(file));
  const hunt = commandLine("hunt", ...asArguments(isOwn ? file : ownProgramIn(".")));
  say(
    block([
      paint.green.bold(wrap(`wrote ${file}`, "✓ ")),
      fact("next", `${line ? `fill in line ${line}, and run` : "run"} \`${hunt}\``),
      role === "checker" &&
        !hasHelper(".", "ref") &&
        fact(
          "note",
          `if it reads from \`jury\`, it needs a brute force too, which \`${commandLine("new", "brute.py")}\` starts`,
        ),
      role === "validator" &&
        gaps.length > 0 &&
        fact(
          "note",
          `the format has ${counted(gaps.length, "gap")}. Until a check stands in the place of each comment that starts with \`${UNCHECKED}\`, a failure stays unconfirmed`,
        ),
    ]),
  );
}
