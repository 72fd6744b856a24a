/** One name for another: of a variable, a member or a function. */

import { integerOf } from "../../syntax/literals.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { type Code, isWritten } from "../code.js";
import { type Mutant, replacing } from "../mutant.js";

const NEAREST = 10;

/** The nearer a name is mentioned, the likelier it was meant. */
function* ranked(node: SyntaxNode, odds: number, names: string[]): Iterable<Mutant> {
  for (const [rank, name] of names.filter((other) => other !== node.text).entries())
    yield* replacing(node, odds / (1 + rank / 2), [name]);
}

export function* otherVariable(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const variable = code.variables.of(node);
  if (!variable) return;
  const type = code.types.ofVariable(variable) ?? "number";
  yield* ranked(node, isWritten(node) ? 0.8 : 1.5, code.namesNear(node, type, NEAREST));
  if (type !== "number" || isWritten(node) || !code.types.mayBeNumber(node)) return;
  yield* replacing(node, 0.3, ["0", "1"]);
  for (const list of code.namesNear(node, code.dialect.isDeclared ? "number[]" : "[]", 2))
    yield* replacing(node, 0.15, [`${list}[${node.text}]`]);
}

/** For a literal, an element of a list, or a member. */
export function* variableForValue(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const isElement = node.is("subscript", "member") && code.types.mayBeNumber(node) && !isWritten(node);
  const isLiteral = node.is("number") && integerOf(node) !== undefined && node.field !== "size";
  if ((isElement || isLiteral) && node.around("block"))
    yield* ranked(node, isLiteral ? 0.4 : 0.3, code.namesNear(node, "number", NEAREST / 2));
}

/** All through one statement or condition, two names change places, or one gives way to another. */
export function* exchanged(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (!node.is("statement", "return") && node.field !== "condition" && node.field !== "value") return;
  const uses = node.all((part) => !part.is("block")).filter((part) => code.variables.of(part));
  const firsts = uses.filter((use, at) => uses.findIndex(({ text }) => text === use.text) === at).slice(0, 5);
  const renamed = (odds: number, names: Record<string, string>): Mutant => {
    const changed = uses.filter(({ text }) => Object.hasOwn(names, text));
    return { changes: changed.map((use) => ({ node: use, text: names[use.text] })), odds };
  };
  for (const [at, one] of firsts.entries()) {
    const type = code.types.of(one) ?? "number";
    const partners = firsts.slice(at + 1).filter((other) => code.types.of(other) === code.types.of(one));
    for (const { text } of partners) yield renamed(0.4, { [one.text]: text, [text]: one.text });
    if (uses.filter(({ text }) => text === one.text).length < 2) continue;
    for (const name of [...code.namesNear(one, type, NEAREST / 2), ...(type === "number" ? ["0"] : [])])
      if (name !== one.text) yield renamed(0.35, { [one.text]: name });
  }
}

export function* otherMember(node: SyntaxNode, code: Code): Iterable<Mutant> {
  if (!node.is("name") || !node.isIn("member", "call") || node.parent?.name !== node) return;
  const isCalled = node.around("call")?.name === node;
  yield* ranked(node, 1.2, isCalled ? functionsLike(node, code) : membersLike(node, code));
}

function membersLike({ text }: SyntaxNode, { variables }: Code): string[] {
  const members = variables.membersOf(text);
  const own = members.find(({ name }) => name === text);
  return members.flatMap(({ name, spelt }) => (spelt === own?.spelt ? name : [])).slice(0, NEAREST / 2);
}

/** The program's own, that stand beside it and take as many values. */
function functionsLike(name: SyntaxNode, { nodes }: Code): string[] {
  const signature = (node: SyntaxNode): string =>
    `${node.child("type")?.text} ${node.all().find(({ field }) => field === "parameters")?.parts.length}`;
  const own = nodes.find((node) => node.is("function") && node.name?.text === name.text);
  return (own?.parent?.parts ?? [])
    .filter(
      (node) => own && node.is("function") && !node.contains(name) && signature(node) === signature(own),
    )
    .flatMap((node) => node.name?.text ?? [])
    .filter((other) => other !== "main")
    .slice(0, 3);
}
