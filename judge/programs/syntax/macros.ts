/** Contest C and C++ is full of macros, which a parser cannot see through. This reads the usual kinds as what they stand for. */

import type { SyntaxNode } from "./node.js";

/** Gives the tree of a text, as if that text stood at this offset of the source. */
type ParseAt = (text: string, offset?: number) => SyntaxNode;

const QUALIFIERS = /^(?:\s|register|inline|static|const|constexpr|__inline|__attribute__.*)*$/;

export const bodyOf = (macro: SyntaxNode): string =>
  (macro.child("value")?.text ?? "").replace(/\/\/.*/, "").trim();

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];

export const macrosIn = (root: SyntaxNode): SyntaxNode[] => root.all().filter((node) => node.is("macro"));

export function parseWithMacros(source: string, parseAt: ParseAt): SyntaxNode {
  const first = parseAt(source);
  const loops = loopMacros(macrosIn(first));
  const text = masked(first, loops);
  const root = text === source ? first : parseAt(text);
  for (const node of root.all()) {
    if (node.is("if") && text.startsWith("if", node.start) && !/^if\b/.test(node.text)) readAsLoop(node);
    if (node.type === "preproc_arg") graftValue(node, parseAt);
    if (node.type === "parameter_list" && node.parent?.type === "function_declarator" && node.around("block"))
      readAsArguments(node);
  }
  return root;
}

/** Those that stand for the head of a loop, as `rep(i, n)` does, by themselves or through another. */
function loopMacros(macros: SyntaxNode[]): Set<string> {
  const loops = new Set(["for", "while"]);
  const heads = macros.filter((macro) => /^(?!do\b)\w[^{]*\)$/s.test(bodyOf(macro)));
  for (let before = 0; loops.size > before; ) {
    before = loops.size;
    for (const macro of heads)
      if (wordsIn(bodyOf(macro)).some((word) => loops.has(word))) loops.add(macro.name?.text ?? "");
  }
  for (const keyword of ["for", "while"]) loops.delete(keyword);
  return loops;
}

/** A text of the same length that parses: `rep(i, n)` becomes `if (i, n)`, and a macro for `register` goes. */
function masked(root: SyntaxNode, loops: Set<string>): string {
  const qualifiers = macrosIn(root)
    .filter((macro) => macro.type === "preproc_def" && QUALIFIERS.test(bodyOf(macro)))
    .map(({ name }) => name?.text);
  const { source } = root;
  const characters = source.split("");
  for (const { type, text, start, end, parent } of root.all((node) => !node.is("macro"))) {
    if (!type.endsWith("identifier") || parent?.type.startsWith("preproc")) continue;
    if (qualifiers.includes(text)) characters.fill(" ", start, end);
    // A name of one letter needs the space before it too.
    const from = Math.min(start, end - 2);
    if (loops.has(text) && (from === start || /[ \t]/.test(source[from])))
      characters.splice(from, end - from, ..."if".padEnd(end - from));
  }
  return characters.join("");
}

function readAsLoop(node: SyntaxNode): void {
  const [head, body] = [node.child("condition"), node.child("consequence")];
  if (!head || !body) return;
  const operands = (part: SyntaxNode): SyntaxNode[] =>
    part.type === "comma_expression" ? part.parts.flatMap(operands) : [part];
  Object.assign(node, { type: "macro_loop", kind: "loop" });
  body.field = "body";
  adoptAsArguments(head, head.parts.flatMap(operands));
}

/** Within a function, `vector<int> a(n)` makes a variable, though it reads as a prototype. */
function readAsArguments(list: SyntaxNode): void {
  const names = list.parts.map(({ children }) => children.length === 1 && children[0]);
  if (!names.every((name): name is SyntaxNode => name && name.type === "type_identifier")) return;
  for (const name of names) name.kind = "name";
  adoptAsArguments(list, names);
}

function adoptAsArguments(list: SyntaxNode, children: SyntaxNode[]): void {
  Object.assign(list, { kind: "arguments", field: "arguments", children });
  for (const child of children) Object.assign(child, { parent: list, field: undefined });
}

/** The grammar leaves a macro's body as text, though it is often a constant. */
function graftValue(body: SyntaxNode, parseAt: ParseAt): void {
  const [statement] = /[\d"']/.test(body.text) ? parseAt(`${body.text}\n;`, body.start).parts : [];
  const [value] = statement?.is("statement") && !statement.isBroken ? statement.parts : [];
  if (!value) return;
  value.parent = body;
  body.children = [value];
}
