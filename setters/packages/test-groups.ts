/** The tests under a package's `data/`, in groups that each hand flags down to those below them. */

import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { parse } from "yaml";
import { UserError } from "../../foundation/errors.js";
import { withLineFeeds } from "../../foundation/text.js";
import type { HelperFlags } from "../../generators/case.js";
import { type Group, type Package, type PackageTest, SECRET_FOLDER } from "../../judge/package.js";
import { validated } from "../../judge/problem/validation.js";
import type { PackageFiles } from "./package-files.js";

export const INVALID_FOLDER = "data/invalid_input";

const WORD = v.union([v.string(), v.number()]);

/** A list, or one text with spaces between the words. */
export const WORDS = v.nullish(
  v.pipe(
    v.union([v.string(), v.number(), v.array(WORD)]),
    v.transform((own) => (Array.isArray(own) ? own.map(String) : String(own).split(/\s+/).filter(Boolean))),
  ),
);

/** The legacy format names one validator, and the later ones any number. */
const FOR_VALIDATORS = v.union([
  WORDS,
  v.pipe(
    v.strictObject({ name: v.string(), flags: WORDS }),
    v.transform(({ name, flags }) => ({ byName: { [name]: flags ?? [] } })),
  ),
  v.pipe(
    v.record(v.string(), v.nullish(WORDS.wrapped, [])),
    v.transform((byName) => ({ byName })),
  ),
]);

const GROUP = v.object({
  input_validator_flags: v.optional(FOR_VALIDATORS),
  input_validator_args: v.optional(FOR_VALIDATORS),
  output_validator_flags: WORDS,
  output_validator_args: WORDS,
  args: v.nullish(v.unknown()),
});

/** The `failsafe` schema leaves each value as it is written. */
export const yamlIn = (files: PackageFiles, name: string, schema = "core"): Record<string, unknown> =>
  parse(withLineFeeds(files.text(name) ?? ""), { uniqueKeys: false, logLevel: "error", schema }) ?? {};

export function settingsIn<Schema extends v.GenericSchema>(
  files: PackageFiles,
  name: string,
  schema: Schema,
): v.InferOutput<Schema> {
  try {
    return validated("setting", schema, yamlIn(files, name));
  } catch (error) {
    throw new UserError(`${join(files.root, name)}: ${(error as Error).message}`);
  }
}

export interface TestGroup extends Group {
  readonly tests: PackageTest[];
  /** The inputs of which only the answer is there. */
  readonly missing: string[];
}

/** The settings of a group, or of one test. Its checker gets the `common` flags, whatever it says. */
function flagsIn(
  files: PackageFiles,
  file: string,
  inherited: HelperFlags,
  common: readonly string[],
): HelperFlags {
  const own = settingsIn(files, file, GROUP);
  if (own.args) files.passOver("arguments for the submissions", file);
  const checker = own.output_validator_args ?? own.output_validator_flags;
  return {
    validator: own.input_validator_args ?? own.input_validator_flags ?? inherited.validator,
    checker: checker ? [...common, ...checker] : inherited.checker,
  };
}

/** This group, and then all those below it. */
export function groupsAt(
  files: PackageFiles,
  folder: string,
  inherited: HelperFlags,
  common = inherited.checker,
): TestGroup[] {
  const file = files.find(join(folder, "test_group.yaml")) ? "test_group.yaml" : "testdata.yaml";
  const flags = flagsIn(files, join(folder, file), inherited, common);
  const names = files.list(folder);
  const inputs = names.filter((name) => name.endsWith(".in") && !files.isFolder(name));
  const tests = inputs.map((name) => {
    const stem = name.slice(0, -".in".length);
    if (names.includes(`${stem}.files`)) files.passOver("the files of single tests", `${stem}.files`);
    const isSample = folder.startsWith("data/sample");
    return {
      name,
      input: join(files.root, name),
      answer: files.find(`${stem}.ans`) ?? (isSample ? files.find(`${stem}.out`) : undefined),
      group: folder,
      isSample,
      flags: names.includes(`${stem}.yaml`) ? flagsIn(files, `${stem}.yaml`, flags, common) : flags,
    };
  });
  const missing = names.flatMap((name) => {
    const input = name.replace(/\.ans$/, ".in");
    return names.includes(input) || names.includes(input.replace(/in$/, "interaction")) ? [] : input;
  });
  for (const name of folder.startsWith(SECRET_FOLDER) ? names : [])
    if (/\.(?:out|txt)$/.test(name))
      files.passOver("data that ends in neither .in nor .ans (rename an answer NAME.ans)", name);
  const below = names.filter((name) => files.isFolder(name) && !name.endsWith(".files"));
  const isJudged = (name: string): boolean =>
    folder !== "data" || ["sample", "secret", basename(INVALID_FOLDER)].includes(basename(name));
  for (const name of below.filter((other) => !isJudged(other)))
    files.passOver("data that is no sample, secret test or invalid input", name);
  const inner = below.filter(isJudged).flatMap((name) => groupsAt(files, name, flags, common));
  return [{ folder, flags, tests, missing }, ...inner];
}

const countOf = ({ validator }: HelperFlags): number =>
  "byName" in validator ? Object.values(validator.byName).flat().length : validator.length;

/** No subtask narrows the limits of the last of the groups with the fewest flags. A mere folder of tests is no subtask. */
export function groupsForNewTests(groups: TestGroup[]): Pick<Package, "secret" | "subtasks"> {
  const secret = groups.filter(({ folder }) => folder.startsWith(SECRET_FOLDER));
  if (secret.length === 0) return { secret: { folder: SECRET_FOLDER, flags: groups[0].flags }, subtasks: [] };
  const open = secret.length === 1 || secret[0].tests.length > 0 ? [secret[0]] : secret.slice(1);
  const widest = open.reduce((a, b) => (countOf(b.flags) <= countOf(a.flags) ? b : a));
  const hasInner = ({ folder }: Group): boolean =>
    open.some((other) => other.folder.startsWith(`${folder}/`));
  const subtasks = open.filter(
    (group) => !hasInner(group) && !isDeepStrictEqual(group.flags.validator, widest.flags.validator),
  );
  const bare = ({ folder, flags }: Group): Group => ({ folder, flags });
  return { secret: bare(widest), subtasks: subtasks.map(bare) };
}
