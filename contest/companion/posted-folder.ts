/** A folder for a problem that has been posted, with its samples and its settings. Nothing that is there is ever replaced. */

import { existsSync, lstatSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FILE_NAME } from "../../format/model.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES } from "../../foundation/limits.js";
import { LINE_END, toText } from "../../foundation/text.js";
import { writeNew } from "../../foundation/write-atomically.js";
import { FORMAT_FILE, SAMPLES_FOLDER } from "../../judge/folder/problem-folder.js";
import { DEFAULT_LIMITS } from "../../judge/statement.js";
import type { PostedProblem } from "./listener.js";

export interface PostedFolder {
  readonly folder: string;
  /** An earlier click has made it. */
  readonly wasThere: boolean;
  readonly samples: number;
  readonly settings: string[];
}

const MAX_NAME = 50;
const MAX_TITLE = 300;

export function savePosted(problem: PostedProblem): PostedFolder {
  const { name, url, interactive, tests } = problem;
  const title = `# problem: ${[name, url]
    .map((part) =>
      part
        .replace(/[\p{C}\s]+/gu, " ")
        .trim()
        .slice(0, MAX_TITLE),
    )
    .filter(Boolean)
    .join(", ")}`;
  // An interactive problem's samples are dialogues.
  const samples = interactive ? [] : tests;
  const settings = settingsOfPost(problem);
  const stem =
    (name.match(/[\p{L}\p{N}\p{M}]+/gu)?.join("-") ?? "problem").match(
      new RegExp(`.{1,${MAX_NAME}}`, "u"),
    )?.[0] ?? "";

  for (let number = 1; ; number++) {
    const folder = number > 1 ? `${stem}-${number}` : stem;
    const [format, made] = [join(folder, FORMAT_FILE), { folder, samples: samples.length, settings }];
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (
      stats?.isDirectory() &&
      existsSync(format) &&
      toText(readFileWithin(format, MAX_FORMAT_BYTES)).split(LINE_END).includes(title)
    )
      return { ...made, wasThere: true };
    if (stats) continue;
    // It appears whole or not at all.
    const draft = mkdtempSync(".gridbench-");
    try {
      writeNew(join(draft, folder, FORMAT_FILE), [title, ...settings, ""].join("\n"));
      for (const [at, { input, output }] of samples.entries()) {
        writeNew(join(draft, folder, SAMPLES_FOLDER, `${at + 1}.in`), input);
        writeNew(join(draft, folder, SAMPLES_FOLDER, `${at + 1}.out`), output);
      }
      renameSync(join(draft, folder), folder);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    return { ...made, wasThere: false };
  }
}

/** A format must have at least one line, so a limit that the page lacks is the default. */
function settingsOfPost({
  timeLimit = 1000 * DEFAULT_LIMITS.seconds,
  memoryLimit,
  input,
  output,
}: PostedProblem): string[] {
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
