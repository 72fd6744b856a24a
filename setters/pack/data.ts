/** The tests of a package, as files under `data/`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Format } from "../../format/model.js";
import { readIfValid } from "../../generators/case.js";
import { type Package, SECRET_FOLDER } from "../../judge/package.js";
import type { LoadedTest } from "../loaded-test.js";
import type { PackedFiles } from "./packed-files.js";

/** What may lie beside a test, and the settings of a group. */
const EXTRAS = /\.(?:desc|hint|interaction|yaml|png|jpe?g|svg)$/;

const SAMPLE_FOLDER = "data/sample";

/** `tests` are those of the package, with their answers. One that lies in `data/` keeps its name, and no other takes it. */
export function addData(
  files: PackedFiles,
  { kind, tests: given }: Package,
  tests: LoadedTest[],
  format?: Format,
): void {
  files.copy(files.source.walk("data").filter((name) => EXTRAS.test(name)));
  const hasSecret = given.some(({ isSample }) => !isSample);
  const isPlaced = (at: number): boolean => /^data\/.*\.in$/.test(given[at].name);
  const placedSamples = new Set<string>();

  for (const at of [...tests.keys()].sort((a, b) => Number(isPlaced(b)) - Number(isPlaced(a)))) {
    const { name, isSample, input: inputFile, answer: answerFile } = given[at];
    const { text, answer = Buffer.alloc(0) } = tests[at].read();
    const input = format ? respaced(text, format) : text;
    // Kattis's answer files may hold anything.
    const output =
      answerFile && kind === "kattis" && isPlaced(at)
        ? readFileSync(answerFile)
        : Buffer.from(answer.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    const put = (stem: string): void => {
      files.set(`${stem}.in`, input);
      files.set(`${stem}.ans`, output);
    };
    const numbered = (folder: string): string =>
      files.freeName(join(folder, String(at + 1).padStart(String(tests.length).length, "0")));

    files.use(inputFile, answerFile);
    if (isSample && !isPlaced(at) && placedSamples.has(input)) continue;
    if (isSample && isPlaced(at)) placedSamples.add(input);
    put(isPlaced(at) ? name.slice(0, -".in".length) : numbered(isSample ? SAMPLE_FOLDER : SECRET_FOLDER));
    if (!hasSecret) put(numbered(SECRET_FOLDER));
  }
}

/** The validator that is made from the format is strict about spaces. Each token stays on its line, so a program reads the same. */
function respaced(input: string, format: Format): string {
  const tokensByLine = (text: string): string =>
    text
      .trimEnd()
      .replace(/[ \t]+/g, " ")
      .replace(/^ | $/gm, "");
  const printed = readIfValid(format, input)?.text ?? input;
  return tokensByLine(printed) === tokensByLine(input) ? printed : input;
}
