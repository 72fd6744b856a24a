/** A package from Polygon, as its `problem.xml` describes it. */

import { basename, join } from "node:path";
import { DOMParser } from "linkedom";
import { UserError } from "../../foundation/errors.js";
import {
  ANY_FAILURE,
  type Expectation,
  type HelperFile,
  NO_FLAGS,
  type Package,
  type PackageTest,
  SECRET_FOLDER,
  type Submission,
  USUAL_MARGINS,
} from "../../judge/package.js";
import type { PackageFiles } from "./package-files.js";
import { programAt } from "./submissions.js";
import { groupsAt } from "./test-groups.js";

/** The part of the DOM that is read here. */
interface XmlNode {
  readonly textContent: string;
  getAttribute(name: string): string | null;
  querySelector(selector: string): XmlNode | null;
  querySelectorAll(selector: string): XmlNode[];
}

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

export function polygonPackage(files: PackageFiles, file: string): Package {
  const xml = new DOMParser().parseFromString(files.text(file) ?? "", "text/xml") as unknown as XmlNode;
  const sets = [...xml.querySelectorAll("judging > testset")];
  const set = sets.find((other) => other.getAttribute("name") === "tests") ?? sets[0];
  if (!set) throw new UserError(`${join(files.root, file)} has no set of tests`);
  for (const other of sets.filter((one) => one !== set))
    files.passOver("other sets of tests", other.getAttribute("name") ?? "");
  if (set.querySelector("test[points]")) files.passOver("points, so only verdicts are compared");
  if (set.querySelector("test[group]")) files.passOver("the groups of tests, with their dependencies");
  const judging = (attribute: string): string => xml.querySelector("judging")?.getAttribute(attribute) ?? "";
  if (Number(judging("run-count")) > 1)
    throw new UserError("this is a multi-pass problem, and gridbench cannot judge those");
  const named = ["input-file", "output-file"]
    .map(judging)
    .filter((name) => !/^(?:std(?:in|out))?$/.test(name));
  if (named.length > 0)
    files.passOver("the names of its files, so any that a program names will do", ...named);
  const textOf = (tag: string): string => set.querySelector(tag)?.textContent.trim() ?? "";
  const sourceOf = (node: XmlNode): string | undefined => {
    const name = node.querySelector("source")?.getAttribute("path") ?? "";
    if (!files.find(name)) return void files.passOver("programs that are not in the package", name);
    return programAt(files, name);
  };
  const judgeAt = (role: string): HelperFile | undefined => {
    const node = xml.querySelector(`assets > ${role}`);
    const path = node && sourceOf(node);
    if (node && !path) throw new UserError(`gridbench cannot run the package's ${role}`);
    return path ? { path } : undefined;
  };
  const inEnglish = (selector: string): XmlNode | null =>
    xml.querySelector(`${selector}[language="english"]`) ?? xml.querySelector(selector);
  const statement = inEnglish('statement[type="application/x-tex"]')?.getAttribute("path");
  const validators = [...xml.querySelectorAll("assets validator")].map(sourceOf);

  const tests = [...set.querySelectorAll("test")].flatMap((test, at): PackageTest[] => {
    const [name, answer] = ["input", "answer"].map((kind) =>
      textOf(`${kind}-path-pattern`).replace(/%0?(\d*)d/, (_, width) =>
        String(at + 1).padStart(Number(width), "0"),
      ),
    );
    const input = files.find(name);
    if (!input) files.passOver("tests that are not in the package, as they would be in a full one", name);
    const isSample = test.getAttribute("sample") === "true";
    return input
      ? [{ name, input, answer: files.find(answer), group: test.getAttribute("group") ?? "tests", isSample }]
      : [];
  });
  const submissions = [...xml.querySelectorAll("assets solution")].flatMap((solution): Submission[] => {
    const [label, path] = [solution.getAttribute("tag") ?? "", sourceOf(solution)];
    if (path && !Object.hasOwn(TAGS, label))
      files.passOver(`solutions with the tag ${label}`, basename(path));
    return path && Object.hasOwn(TAGS, label)
      ? [{ name: basename(path), path, expected: { ...TAGS[label], label, isStrict: true } }]
      : [];
  });

  return {
    kind: "polygon",
    path: files.root,
    name: inEnglish("names > name")?.getAttribute("value") ?? "problem",
    statement: statement ? files.find(statement) : undefined,
    tests: [...tests, ...groupsAt(files, SECRET_FOLDER).flatMap((group) => group.tests)],
    submissions,
    validators: validators.flatMap((path) => (path ? { path } : [])),
    lacksValidator: validators.includes(undefined),
    checker: judgeAt("checker"),
    interactor: judgeAt("interactor"),
    limits: {
      seconds: Number(textOf("time-limit")) / 1000 || undefined,
      megabytes: Number(textOf("memory-limit")) / 2 ** 20 || undefined,
    },
    margins: USUAL_MARGINS,
    secret: { folder: SECRET_FOLDER, flags: NO_FLAGS },
    unsupported: files.unsupported,
  };
}
