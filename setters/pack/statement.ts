/** A package's statement, where Kattis and DOMjudge look for it. */

import { join, relative } from "node:path";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES, MAX_STATEMENT_BYTES } from "../../foundation/limits.js";
import { toText, withLineFeeds } from "../../foundation/text.js";
import type { Package } from "../../judge/package.js";
import type { PackedFiles } from "./packed-files.js";

/** Gives the problem's title, and whether the statement had to be set as plain text. */
export function addStatement(
  files: PackedFiles,
  { name, statement, path }: Package,
): { title: string; isPlain: boolean } {
  const folder = files.isLegacy ? "problem_statement" : "statement";
  const text = statement
    ? withLineFeeds(toText(readFileWithin(statement, MAX_STATEMENT_BYTES))).trimEnd()
    : "";
  const title = /^\s*# +(.+)/.exec(text)?.[1].trim() ?? name;
  files.copy([folder]);
  const isThere = statement ? files.contents.has(relative(path, statement)) : files.has(folder);
  const isKattisTex = text.includes("\\problemname");
  if (!isThere)
    files.set(
      join(folder, "problem.en.tex"),
      isKattisTex ? `${text}\n` : asPlainText(title, text),
      statement,
    );
  return { title, isPlain: Boolean(statement) && !isThere && !isKattisTex };
}

function asPlainText(title: string, text: string): string {
  const body = text.replaceAll("\\end{verbatim}", "\\end {verbatim}");
  return `\\problemname{${title.replace(/[\\{}$&#^_%~]/g, " ")}}\n\n\\begin{verbatim}\n${body}\n\\end{verbatim}\n`;
}

/** DOMjudge shows the first of these, and no LaTeX. */
const SHOWN = ["problem_statement/", ""].flatMap((folder) =>
  ["pdf", "html", "txt"].map((ending) => `${folder}problem.${ending}`),
);
/** Where Kattis's later format and Polygon keep a PDF. */
const PDFS = [
  "statement/problem.en.pdf",
  "problem_statement/problem.en.pdf",
  "statements/.pdf/english/problem.pdf",
];

/** Says whether the source of a statement in LaTeX has had to do. */
export function addShownStatement(files: PackedFiles, { statement }: Package): boolean {
  files.copy(SHOWN);
  if (SHOWN.some((name) => files.contents.has(name))) return false;
  const pdf = PDFS.map((name) => files.source.find(name)).find(Boolean);
  const shown = pdf ?? statement;
  if (shown) files.set(pdf ? "problem.pdf" : "problem.txt", readFileWithin(shown, MAX_INPUT_BYTES), shown);
  return Boolean(shown?.endsWith(".tex"));
}
