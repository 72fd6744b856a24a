/** A package from Polygon, as its `problem.xml` describes it. */

import { basename, join } from "node:path";
import { DOMParser } from "linkedom";
import { UserError } from "../../foundation/errors.js";
import type { HelperFlags } from "../../generators/case.js";
import {
  ANY_FAILURE,
  type Expectation,
  type HelperFile,
  type Package,
  type PackageTest,
  SECRET_FOLDER,
  type Submission,
  USUAL_MARGINS,
} from "../../judge/package.js";
import type { PackageFiles } from "./package-files.js";
import { PYPY, programAt } from "./submissions.js";
import { groupsAt } from "./test-groups.js";

const TAGS: Record<string, Pick<Expectation, "failures" | "mayPass">> = {
  main: { failures: [], mayPass: true },
  accepted: { failures: [], mayPass: true },
  rejected: { failures: ANY_FAILURE },
  "wrong-answer": { failures: ["wrong-answer"] },
  "presentation-error": { failures: ["wrong-answer"] },
  "time-limit-exceeded": { failures: ["time-limit"] },
  "memory-limit-exceeded": { failures: ["memory-limit"] },
  "time-limit-exceeded-or-accepted": { failures: ["time-limit"], mayPass: true },
  "time-limit-exceeded-or-memory-limit-exceeded": { failures: ["time-limit", "memory-limit"] },
};

/** Such as `python.pypy3-64`. */
const typeOf = (program: Element): string => program.querySelector("source")?.getAttribute("type") ?? "";

export function polygonPackage(files: PackageFiles, file: string): Package {
  const xml = new DOMParser().parseFromString(files.text(file) ?? "", "text/xml") as unknown as Document;
  const sets = [...xml.querySelectorAll("judging > testset")];
  const set = sets.find((other) => other.getAttribute("name") === "tests") ?? sets[0];
  if (!set) throw new UserError(`${join(files.root, file)} has no set of tests`);
  for (const other of sets.filter((one) => one !== set))
    files.passOver("other sets of tests", other.getAttribute("name") ?? "");
  if (set.querySelector("test[points]")) files.passOver("points, so only verdicts are compared");
  if (set.querySelector("test[group]")) files.passOver("the dependencies between groups of tests");
  const judging = (attribute: string): string => xml.querySelector("judging")?.getAttribute(attribute) ?? "";
  if (Number(judging("run-count")) > 1)
    throw new UserError("this is a multi-pass problem, and gridbench cannot judge those");
  const named = ["input-file", "output-file"]
    .map(judging)
    .filter((name) => !/^(?:std(?:in|out))?$/.test(name));
  if (named.length > 0)
    files.passOver("the names of its files, so any that a program names will do", ...named);
  const textOf = (tag: string): string => set.querySelector(tag)?.textContent.trim() ?? "";
  const sourceOf = (node: Element): string | undefined => {
    const name = node.querySelector("source")?.getAttribute("path") ?? "";
    if (!files.find(name)) return void files.passOver("programs that are not in the package", name);
    if (/^python\.(?:pypy)?2/.test(typeOf(node))) return void files.passOver("programs in Python 2", name);
    return programAt(files, name);
  };
  const judgeAt = (role: string): HelperFile | undefined => {
    const node = xml.querySelector(`assets > ${role}`);
    const path = node && sourceOf(node);
    return path ? { path, madeFor: "polygon" } : undefined;
  };
  const unrunnable = ["checker", "interactor"].find(
    (role) => xml.querySelector(`assets > ${role}`) && !judgeAt(role),
  );
  const flagsOf = (group: string | null): HelperFlags => ({
    validator: ["--testset", set.getAttribute("name") ?? "tests", ...(group ? ["--group", group] : [])],
    checker: [],
  });
  const inEnglish = (selector: string): Element | null =>
    xml.querySelector(`${selector}[language="english"]`) ?? xml.querySelector(selector);
  const statement = inEnglish('statement[type="application/x-tex"]')?.getAttribute("path");
  const validators = [...xml.querySelectorAll("assets validator")].map(sourceOf);

  const listed = [...set.querySelectorAll("test")];
  // The last group has the widest limits, as a rule.
  const secret = { folder: SECRET_FOLDER, flags: flagsOf(listed.at(-1)?.getAttribute("group") ?? null) };
  const missingTests: string[] = [];
  const tests = listed.flatMap((test, at): PackageTest[] => {
    const [name, answer] = ["input", "answer"].map((kind) =>
      textOf(`${kind}-path-pattern`).replace(/%0?(\d*)d/, (_, width) =>
        String(at + 1).padStart(Number(width), "0"),
      ),
    );
    const input = files.find(name);
    if (!input) {
      missingTests.push(name);
      return [];
    }
    const [isSample, group] = [test.getAttribute("sample") === "true", test.getAttribute("group")];
    const flags = flagsOf(group);
    return [{ name, input, answer: files.find(answer), group: group ?? "tests", isSample, flags }];
  });
  const submissions = [...xml.querySelectorAll("assets solution")].flatMap((solution): Submission[] => {
    const [label, path] = [solution.getAttribute("tag") ?? "", sourceOf(solution)];
    if (!path) return [];
    const [name, runtime] = [basename(path), typeOf(solution).startsWith("python.pypy") ? PYPY : undefined];
    if (Object.hasOwn(TAGS, label))
      return [{ name, path, runtime, expected: { ...TAGS[label], label, isStrict: true } }];
    files.passOver(`solutions with the tag ${label}`, name);
    return [];
  });

  return {
    kind: "polygon",
    path: files.root,
    name: inEnglish("names > name")?.getAttribute("value") ?? "problem",
    statement: statement ? files.find(statement) : undefined,
    tests: [...tests, ...groupsAt(files, SECRET_FOLDER, secret.flags).flatMap((group) => group.tests)],
    missingTests,
    submissions,
    validators: validators.flatMap((path) => (path ? { path, madeFor: "polygon" } : [])),
    lacksValidator: validators.includes(undefined),
    ...(unrunnable
      ? { missingJudge: `gridbench cannot run the package's ${unrunnable}` }
      : { checker: judgeAt("checker"), interactor: judgeAt("interactor") }),
    limits: {
      seconds: Number(textOf("time-limit")) / 1000 || undefined,
      megabytes: Number(textOf("memory-limit")) / 2 ** 20 || undefined,
    },
    margins: USUAL_MARGINS,
    secret,
    subtasks: [],
    unsupported: files.unsupported,
  };
}
