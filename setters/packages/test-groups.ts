/** The tests under a package's `data/`, in groups that each hand flags down to those below them. */

import { basename, join } from "node:path";
import * as v from "valibot";
import { parse } from "yaml";
import { UserError } from "../../foundation/errors.js";
import { withLineFeeds } from "../../foundation/text.js";
import type { HelperFlags } from "../../generators/case.js";
import { NO_FLAGS, type Package, type PackageTest, SECRET_FOLDER } from "../../judge/package.js";
import { validated } from "../../judge/problem/validation.js";
import type { PackageFiles } from "./package-files.js";

export const WORDS = v.nullish(v.union([v.string(), v.number(), v.array(v.union([v.string(), v.number()]))]));

const GROUP = v.object({
  input_validator_flags: v.nullish(v.unknown()),
  input_validator_args: v.nullish(v.unknown()),
  output_validator_flags: WORDS,
  output_validator_args: WORDS,
});

export function settingsIn<Schema extends v.GenericSchema>(
  files: PackageFiles,
  name: string,
  schema: Schema,
): v.InferOutput<Schema> {
  try {
    return validated(
      "setting",
      schema,
      parse(withLineFeeds(files.text(name) ?? ""), { uniqueKeys: false, logLevel: "error" }) ?? {},
    );
  } catch (error) {
    throw new UserError(`${join(files.root, name)}: ${(error as Error).message}`);
  }
}

export const wordsOf = (flags: v.InferOutput<typeof WORDS>): string[] | undefined =>
  Array.isArray(flags) ? flags.map(String) : flags?.toString().split(/\s+/).filter(Boolean);

export interface TestGroup {
  readonly folder: string;
  readonly flags: HelperFlags;
  readonly tests: PackageTest[];
}

/** This group, and then all those below it. */
export function groupsAt(
  files: PackageFiles,
  folder: string,
  inherited: HelperFlags = NO_FLAGS,
): TestGroup[] {
  const file = join(
    folder,
    files.find(join(folder, "test_group.yaml")) ? "test_group.yaml" : "testdata.yaml",
  );
  const own = settingsIn(files, file, GROUP);
  const forValidators = v.safeParse(WORDS, own.input_validator_args ?? own.input_validator_flags);
  if (!forValidators.success) files.passOver("flags for single validators", file);
  const flags = {
    validator: (forValidators.success && wordsOf(forValidators.output)) || inherited.validator,
    checker: wordsOf(own.output_validator_args ?? own.output_validator_flags) ?? inherited.checker,
  };
  const names = files.list(folder);
  const inputs = names.filter((name) => name.endsWith(".in") && !files.isFolder(name));
  const tests = inputs.map((name) => {
    const stem = name.slice(0, -".in".length);
    for (const extra of [`${stem}.yaml`, `${stem}.files`].filter((other) => names.includes(other)))
      files.passOver("the settings and files of single tests", extra);
    const isSample = folder.startsWith("data/sample");
    return {
      name,
      input: join(files.root, name),
      answer: files.find(`${stem}.ans`) ?? (isSample ? files.find(`${stem}.out`) : undefined),
      group: folder,
      isSample,
      flags,
    };
  });
  for (const name of names.filter(
    (other) => /\.(?:out|txt)$/.test(other) && folder.startsWith(SECRET_FOLDER),
  ))
    files.passOver("data that ends in neither .in nor .ans", name);
  const below = names.filter((name) => files.isFolder(name) && !name.endsWith(".files"));
  const isJudged = (name: string): boolean =>
    folder !== "data" || ["sample", "secret"].includes(basename(name));
  for (const name of below.filter((other) => !isJudged(other)))
    files.passOver("data that is neither sample nor secret", name);
  return [
    { folder, flags, tests },
    ...below.filter(isJudged).flatMap((name) => groupsAt(files, name, flags)),
  ];
}

/** New tests go where no subtask narrows the limits: in the last of the groups with the fewest flags. */
export function groupForNewTests(groups: TestGroup[]): Package["secret"] {
  const secret = groups.filter(({ folder }) => folder.startsWith(SECRET_FOLDER));
  if (secret.length === 0) return { folder: SECRET_FOLDER, flags: groups[0].flags };
  const open = secret.length === 1 || secret[0].tests.length > 0 ? [secret[0]] : secret.slice(1);
  const { folder, flags } = open.reduce((a, b) =>
    b.flags.validator.length <= a.flags.validator.length ? b : a,
  );
  return { folder, flags };
}
