/** Unpacks a zip elsewhere, and judges with what is in it, as a judge would have to. */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { isInside } from "../../foundation/confinement.js";
import type { Control } from "../../foundation/control.js";
import { UserError } from "../../foundation/errors.js";
import { onError } from "../../foundation/unless-thrown.js";
import { ordinarily } from "../../generators/case.js";
import { answered, decide, isWrong } from "../../judge/judge.js";
import { programOf } from "../../judge/open.js";
import { isAccepted, type Package } from "../../judge/package.js";
import { buildHelper } from "../../judge/programs/build/build.js";
import type { Program } from "../../judge/programs/build/program.js";
import { MissingToolchain } from "../../judge/programs/build/toolchain.js";
import { PackageJudge } from "../package-judge.js";
import { loadPackage } from "../packages/load-package.js";
import { ownFilesOf } from "../program-files.js";
import type { SubmissionResult } from "../submission-results.js";
import { verify } from "../verify.js";

interface Trial extends Control {
  /** So many accepted submissions could not be run before they were packed either. */
  readonly unrunnable: number;
  /** The checker is testlib's, to which the jury's answer is an output. One for Kattis's may hold notes. */
  readonly checksAnswers: boolean;
}

export async function tryPacked(
  zip: Uint8Array,
  folder: string,
  { unrunnable, checksAnswers, signal }: Trial,
): Promise<void> {
  for (const [name, content] of Object.entries(unzipSync(zip))) {
    if (name.endsWith("/")) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const packageJudge = new PackageJudge(await loadPackage(folder), {}, { signal, isTemporary: true });
  try {
    await tryHelpers(packageJudge);
    if (checksAnswers) await tryAnswers(packageJudge);
    await trySubmissions(packageJudge, unrunnable);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const reason = error.message.replaceAll(`${folder}/`, "");
    throw new UserError(`nothing was packed, since the package does not work once it is unpacked: ${reason}`);
  } finally {
    await packageJudge.close();
  }
}

async function tryHelpers(packageJudge: PackageJudge): Promise<void> {
  const { setting } = packageJudge;
  const { shells } = await packageJudge.jury();
  // A jury goes on without a validator that does not build, and a judge does not.
  for (const { path } of setting.validators) await buildHelper(shells, path).catch(onError(MissingToolchain));
  const { judges, validators } = (await packageJudge.open()).helpers;
  for (const helper of [...judges, ...validators]) await requireWhole(setting, helper);
}

async function tryAnswers(packageJudge: PackageJudge): Promise<void> {
  const jury = await packageJudge.jury();
  for (const test of packageJudge.tests) {
    const input = ordinarily(test.read());
    const judgement = input.answer && (await decide(jury, input, answered(input.answer)));
    if (judgement && (isWrong(judgement) || judgement.isSkipped))
      throw new UserError(`the checker does not accept the jury's own answer to ${test.name}`);
  }
}

/** All have run on every test already. So one of them shows that the judge works, and one test that each is whole. */
async function trySubmissions(packageJudge: PackageJudge, unrunnable: number): Promise<void> {
  const { setting } = packageJudge;
  const accepted = setting.submissions.filter(isAccepted);
  const [smallest] = setting.tests.toSorted(
    (a, b) => packageJudge.testOf(a).bytes - packageJudge.testOf(b).bytes,
  );
  const briefly = await verify(packageJudge, {}, { ...setting, submissions: accepted, tests: [smallest] });
  if (briefly.notRun.length > unrunnable)
    throw new UserError(briefly.notRun.map(({ reason }) => reason).join("\n"));
  const running = accepted.filter(({ name }) => briefly.submissions.some((result) => result.name === name));
  for (const submission of running)
    await requireWhole(setting, programOf(await packageJudge.runnerOf(submission))?.program);
  const wholly = await verify(packageJudge, {}, { ...setting, submissions: running.slice(0, 1) });
  for (const { test, reason } of wholly.invalid)
    throw new UserError(`${test} is not written as strictly as a judge wants, since ${reason}`);
  const failure = failureAmong([...briefly.submissions, ...wholly.submissions]);
  if (failure) throw new UserError(failure);
}

async function requireWhole({ path }: Package, program?: Program): Promise<void> {
  const stray = (await ownFilesOf(program)).find((part) => !isInside(path, part));
  if (stray)
    throw new UserError(`${program?.name} reads ${stray}, which is not in the zip. Copy it beside that file`);
}

/** The first test that one of these accepted submissions fails, in words. A limit may be this machine's alone. */
export function failureAmong(results: SubmissionResult[]): string | undefined {
  for (const { name, tests } of results) {
    const failed = tests.find(
      ({ verdict }) => !["pass", "skipped", "time-limit", "memory-limit"].includes(verdict),
    );
    if (failed) return `${name} fails ${failed.test}${failed.detail ? ` (${failed.detail})` : ""}`;
  }
  return undefined;
}
