/** Parses a program with tree-sitter, which is loaded on its first use. */

import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { memoized } from "../../../foundation/memoized.js";
import { parseWithMacros } from "./macros.js";
import { SyntaxNode } from "./node.js";

/** That of C++ serves for C. */
export type Grammar = "cpp" | "c-sharp" | "java" | "python" | "rust" | "go" | "typescript";

/** Whatever goes past one of these is a table of values, and not code that anyone typed. */
const MOST = { characters: 2 ** 18, children: 1000, depth: 300 };

const PACKAGE = "@vscode/tree-sitter-wasm";

const started = memoized(async () => {
  const treeSitter: typeof TreeSitter = createRequire(import.meta.url)(PACKAGE);
  await treeSitter.Parser.init();
  return treeSitter;
});

const parserFor = memoized(async (grammar: Grammar) => {
  const { Parser, Language } = await started();
  const path = createRequire(import.meta.url).resolve(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`);
  return new Parser().setLanguage(await Language.load(path));
});

export async function parse(grammar: Grammar, source: string): Promise<SyntaxNode> {
  const parser = await parserFor(grammar);
  const parseAt = (text: string, offset = 0): SyntaxNode => {
    const tree = parser.parse(text.slice(0, MOST.characters)) as TreeSitter.Tree;
    const cursor = tree.walk();
    const root = copied(cursor, source, offset);
    cursor.delete();
    tree.delete();
    return root;
  };
  if (grammar === "cpp") return parseWithMacros(source, parseAt);
  // Java's root has the same name, and holds no statements.
  return Object.assign(parseAt(source), grammar === "typescript" && { kind: "block" });
}

/** A tree of plain objects needs no freeing, and is many times quicker to walk. */
function copied(
  cursor: TreeSitter.TreeCursor,
  source: string,
  offset: number,
  parent?: SyntaxNode,
  depth = 0,
): SyntaxNode {
  const { nodeType: type, nodeIsNamed, startIndex, endIndex, currentFieldName } = cursor;
  const [start, end] = [offset + startIndex, offset + endIndex];
  const node = new SyntaxNode(source, type, nodeIsNamed, start, end, parent, currentFieldName ?? undefined);
  node.isBroken = type === "ERROR" || cursor.nodeIsMissing;
  if (!cursor.gotoFirstChild()) return node;
  do {
    // A node that lacks some of its children is of no kind that can be relied on.
    if (depth === MOST.depth || (parent && node.children.length === MOST.children)) {
      node.kind = "other";
      break;
    }
    if (!cursor.nodeType.endsWith("comment"))
      node.children.push(copied(cursor, source, offset, node, depth + 1));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  node.isBroken ||= node.children.some(({ isBroken }) => isBroken);
  return node;
}
