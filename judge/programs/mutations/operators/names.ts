/** One name for another: of a variable, a member or a function. */

import { integerOf } from "../../syntax/literals.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { type Code, isWritten, type MutationOperator } from "../code.js";
import { type Mutant, replacing } from "../mutant.js";

const NEAREST = 10;

/** The nearer a name is mentioned, the likelier it was meant. */
const ranked = (node: SyntaxNode, odds: number, names: string[]): Mutant[] =>
  names
    .filter((name) => name !== node.text)
    .flatMap((name, rank) => replacing(node, odds / (1 + rank / 2), [name]));

export const otherVariable: MutationOperator = (node, code) => {
  const variable = code.variables.of(node);
  if (!variable || (node === variable.declared && code.dialect.isDeclared)) return [];
  const type = code.types.ofVariable(variable) ?? "number";
  const isRead = type === "number" && !isWritten(node) && code.types.mayBeNumber(node);
  return [
    ...ranked(node, isWritten(node) ? 0.8 : 1.5, code.namesNear(node, type, NEAREST)),
    ...replacing(node, 0.3, isRead ? ["0", "1"] : []),
    ...replacing(
      node,
      0.15,
      isRead
        ? code
            .namesNear(node, code.dialect.isDeclared ? "number[]" : "[]", 2)
            .map((list) => `${list}[${node.text}]`)
        : [],
    ),
  ];
};

/** For a literal, an element of a list, or a member. */
export const variableForValue: MutationOperator = (node, code) => {
  const isElement = node.is("subscript", "member") && code.types.mayBeNumber(node) && !isWritten(node);
  const isLiteral = node.is("number") && integerOf(node) !== undefined && node.field !== "size";
  if (!(isElement || isLiteral) || !node.around("block")) return [];
  return ranked(node, isLiteral ? 0.4 : 0.3, code.namesNear(node, "number", NEAREST / 2));
};

/** All through one statement or condition, two names change places, or one gives way to another. */
export const exchanged: MutationOperator = (node, code) => {
  if (!node.is("statement", "return") && node.field !== "condition" && node.field !== "value") return [];
  const uses = node.all((part) => !part.is("block")).filter((part) => code.variables.of(part));
  const firsts = uses.filter((use, at) => uses.findIndex(({ text }) => text === use.text) === at).slice(0, 5);
  const renamed = (odds: number, names: Record<string, string>): Mutant => ({
    changes: uses.flatMap((use) =>
      Object.hasOwn(names, use.text) ? { node: use, text: names[use.text] } : [],
    ),
    odds,
  });
  return firsts.flatMap((one, at) => {
    const type = code.types.of(one) ?? "number";
    const partners = firsts.slice(at + 1).filter((other) => code.types.of(other) === code.types.of(one));
    const isRepeated = uses.filter(({ text }) => text === one.text).length > 1;
    const others = isRepeated
      ? [...code.namesNear(one, type, NEAREST / 2), ...(type === "number" ? ["0"] : [])]
      : [];
    return [
      ...partners.map(({ text }) => renamed(0.4, { [one.text]: text, [text]: one.text })),
      ...others.filter((name) => name !== one.text).map((name) => renamed(0.35, { [one.text]: name })),
    ];
  });
};

export const otherMember: MutationOperator = (node, code) => {
  if (!node.is("name") || !node.parent?.is("member", "call") || node.parent.name !== node) return [];
  return ranked(
    node,
    1.2,
    node.around("call")?.name === node ? functionsLike(node, code) : membersLike(node, code),
  );
};

function membersLike({ text }: SyntaxNode, { variables }: Code): string[] {
  const members = variables.membersOf(text);
  const own = members.find(({ name }) => name === text);
  return members
    .filter(({ spelt }) => spelt === own?.spelt)
    .slice(0, NEAREST / 2)
    .map(({ name }) => name);
}

/** The program's own, that stand beside it and take as many values. */
function functionsLike(name: SyntaxNode, { nodes }: Code): string[] {
  const signature = (node: SyntaxNode): string =>
    `${node.child("type")?.text} ${node.all().find(({ field }) => field === "parameters")?.parts.length}`;
  const own = nodes.find((node) => node.is("function") && node.name?.text === name.text);
  const others = own?.parent?.parts.filter(
    (node) => node.is("function") && !node.contains(name) && signature(node) === signature(own),
  );
  return (others ?? [])
    .flatMap((node) => node.name?.text ?? [])
    .filter((other) => other !== "main")
    .slice(0, 3);
}
