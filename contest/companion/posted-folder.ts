/** A folder for a problem that has been posted, with its samples and its settings. Nothing that is there is ever replaced. */

import { existsSync, lstatSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FILE_NAME } from "../../format/model.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../../foundation/limits.js";
import { LINE_END, toText, withAsciiSpaces } from "../../foundation/text.js";
import { writeNew } from "../../foundation/write-atomically.js";
import { entriesOf, FORMAT_FILE, SAMPLES_FOLDER, samplesIn } from "../../judge/folder/problem-folder.js";
import { hasSameInput } from "../../judge/known-tests.js";
import { DEFAULT_LIMITS } from "../../judge/statement.js";
import type { PostedProblem } from "./post.js";

export interface PostedFolder {
  readonly folder: string;
  /** An earlier click has made it. */
  readonly wasThere: boolean;
  readonly samples: number;
  /** Those that this click has saved. */
  readonly newSamples: number;
  readonly settings: string[];
  /** The copies of the user's templates. */
  readonly programs: string[];
}

const MAX_NAME = 50;
const MAX_TITLE = 300;
const UNPRINTABLE = /[\p{C}\s]+/gu;

/** `templates` has the content of each file that a new folder starts with. */
export function savePosted(problem: PostedProblem, templates: Record<string, Uint8Array> = {}): PostedFolder {
  const { name, url, interactive, tests } = problem;
  const parts = [name, url].map((part) => part.replace(UNPRINTABLE, " ").trim().slice(0, MAX_TITLE));
  const title = `# problem: ${parts.filter(Boolean).join(", ")}`;
  // An interactive problem's samples are dialogues.
  const samples = (interactive ? [] : tests).map(({ input, output }) => ({
    input: withAsciiSpaces(input),
    output: withAsciiSpaces(output),
  }));
  const settings = settingsOfPost(problem);
  const words = name.match(/[\p{L}\p{N}\p{M}]+/gu) ?? ["problem"];
  const stem = [...words.join("-")].slice(0, MAX_NAME).join("");

  for (let number = 1; ; number++) {
    const folder = number > 1 ? `${stem}-${number}` : stem;
    const [format, made] = [join(folder, FORMAT_FILE), { folder, samples: samples.length, settings }];
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (
      stats?.isDirectory() &&
      existsSync(format) &&
      toText(readFileWithin(format, MAX_FORMAT_BYTES)).split(LINE_END).includes(title)
    )
      return { ...made, wasThere: true, newSamples: addSamples(folder, samples), programs: [] };
    if (stats) continue;
    // It appears whole or not at all.
    const draft = mkdtempSync(".gridbench-");
    try {
      writeNew(join(draft, folder, FORMAT_FILE), [title, ...settings, ""].join("\n"));
      addSamples(join(draft, folder), samples);
      for (const [file, content] of Object.entries(templates)) writeNew(join(draft, folder, file), content);
      renameSync(join(draft, folder), folder);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    return { ...made, wasThere: false, newSamples: samples.length, programs: Object.keys(templates) };
  }
}

/** Those that the folder lacks, under numbers that are free. Says how many. */
function addSamples(folder: string, samples: PostedProblem["tests"]): number {
  const known = samplesIn(folder);
  const missing = samples.filter((sample) => !known.some((other) => hasSameInput(sample, other)));
  const taken = entriesOf(join(folder, SAMPLES_FOLDER)).map((name) => /^\d{1,9}(?=\.)/.exec(name)?.[0] ?? 0);
  const last = taken.map(Number).reduce((a, b) => Math.max(a, b), 0);
  for (const [at, { input, output }] of missing.entries()) {
    writeNew(join(folder, SAMPLES_FOLDER, `${last + at + 1}.in`), input);
    writeNew(join(folder, SAMPLES_FOLDER, `${last + at + 1}.out`), output);
  }
  return missing.length;
}

/** A format must have at least one line, so a limit that the page lacks is the default. */
function settingsOfPost(problem: PostedProblem): string[] {
  const { timeLimit = 1000 * DEFAULT_LIMITS.seconds, memoryLimit, input, output } = problem;
  const files = [input, output].map((stream) => {
    const name = stream?.type === "file" ? (stream.fileName ?? "") : "";
    return FILE_NAME.exec(name)?.[0] === name ? name : "-";
  });
  return [
    `time ${timeLimit / 1000} s`,
    ...(memoryLimit ? [`memory ${memoryLimit} MB`] : []),
    ...(files.some((file) => file !== "-") ? [`files ${files.join(" ")}`] : []),
  ];
}
