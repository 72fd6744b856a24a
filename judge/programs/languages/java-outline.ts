/** What Java must be told of a source file: the name that it needs, and the class to start. */

import type { SyntaxNode } from "../syntax/node.js";

export interface Outline {
  /** The class that the file must be named for. */
  readonly publicClass?: string;
  /** With its package. Absent in a compact source file, whose `main` stands outside any class. */
  readonly mainClass?: string;
}

export function outlineJava(root: SyntaxNode): Outline {
  const isPublic = ({ children: [modifiers] }: SyntaxNode): boolean =>
    modifiers.children.some(({ type }) => type === "public");
  const publicClass = root.parts.find((node) => node.is("class") && isPublic(node))?.name?.text;
  const classesAround = ({ lineage }: SyntaxNode): string =>
    lineage
      .flatMap((node) => (node.is("class") && node.name?.text) || [])
      .reverse()
      .join("$");
  const mains = root
    .all((node) => !node.is("block"))
    .filter((node) => node.is("function") && node.name?.text === "main")
    .map(classesAround);
  // The compiler has better words for a broken file than that it has no class.
  if (mains.includes("") && !root.isBroken) return {};
  const main = mains.find((name) => name === (publicClass ?? "Main")) || mains[0] || publicClass || "Main";
  const inPackage = root.parts.find(({ type }) => type === "package_declaration")?.parts.at(-1)?.text;
  return { publicClass, mainClass: inPackage ? `${inPackage}.${main}` : main };
}
