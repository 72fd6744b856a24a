/** Kattis's problem package format, in its legacy version and its later ones. A plain folder is read as one with no `problem.yaml`. */

import { basename, resolve } from "node:path";
import * as v from "valibot";
import { UserError } from "../../foundation/errors.js";
import type { Leniency } from "../../judge/compare.js";
import { isSource } from "../../judge/folder/problem-folder.js";
import { type Package, USUAL_MARGINS } from "../../judge/package.js";
import { positive } from "../../judge/problem/validation.js";
import type { Constants } from "../../judge/programs/build/constants.js";
import type { PackageFiles } from "./package-files.js";
import { misnamedIn, programAt, submissionsIn } from "./submissions.js";
import { groupsAt, groupsForNewTests, INVALID_FOLDER, settingsIn, WORDS, yamlIn } from "./test-groups.js";

const amount = v.nullish(positive);

const CONSTANT = v.union([v.string(), v.number()]);

const SETTINGS = v.object({
  problem_format_version: v.nullish(v.unknown(), "legacy"),
  name: v.nullish(v.union([v.string(), v.number(), v.record(v.string(), v.string())])),
  type: WORDS,
  validation: WORDS,
  validator_flags: WORDS,
  constants: v.nullish(v.record(v.string(), v.union([CONSTANT, v.record(v.string(), CONSTANT)])), {}),
  limits: v.nullish(
    v.object({
      memory: amount,
      output: amount,
      time_limit: amount,
      time_resolution: amount,
      time_multiplier: amount,
      time_safety_margin: amount,
      time_multipliers: v.fallback(
        v.nullish(v.object({ ac_to_time_limit: amount, time_limit_to_tle: amount })),
        undefined,
      ),
    }),
    {},
  ),
});

const MEGABYTES = { legacy: 1024, later: 2048 };

export const KATTIS_FILE = "problem.yaml";

/** DOMjudge keeps the time limit of a legacy package here. */
export const DOMJUDGE_FILE = "domjudge-problem.ini";
export const TIME_LIMIT_FILE = ".timelimit";

export function kattisPackage(files: PackageFiles): Package {
  const settings = settingsIn(files, KATTIS_FILE, SETTINGS);
  const { limits, name } = settings;
  // With no settings, the format file says how answers are compared, and Kattis's defaults do not hold.
  const hasSettings = files.find(KATTIS_FILE) !== undefined;
  const isLegacy = String(settings.problem_format_version).startsWith("legacy");
  const type = [settings.type, settings.validation].flatMap((words) => words ?? []);
  const other = type.find((word) => ["multi-pass", "submit-answer"].includes(word));
  if (other) throw new UserError(`this is a ${other} problem, and gridbench cannot judge those`);
  if (type.includes("scoring") || type.includes("score"))
    files.passOver("scores, so only verdicts are compared");
  if (limits.output) files.passOver("the limit on output");
  files.constants = constantsIn(files);
  for (const folder of ["include", "graders", "static_validator", "answer_validators"])
    if (files.find(folder)) files.passOver("these folders", folder);

  const all = groupsAt(files, "data", { validator: [], checker: settings.validator_flags ?? [] });
  const groups = all.filter(({ folder }) => !folder.startsWith(INVALID_FOLDER));
  const { secret, subtasks } = groupsForNewTests(groups);
  const isIgnored = hasSettings && isLegacy && !type.includes("custom");
  const named = isIgnored ? undefined : outputValidatorIn(files, hasSettings && isLegacy);
  const path = named && programAt(files, named);
  const judge = path ? ({ path, madeFor: "kattis" } as const) : undefined;
  const isCalledFor = named || type.includes("custom") || type.includes("interactive");
  const missingJudge = named
    ? `gridbench cannot run the output validator ${named}`
    : `${KATTIS_FILE} calls for an output validator, and there is none that gridbench can run`;
  for (const { folder, flags, tests } of judge ? [] : groups)
    if (tests.length > 0 && flags.checker.join() !== secret.flags.checker.join())
      files.passOver(`comparing answers otherwise than in ${secret.folder}`, folder);
  const validators = ["input_validators", "input_format_validators"].flatMap((folder) => files.list(folder));
  const programs = validators.map((validator) => programAt(files, validator));

  const ignoresSamples = /^grader_flags:.*ignore_sample/m.test(files.text("data/testdata.yaml") ?? "");

  return {
    kind: hasSettings ? "kattis" : "folder",
    missingJudge: isCalledFor && !judge ? missingJudge : undefined,
    constants: files.constants,
    path: files.root,
    name:
      name && typeof name === "object"
        ? (name.en ?? Object.values(name)[0])
        : String(name ?? basename(resolve(files.root))),

    tests: groups.flatMap(({ tests }) => tests),
    invalidTests: all.flatMap((group) => (groups.includes(group) ? [] : group.tests)),
    missingTests: groups.flatMap(({ missing }) => missing),
    submissions: submissionsIn(files, { isStrict: !isLegacy, ignoresSamples }, hasSettings),
    misnamed: misnamedIn(files),
    validators: programs.flatMap((own, at) =>
      own ? { path: own, madeFor: "kattis", name: basename(validators[at]) } : [],
    ),
    lacksValidator: validators.some(
      (validator, at) => !programs[at] && !/\.(?:h|bin|exe|tooslow)$/i.test(validator),
    ),
    [type.includes("interactive") ? "interactor" : "checker"]: judge,
    limits: {
      seconds: limits.time_limit ?? timeLimitBeside(files),
      megabytes: limits.memory ?? (hasSettings ? MEGABYTES[isLegacy ? "legacy" : "later"] : undefined),
    },
    margins:
      isLegacy && hasSettings
        ? { accepted: limits.time_multiplier ?? 5, slow: limits.time_safety_margin ?? 2, resolution: 1 }
        : {
            accepted: limits.time_multipliers?.ac_to_time_limit ?? USUAL_MARGINS.accepted,
            slow: limits.time_multipliers?.time_limit_to_tle ?? USUAL_MARGINS.slow,
            resolution: limits.time_resolution ?? USUAL_MARGINS.resolution,
          },
    leniency: hasSettings ? (judge ? {} : leniencyOf(files, secret.flags.checker)) : undefined,
    secret,
    subtasks,
    unsupported: files.unsupported,
  };
}

function outputValidatorIn(files: PackageFiles, isLegacy: boolean): string | undefined {
  const folder = isLegacy || !files.find("output_validator") ? "output_validators" : "output_validator";
  const inside = files.list(folder);
  const [name, ...others] =
    folder === "output_validator" && inside.some((one) => !files.isFolder(one))
      ? [folder]
      : inside.filter((one) => files.isFolder(one) || isSource(one));
  if (others.length > 0) files.passOver("output validators after the first", ...others);
  return name;
}

/** Each is read as it is written, since a limit such as 10^18 is more than a number holds. */
function constantsIn(files: PackageFiles): Constants {
  const { constants } = yamlIn(files, KATTIS_FILE, "failsafe");
  return new Map(
    Object.entries((constants || {}) as Record<string, string | Record<string, string>>).flatMap(
      ([name, given]) => {
        const variants = typeof given === "string" ? { value: given } : given;
        return Object.entries(variants).flatMap(([variant, value]) =>
          [`${name}.${variant}`, ...(variant === "value" ? [name] : [])].map((key) => [key, value] as const),
        );
      },
    ),
  );
}

function timeLimitBeside(files: PackageFiles): number | undefined {
  const text =
    files.text(TIME_LIMIT_FILE) ?? /^timelimit\W+([\d.]+)/m.exec(files.text(DOMJUDGE_FILE) ?? "")?.[1];
  return Number(text) > 0 ? Number(text) : undefined;
}

/** What the flags of Kattis's default output validator mean. */
function leniencyOf(files: PackageFiles, flags: readonly string[]): Leniency {
  const after = (flag: string): number | undefined =>
    flags.includes(flag) ? Number(flags[flags.indexOf(flag) + 1]) : undefined;
  const [absolute, relative] = ["absolute", "relative"].map(
    (kind) => after(`float_${kind}_tolerance`) ?? after("float_tolerance"),
  );
  for (const flag of flags.filter((word) => Number.isNaN(Number(word))))
    if (!/^(?:case_sensitive|float_(?:absolute_|relative_)?tolerance)$/.test(flag))
      files.passOver("these flags of the default output validator", flag);
  const ignoreCase = !flags.includes("case_sensitive");
  if (absolute === undefined && relative === undefined) return { ignoreCase };
  const errors = { absolute: absolute ?? 0, relative: relative ?? 0 };
  return { ignoreCase, errors, tolerance: Math.max(errors.absolute, errors.relative) };
}
