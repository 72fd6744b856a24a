/** A zipped Kattis package that stands without gridbench. */

import { relative } from "node:path";
import type { Control } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { pastByteLimit } from "../../foundation/files.js";
import type { Conclusion } from "../../judge/conclusion.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import { FORMAT_FILE } from "../../judge/folder/problem-folder.js";
import { gapsOf } from "../../judge/jury.js";
import { isAccepted } from "../../judge/package.js";
import type { PackageJudge } from "../package-judge.js";
import { DOMJUDGE_FILE, KATTIS_FILE, TIME_LIMIT_FILE } from "../packages/kattis.js";
import { fixedPathIn } from "../program-files.js";
import { verify } from "../verify.js";
import { addSettings, addSubmission } from "./as-kattis.js";
import { addData } from "./data.js";
import { addHelpers } from "./helpers.js";
import { PackedFiles } from "./packed-files.js";
import { addShownStatement, addStatement } from "./statement.js";
import { failureAmong, tryPacked } from "./trial.js";

export interface Packed {
  /** That of verifying it. Whatever is not `passed` has a warning. */
  readonly conclusion: Conclusion;
  readonly zip: Uint8Array;
  readonly files: string[];
  readonly warnings: string[];
}

const HELPER_FOLDERS = ["input_validators", "input_format_validators", "output_validators"];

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
    ...HELPER_FOLDERS,
    "output_validator",
    "answer_validators",
    "input_visualizer",
    "output_visualizer",
    "static_validator",
  ],
];
const MAX_BYTES = 2 ** 31;
const USUAL_OUTPUT_MEGABYTES = 8;

export async function pack(
  packageJudge: PackageJudge,
  { signal, onProgress }: Control = {},
): Promise<Packed> {
  const { setting, problem } = packageJudge;
  const { path, kind, checker, interactor } = setting;
  const jury = await packageJudge.jury();
  await requirePackable(packageJudge);
  const { conclusion, warnings, submissions, notRun, invalid, timeLimit } = await verify(packageJudge, {
    onProgress,
  });
  for (const { test, reason } of invalid) throw new UserError(`${test} cannot be packed, since ${reason}`);
  const accepted = setting.submissions.filter(isAccepted);
  const isMeantToPass = ({ name }: { name: string }): boolean => accepted.some((one) => one.name === name);
  const unrunnable = notRun.filter(isMeantToPass);
  const unbuilt = unrunnable.find(({ isCompileError }) => isCompileError);
  const failure = unbuilt
    ? `${unbuilt.name} does not compile`
    : failureAmong(submissions.filter(isMeantToPass));
  if (failure)
    throw new UserError(
      `nothing was packed, since ${failure}, and it is meant to be accepted. \`gridbench verify\` shows more`,
    );

  const { judges, validators } = (await packageJudge.open()).helpers;
  for (const helper of [...judges, ...validators]) {
    const fixed = await fixedPathIn(helper);
    if (fixed)
      throw new UserError(
        `nothing was packed, since ${helper.name} names ${fixed}, which a judge does not have. Put that beside it`,
      );
  }

  const files = new PackedFiles(path);
  files.copy(
    kind === "kattis" ? KATTIS_PARTS : ["attachments", ...(kind === "folder" ? HELPER_FOLDERS : [])],
  );
  const { title, isPlain } = addStatement(files, setting);
  const showsSource = addShownStatement(files, setting);
  if (kind !== "kattis") await addSettings(files, packageJudge, title);
  const tests = await packageJudge.withAnswers(packageJudge.tests, accepted);
  addData(files, setting, tests, kind === "kattis" ? undefined : problem?.judgeFormat);
  // One that has stood in for the accepted submissions is not among those that were copied.
  for (const submission of setting.submissions)
    if (kind !== "kattis" || !relative(path, submission.path).startsWith("submissions/"))
      await addSubmission(files, packageJudge, submission);
  // A Kattis package that states no limit leaves it to its judge.
  const stated = packageJudge.limits.seconds;
  const proposed = kind === "kattis" || stated ? undefined : timeLimit;
  const isInPackage = kind === "kattis" && setting.limits.seconds;
  if (!isInPackage && (stated ?? proposed))
    files.set(DOMJUDGE_FILE, `timelimit='${stated ?? proposed}'\n${files.text(DOMJUDGE_FILE)}`);
  await addHelpers(files, packageJudge);
  raiseOutputLimit(files);

  onProgress?.({ phase: "trying the zip" });
  const zip = files.zipped();
  const checksAnswers = Boolean(checker && checker.madeFor !== "kattis" && !interactor);
  await tryPacked(zip, jury.shells.newFolder(), { unrunnable: unrunnable.length, checksAnswers, signal });

  const leftOut = files.leftOut();
  const notPacked = [
    ...(problem?.format.settings.files
      ? ["the names of its files, since Kattis uses standard input and output"]
      : []),
    ...(kind === "kattis" ? [] : setting.unsupported),
    ...files.source.unsupported,
    ...(leftOut.length > 0 ? [leftOut.join(", ")] : []),
  ];
  const untried = [
    ...notRun.map(
      ({ name, isCompileError }) => `${name} ${isCompileError ? "does not compile" : "cannot be run"}`,
    ),
    ...submissions.flatMap(({ name, isAsExpected }) =>
      isAsExpected ? [] : `${name} does not get its expected verdict`,
    ),
  ];
  return {
    conclusion: conclusion === "passed" ? conclusion : "inconclusive",
    zip,
    files: [...files.contents.keys()].sort(),
    warnings: [
      ...warnings,
      ...describeWarnings([
        !setting.tests.some(({ isSample }) => !isSample) && { kind: "no-secret-tests" },
        !setting.statement && { kind: "no-statement" },
        proposed ? { kind: "proposed-time-limit", seconds: proposed } : false,
        isPlain && { kind: "plain-statement" },
        showsSource && { kind: "source-as-statement" },
        ...untried.map((note) => ({ kind: "packed-untried", note }) as const),
        ...(jury.validity === "unstated" ? gapsOf(jury) : []).map(
          ({ kind: gap, text }) => gap !== "checker" && ({ kind: "not-validated", text } as const),
        ),
        ...[...new Set(notPacked)].map((part) => ({ kind: "not-packed", part }) as const),
      ]),
    ],
  };
}

/** A judge needs more of a package than `verify` does. */
async function requirePackable(packageJudge: PackageJudge): Promise<void> {
  const { setting, problem, tests } = packageJudge;
  if ((await packageJudge.jury()).lacksChecker)
    throw new UserError(
      `${FORMAT_FILE} says that a checker is needed. Run \`gridbench new checker.py\`, or delete that line`,
    );
  if (!problem && setting.validators.length === 0)
    throw new UserError(
      `a package needs an input validator, which is made from ${FORMAT_FILE}. \`gridbench init\` drafts one`,
    );
  if (tests.reduce((total, { bytes }) => total + bytes, 0) > MAX_BYTES)
    throw pastByteLimit("the data of this package", MAX_BYTES);
  const garbled = tests.find((test) => test.isUnclean && test.read().text.includes("\ufffd"));
  if (garbled) throw new UserError(`${garbled.name} cannot be packed, since it is not UTF-8`);
}

/** A right output may be longer than the jury's, by its spaces or its decimals. */
function raiseOutputLimit(files: PackedFiles): void {
  const answers = [...files.contents].filter(([name]) => name.endsWith(".ans"));
  const needed = Math.ceil((2 * Math.max(...answers.map(([, { length }]) => length))) / 2 ** 20);
  const { settings } = files;
  if (needed <= Number(settings.getIn(["limits", "output"]) ?? USUAL_OUTPUT_MEGABYTES)) return;
  if (!settings.get("limits")) settings.delete("limits");
  settings.setIn(["limits", "output"], needed);
  files.set(KATTIS_FILE, String(settings));
}
