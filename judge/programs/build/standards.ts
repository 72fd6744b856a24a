/** Finds the first of a language's attempts that builds a source, such as a standard of C++. */

import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { withUsersNames } from "../languages/language.js";
import { type Builder, CompileError } from "./builder.js";
import { FileNotes } from "./file-notes.js";
import type { Program } from "./program.js";

const ERROR_LINES = 40;

/** The next save starts at the same standard, such as `C++20`. `failed` is the hash of a text that did not compile. */
const LAST_BUILDS = new FileNotes<{ label: string; failed?: string }>("build");

export async function buildInAnyStandard(builder: Builder): Promise<Program> {
  const { path, text } = builder.file;
  const { standards } = builder.language;
  const labels = await builder.labels();
  const noted = standards && labels.length > 1 ? LAST_BUILDS.of(path) : undefined;
  const last = noted && standards?.kept.includes(noted.label) ? noted : undefined;
  builder.usual = Math.max(0, labels.indexOf(last?.label ?? ""));
  const waiting = [...new Set([builder.usual, ...labels.keys()])];
  const failed = hash("sha1", text);
  const failures: { program: Program; said: string }[] = [];
  // The first way mostly works. The others go a few at a time, so that a plain mistake is reported sooner.
  for (let count = 1; waiting.length > 0; count = availableParallelism()) {
    const results = waiting.splice(0, count).map((index) => builder.build({ index }));
    for (const { program, errors } of await Promise.all(results)) {
      if (errors === "" && standards) LAST_BUILDS.keep(path, { label: program.label });
      if (errors === "") return program;
      failures.push({ program, said: withUsersNames(errors, program.name) });
    }
    // A typo costs one build. Should that be the wrong guess, asking again with the same text tries every standard.
    if (last && last.failed !== failed && !standards?.signOfAnother.test(failures[0].said)) break;
  }
  if (standards) LAST_BUILDS.keep(path, { label: labels[builder.usual], failed });
  // The standard with the fewest errors is most likely the one that the author wrote for.
  const errors = ({ said }: { said: string }): number => said.split(/\berror\b/).length;
  const [{ program, said }] = failures.sort((a, b) => errors(a) - errors(b));
  const lines = [...said.trimEnd().split("\n").slice(0, ERROR_LINES), program.hint?.(said) ?? []].flat();
  throw new CompileError(`${program.name} does not compile as ${program.label}:\n${lines.join("\n")}`);
}
