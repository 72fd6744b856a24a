/** The samples that other tools save beside a program. */

import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import * as v from "valibot";
import type { FormatSettings } from "../format/model.js";
import { readFileWithin } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import { toText } from "../foundation/text.js";
import { entriesOf } from "../judge/folder/problem-folder.js";
import type { Test } from "../judge/known-tests.js";
import { validated } from "../judge/problem/validation.js";
import { POST } from "./companion/post.js";

const MAX_PROBLEM_BYTES = 16 * 2 ** 20;

const CPH_PROBLEM = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    ...v.pick(POST, ["tests", "timeLimit", "memoryLimit"]).entries,
    url: v.fallback(v.optional(v.string()), undefined),
    local: v.optional(v.unknown()),
  }),
);

/** For each tool, the names of an input and of its answer, in which `#` is the number. */
const namesFor = (stem: string): [input: string, ...answers: string[]][] => [
  // CompetiTest.
  [`${stem}_input#.txt`, `${stem}_output#.txt`],
  // cf-tool.
  ["in#.txt", "ans#.txt"],
  // atcoder-tools.
  ["in_#.txt", "out_#.txt"],
  ["#.in", "#.ans", "#.out"],
];

/** Those that are named for the program come first, since one folder may hold a whole contest. Only one tool's are taken. */
export function samplesOfOtherTools(program: string): Test[] {
  const folder = dirname(program);
  const files = entriesOf(folder).sort(new Intl.Collator("en", { numeric: true }).compare);
  const named = namesFor(basename(program, extname(program))).map(([input, ...answers]) =>
    files.flatMap((file) => {
      const withNumber = (name: string, number: string): string => name.replace(/#(?!.*#)/, number);
      const number = /(\d+)\.\w+$/.exec(file)?.[1];
      if (number === undefined || file !== withNumber(input, number)) return [];
      const answer = answers.map((name) => join(folder, withNumber(name, number))).find(existsSync);
      return { input: join(folder, file), answer };
    }),
  );

  return (named.find(({ length }) => length > 0) ?? []).map(({ input, answer }) => ({
    name: input,
    input: readFileWithin(input, MAX_INPUT_BYTES),
    answer: answer && readFileWithin(answer, MAX_INPUT_BYTES),
  }));
}

export interface SavedByCph {
  readonly samples: Test[];
  readonly settings: FormatSettings;
  /** Its tests were typed in, and came from no judge. */
  readonly isLocal: boolean;
}

/** The file's name ends in a hash of where the program once lay, so the newest is taken. */
export function savedByCph(program: string): SavedByCph | undefined {
  const folder = join(dirname(program), ".cph");
  const [path] = entriesOf(folder)
    .filter((name) => name.replace(/_[0-9a-f]{32}\.prob$/, "") === `.${basename(program)}`)
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (path === undefined) return undefined;
  const text = toText(readFileWithin(path, MAX_PROBLEM_BYTES));
  const { tests, url, timeLimit, memoryLimit, local } = validated(`file ${path}`, CPH_PROBLEM, text);
  // A test that has just been added in the editor is empty.
  const samples = tests.flatMap(({ input, output }, at) =>
    input.trim() ? { name: `CPH test ${at + 1}`, input, answer: output.trim() ? output : undefined } : [],
  );
  // For a problem that came from no judge, CPH makes the limits up.
  const settings = local ? {} : { url, seconds: timeLimit && timeLimit / 1000, megabytes: memoryLimit };
  return { samples, settings, isLocal: Boolean(local) };
}
