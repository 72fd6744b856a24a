/** A statement that should not be there, is missing, or stands on the wrong side of a brace. */

import type { SyntaxNode } from "../../syntax/node.js";
import type { Code } from "../code.js";
import { changing, type Mutant, replacing } from "../mutant.js";
import { PRINTING } from "./expressions.js";

const MOST_MOVED = 200;

const isSimple = (node: SyntaxNode): boolean => node.is("statement", "jump", "return");

/** It does nothing but print, perhaps in a loop. */
function onlyPrints(node: SyntaxNode): boolean {
  const statements = node.all().filter(isSimple);
  return statements.length > 0 && statements.every(({ text }) => PRINTING.test(text));
}

/** What must stand in its place. */
function withoutIt(node: SyntaxNode, { dialect }: Code): string {
  if (dialect.isDeclared) return node.isIn("block") ? "" : ";";
  const hasOwnLine =
    /^\s*$/.test(node.source.slice(node.start - node.indent.length - 1, node.start)) &&
    !/^ *;/.test(node.source.slice(node.end, node.end + 9));
  return hasOwnLine && (node.sibling(-1) || node.sibling(1)) ? "" : "pass";
}

export function* leftOut(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (!isSimple(node) && !(node.is("loop", "if") && node.isIn("block"))) return;
  const removal = (odds: number, ...more: SyntaxNode[]): Mutant => ({
    changes: [node, ...more].map((each) => ({ node: each, text: withoutIt(each, code) })),
    odds,
  });
  const isPrint = onlyPrints(node);
  yield removal(isPrint ? 8 : isSimple(node) ? 1.5 : 0.7);
  if (!isPrint) return;
  // Debugging often leaves more than one behind.
  const later = (node.around("function") ?? code.root).all().filter(({ start }) => start >= node.end);
  const [second, third] = later.filter((other) => other.is("statement") && onlyPrints(other));
  if (second) yield removal(2, second);
  if (third) yield removal(1, second, third);
}

/** The text of a statement, with another on the next line. */
const followed = (node: SyntaxNode, text: string): string =>
  node.isIn("block") ? `${node.text}\n${node.indent}${text}` : `{ ${node.text} ${text} }`;

/** A search or a special case goes on where it should have stopped. */
export function* withAJump(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (!node.is("statement", "jump")) return;
  const branch = node.isIn("block") && !node.sibling(1) ? node.parent : node;
  if (!/^(?:consequence|alternative)$/.test(branch?.field ?? "") && branch?.parent?.type !== "else_clause")
    return;
  const leaving = leavingOf(node.around("function", "lambda"), code);
  if (node.is("jump")) return yield* replacing(node, 2, [leaving]);
  const end = code.dialect.isDeclared ? ";" : "";
  const jumps = node.around("loop", "function", "lambda")?.is("loop")
    ? [`break${end}`, `continue${end}`]
    : [];
  for (const jump of [leaving, ...jumps])
    if (jump) yield changing(onlyPrints(node) ? 2 : 0.8, [node, followed(node, jump)]);
}

/** The statement that leaves a routine or the program, where that needs no result. */
function leavingOf(routine: SyntaxNode | undefined, { dialect }: Code): string | false {
  if (!dialect.isDeclared) return routine ? "return" : "exit()";
  if (routine?.child("type")?.text === "void" || (dialect.hasBigints && routine)) return "return;";
  return routine?.name?.text === "main" && "return 0;";
}

/** The text of a statement, as it would stand beside another. */
const movedTo = (node: SyntaxNode, place: SyntaxNode): string =>
  node.text.replaceAll(`\n${node.indent}`, `\n${place.indent}`);

const isMovable = (node: SyntaxNode): boolean =>
  node.is("statement", "jump", "if", "declaration") && node.text.length < MOST_MOVED;

/** Into the loop or the branch beside it, or out of it, at either end. */
export function* movedAcrossABrace(node: SyntaxNode, { dialect, variables, root }: Code): Iterable<Mutant> {
  const body = node.is("loop", "if") && node.isIn("block") ? node.child("body", "consequence") : undefined;
  const statements = body?.is("block") ? body.parts : [body];
  const [first, last] = [statements[0], statements.at(-1)];
  if (!body || !first || !last) return;
  const [before, after] = [node.sibling(-1), node.sibling(1)];
  const isLastBody = body.end === node.end;
  const isTied = (part: SyntaxNode): boolean =>
    part.is("jump") || (dialect.isDeclared && node.contains(variables.of(part)?.declared ?? root));
  const canLeave = (statement: SyntaxNode): boolean =>
    statements.length > 1 && isMovable(statement) && !statement.all().some(isTied);
  const [opening] = node.children;
  const closing = dialect.isDeclared ? body.children.at(-1) : statements.at(-2);

  if (isLastBody && !last.is("jump", "return") && after && isMovable(after) && !after.is("declaration"))
    yield changing(0.8, [after, ""], [last, followed(last, movedTo(after, last))]);
  if (isLastBody && closing && canLeave(last))
    yield changing(0.8, [last, ""], [closing, `${closing.text}\n${node.indent}${movedTo(last, node)}`]);
  if (body.is("block") && node.is("loop") && before && isMovable(before) && !before.is("declaration"))
    yield changing(0.8, [before, ""], [first, `${movedTo(before, first)}\n${first.indent}${first.text}`]);
  if (node.type !== "macro_loop" && canLeave(first))
    yield changing(0.8, [first, ""], [opening, `${movedTo(first, node)}\n${node.indent}${opening.text}`]);
}

export function* reordered(node: SyntaxNode): Iterable<Mutant> {
  const next = node.isIn("block") ? node.sibling(1) : undefined;
  if (!next || ![node, next].every((one) => one.is("statement", "if") && isMovable(one))) return;
  const [names, nextNames] = [node, next].map((one) => one.all().filter((part) => part.is("name")));
  if (names.some(({ text }) => nextNames.some((other) => other.text === text)))
    yield changing(0.6, [node, next.text], [next, node.text]);
}

/** An `if` whose last branch is no plain `else`. */
function isOpen(branch?: SyntaxNode): boolean {
  const other = branch?.child("alternative");
  return branch?.kind === "if" && (!other || isOpen(other.type === "else_clause" ? other.parts[0] : other));
}

/** `if` for `else if`, and the other way about. Python has a word for each, so those are mix-ups there. */
export function* withOtherElse(node: SyntaxNode, { dialect }: Code): Iterable<Mutant> {
  if (!dialect.isDeclared || !node.is("if")) return;
  const previous = node.isIn("block") ? node.sibling(-1) : undefined;
  // The change that changes nothing makes the mutant take in the statement that the `else` belongs to.
  if (previous && isOpen(previous))
    yield changing(1.5, [previous.children[0], "if"], [node.children[0], "else if"]);
  const isElse = node.parent?.type === "else_clause" || node.field === "alternative";
  const keyword = isElse && node.parent?.children.find(({ type }) => type === "else");
  if (keyword) yield changing(1.5, [keyword, ""]);
}
