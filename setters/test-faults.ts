/** What is amiss with a package's tests as a set, and with the validators that guard them. */

import type { Warning } from "../judge/findings/warnings.js";
import { acceptsInvalid } from "./judge-trials.js";
import type { LoadedTest } from "./loaded-test.js";
import type { PackageJudge } from "./package-judge.js";

/** Groups may well share a test, and a sample may be a secret test too. */
export function identicalAmong(tests: readonly LoadedTest[]): Warning[] {
  const alike = new Map<string, string[]>();
  for (const { name, group, digest } of tests.filter(({ isSample }) => !isSample))
    alike.set(group + digest, [...(alike.get(group + digest) ?? []), name]);
  return [...alike.values()].flatMap((names) => (names.length > 1 ? { kind: "identical-tests", names } : []));
}

/** Only a valid test shows anything, and a small one is quick to try. Gives nothing where there is none. */
export async function junkLetThrough(
  packageJudge: PackageJudge,
  tests: readonly LoadedTest[],
): Promise<string[] | undefined> {
  for (const test of tests.toSorted((a, b) => a.bytes - b.bytes))
    if (!(await packageJudge.validityOf(test)).refusal) return packageJudge.junkAcceptedIn(test);
  return undefined;
}

/** The names of the inputs that are meant to be refused, and are not. A validator that cannot be run might refuse any. */
export async function invalidLetThrough(packageJudge: PackageJudge): Promise<string[]> {
  const { invalidTests = [] } = packageJudge.setting;
  const names: string[] = [];
  for (const test of (await packageJudge.hasWholeValidator()) ? invalidTests : [])
    if (await acceptsInvalid(await packageJudge.jury(), test)) names.push(test.name);
  return names;
}
