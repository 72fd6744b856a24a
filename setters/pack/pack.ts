/** A zipped Kattis package that stands without gridbench. */

import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { describeWarnings } from "../../findings/warnings.js";
import type { Format } from "../../format/model.js";
import { UserError } from "../../foundation/errors.js";
import { pastByteLimit } from "../../foundation/files.js";
import { inBatches } from "../../foundation/lanes.js";
import { toText } from "../../foundation/text.js";
import { type Case, readIfValid } from "../../generators/case.js";
import { DOMJUDGE_FILE, KATTIS_FILE, TIME_LIMIT_FILE } from "../../judge/folder/packages/kattis.js";
import { PackageFiles } from "../../judge/folder/packages/package-files.js";
import { FORMAT_FILE } from "../../judge/folder/problem-folder.js";
import { KATTIS_STATUSES, kattisConvention } from "../../judge/helpers/convention.js";
import { validatorFrom } from "../../judge/helpers/helper-runs.js";
import { gapsOf, type Jury } from "../../judge/jury.js";
import { isAccepted, NO_FLAGS, type Package, SECRET_FOLDER } from "../../judge/package.js";
import { buildHelper } from "../../programs/build/build.js";
import { skeletonFor } from "../../skeletons/skeleton.js";
import type { ExaminedTest, Examiner } from "../examiner.js";
import { digestOf } from "../remembered.js";
import { verify, withAnswers } from "../verify.js";
import { asKattis, STATEMENT_FILE } from "./as-kattis.js";
import { copied, type PackedFiles, zipped } from "./packed-files.js";
import { wrappedJudge, wrappedValidator } from "./testlib-wrappers.js";

export interface Packed {
  readonly zip: Uint8Array;
  readonly files: string[];
  readonly warnings: string[];
}

/** What a Kattis package may have. The rest is the setter's own. */
const KATTIS_PARTS = [
  ...[
    KATTIS_FILE,
    DOMJUDGE_FILE,
    TIME_LIMIT_FILE,
    "problem_statement",
    "statement",
    "solution",
    "attachments",
    "data",
    "generators",
    "include",
    "submissions",
    "graders",
  ],
  ...[
    "input_validators",
    "input_format_validators",
    "output_validators",
    "output_validator",
    "answer_validators",
    "input_visualizer",
    "output_visualizer",
    "static_validator",
  ],
];
const MAX_BYTES = 2 ** 31;
export async function pack(examiner: Examiner): Promise<Packed> {
  const { setting, problem } = examiner;
  const { path, kind, checker, interactor, validators } = setting;
  const jury = await examiner.jury();
  const accepted = setting.submissions.filter(isAccepted);
  if (accepted.length === 0)
    throw new UserError("a package needs an accepted submission. Put one in submissions/accepted/");
  if (jury.lacksChecker)
    throw new UserError(
      `${FORMAT_FILE} says that a checker is needed. Run \`gridbench new checker.py\`, or delete that line`,
    );
  if (!problem && validators.length === 0)
    throw new UserError(
      `a package needs an input validator, which is made from ${FORMAT_FILE}. \`gridbench init\` drafts one`,
    );
  const format = kind === "kattis" ? undefined : problem?.judgeFormat;
  const tests = (await withAnswers(examiner, setting.tests.map(examiner.testOf), accepted)).map((test) =>
    format ? respaced(test, format) : test,
  );
  if (tests.length === 0)
    throw new UserError(
      "a package needs tests. Save one as data/secret/1.in, and `gridbench strengthen` adds more",
    );
  if (tests.reduce((total, { bytes }) => total + bytes, 0) > MAX_BYTES)
    throw pastByteLimit("the data of this package", MAX_BYTES);
  // A wrapped validator that cannot be built would refuse every test.
  for (const validator of validators.filter(({ isKattis }) => !isKattis))
    await buildHelper(jury.shells, validator.path);
  for (const test of tests) {
    if (test.isUnclean && test.read().text.includes("\ufffd"))
      throw new UserError(`${test.name} cannot be packed, since it is not UTF-8`);
    const { refusal } = await examiner.validityOf(test);
    if (refusal) throw new UserError(`${test.name} cannot be packed, since ${refusal}`);
  }

  const { submissions, notRun } = await verify(examiner);
  const surprises = submissions.filter(({ isAsExpected }) => !isAsExpected);
  // A limit or a crash may be this machine's alone.
  const failing = surprises.find(
    ({ name, verdict }) =>
      ["wrong-answer", "judge-error"].includes(verdict) && accepted.some((one) => one.name === name),
  );
  if (failing)
    throw new UserError(
      `${failing.name} fails ${failing.surprise?.test}, so an answer may be wrong, and nothing was packed. \`gridbench verify\` shows how`,
    );

  const own = new PackageFiles(path);
  const files: PackedFiles = kind === "kattis" ? copied(own, KATTIS_PARTS) : await asKattis(examiner, own);
  const put = (folder: string, parts: PackedFiles): void => {
    let name = folder;
    for (let number = 2; Object.keys(files).some((file) => file.startsWith(`${name}/`)); number++)
      name = `${folder}${number}`;
    for (const [file, content] of Object.entries(parts)) files[join(name, file)] = content;
  };
  Object.assign(files, dataOf(setting, tests));
  const { seconds } = examiner.limits;
  if (seconds && (kind !== "kattis" || !setting.limits.seconds))
    files[DOMJUDGE_FILE] = Buffer.concat([
      Buffer.from(`timelimit='${seconds}'\n`),
      files[DOMJUDGE_FILE] ?? Buffer.alloc(0),
    ]);
  if (problem)
    put("input_validators/format", { "validate.py": await triedValidator(jury, problem.judgeFormat, files) });
  for (const validator of validators.filter(({ isKattis }) => !isKattis))
    put("input_validators/rules", wrappedValidator(path, validator));
  if ([checker, interactor].some((helper) => helper && !helper.isKattis)) {
    const settings = parseDocument(toText(files[KATTIS_FILE]), { uniqueKeys: false });
    const isLegacy = String(settings.get("problem_format_version") ?? "legacy").startsWith("legacy");
    put(isLegacy ? "output_validators/judge" : "output_validator", wrappedJudge(setting));
    if (isLegacy) settings.set("validation", interactor ? "custom interactive" : "custom");
    else if (interactor) settings.set("type", "interactive");
    files[KATTIS_FILE] = Buffer.from(String(settings));
  }

  return {
    zip: zipped(files),
    files: Object.keys(files).sort(),
    warnings: describeWarnings([
      !setting.tests.some(({ isSample }) => !isSample) && { kind: "no-secret-tests" },
      !setting.statement && { kind: "no-statement" },
      kind !== "kattis" &&
        Boolean(setting.statement) &&
        toText(files[STATEMENT_FILE]).includes("\\begin{verbatim}") && { kind: "plain-statement" },
      problem?.format.settings.files && {
        kind: "not-packed",
        part: "the names of its files, since Kattis uses standard input and output",
      },
      ...(await examiner.validatorNotes()).map((note) => ({ kind: "packed-untried", note }) as const),
      ...notRun.map(
        ({ name, isCompileError }) =>
          ({
            kind: "packed-untried",
            note: `${name} ${isCompileError ? "does not compile" : "cannot be run"}`,
          }) as const,
      ),
      ...surprises.map(
        ({ name }) =>
          ({ kind: "packed-untried", note: `${name} does not get its expected verdict` }) as const,
      ),
      ...(jury.validity === "unstated" ? gapsOf(jury) : []).map(
        ({ kind: gap, text }) => gap !== "checker" && ({ kind: "not-validated", text } as const),
      ),
      ...[...(kind === "kattis" ? [] : setting.unsupported), ...own.unsupported].map(
        (part) => ({ kind: "not-packed", part }) as const,
      ),
    ]),
  };
}

/** The validator that is made from the format is strict about spaces. Each token stays on its line, so a program reads the same. */
function respaced(test: ExaminedTest, format: Format): ExaminedTest {
  const tokensByLine = (text: string): string =>
    text
      .trimEnd()
      .replace(/[ \t]+/g, " ")
      .replace(/^ | $/gm, "");
  const read = (): Case => {
    const input = test.read();
    const printed = readIfValid(format, input.text)?.text ?? input.text;
    return tokensByLine(printed) === tokensByLine(input.text) ? { ...input, text: printed } : input;
  };
  return { ...test, digest: digestOf("respaced", test.digest), read };
}

function dataOf({ kind, tests: given }: Package, tests: ExaminedTest[]): PackedFiles {
  const files: PackedFiles = {};
  const hasSecret = given.some(({ isSample }) => !isSample);
  for (const [at, test] of tests.entries()) {
    const { name, isSample, answer: answerFile } = given[at];
    const { text, answer = Buffer.alloc(0) } = test.read();

    const isPlaced = kind === "kattis" || name.startsWith(SECRET_FOLDER);
    const number = String(at + 1).padStart(String(tests.length).length, "0");
    const stem = isPlaced
      ? name.slice(0, -".in".length)
      : join(isSample ? "data/sample" : SECRET_FOLDER, number);
    for (const place of hasSecret ? [stem] : [stem, join(SECRET_FOLDER, number)]) {
      files[`${place}.in`] = Buffer.from(text);
      files[`${place}.ans`] =
        answerFile && kind === "kattis"
          ? readFileSync(answerFile)
          : Buffer.from(answer.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    }
  }
  return files;
}

/** The reader is lenient where this validator is strict, so it is run on every input that it will get. */
async function triedValidator({ shells }: Jury, format: Format, files: PackedFiles): Promise<Uint8Array> {
  const source = Buffer.from(skeletonFor(format, "validator.py", KATTIS_STATUSES));
  const path = join(shells.newFolder(), "validate.py");
  writeFileSync(path, source);
  const validator = validatorFrom(shells, [
    { ...(await buildHelper(shells, path)), convention: kattisConvention(NO_FLAGS) },
  ]);
  const inputs = Object.keys(files).filter((name) => /^data\/(?:sample|secret)\/.*\.in$/.test(name));
  await inBatches(inputs, 1, availableParallelism(), async ([name]) => {
    const decision = await validator({ text: toText(files[name]) });
    if (decision.state === "rejected")
      throw new UserError(`${name} is not written as strictly as ${FORMAT_FILE} has it: ${decision.reason}`);
  });
  return source;
}
