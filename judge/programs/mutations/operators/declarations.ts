/** A type that is too narrow, and a variable that is given no first value. */

import { contentOf } from "../../syntax/literals.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { type Code, isWritten } from "../code.js";
import { type Mutant, type Replacement, replacing } from "../mutant.js";
import type { Variable } from "../variables.js";

const CONVERSION = /%(?!%)[^a-zA-Z%]*(?:I64|[lhL]*)[a-zA-Z]/g;
const WIDER_CONVERSIONS: Record<string, string> = { d: "lld", i: "lld", u: "llu", f: "lf" };
const WIDER_READERS = new Map(Object.entries({ nextInt: "nextLong", parseInt: "parseLong", ni: "nl" }));

export function* widened(node: SyntaxNode, code: Code): Iterable<Mutant> {
  const holder = node.parent;
  if (node.field !== "type" || !holder?.is("declaration", "parameter", "cast", "function")) return;
  const text = node.text.replace(/^(?:\w+<)*\w+(?=[>[\] ]*$)/, (name) =>
    name.replace(/\w+$/, (word) => code.dialect.wider[word] ?? word),
  );
  const isOfMain = (holder.is("parameter") ? holder.around("function") : holder)?.name?.text === "main";
  if (text === node.text || isOfMain || holder.isIn("loop")) return;
  const variables = code.variables.all.filter(({ declaration }) => declaration === holder);
  const changes = [{ node, text }, ...widerReaders(variables, code), ...widerFormats(variables)];
  yield { changes, odds: 1.5, fixes: "width", names: variables.map(({ name }) => name) };
}

/** A typed array of JavaScript is made by its type's name, as is any other that it is given to. */
export function* widerArray(node: SyntaxNode, { dialect, root }: Code): Iterable<Mutant> {
  if (!node.is("name") || !dialect.hasBigints || !Object.hasOwn(dialect.wider, node.text)) return;
  const declarator = node.lineage.find(({ type }) => type === "variable_declarator") ?? root;
  const annotation = declarator.child("type")?.all() ?? [];
  const mentions = annotation.filter(({ type, text }) => type === "type_identifier" && text === node.text);
  const changes = [node, ...mentions].map((each) => ({ node: each, text: dialect.wider[node.text] }));
  yield { changes, odds: 4, fixes: "width", names: declarator.name ? [declarator.name.text] : [] };
}

/** What reads or makes the value of a variable must grow with it. */
function* widerReaders(variables: Variable[], { dialect }: Code): Iterable<Replacement> {
  const written = variables.flatMap(({ uses }) => uses).filter(isWritten);
  const values = [
    ...variables.map(({ value }) => value),
    ...written.map(({ parent }) => parent?.child("right")),
  ];
  for (const node of new Set(values.flatMap((value) => value?.all() ?? []))) {
    const isCreation = node.field === "type" && node.parent?.type === "array_creation_expression";
    if (isCreation && node.text in dialect.wider) yield { node, text: dialect.wider[node.text] };
    const name = node.name?.text ?? "";
    const wider = node.is("call") && !node.isIn("arguments") && WIDER_READERS.get(name);
    if (wider) yield { node, text: node.text.replace("Integer.", "Long.").replace(name, wider) };
  }
}

/** So must its conversions in the formats of `scanf` and `printf`. */
function* widerFormats(variables: Variable[]): Iterable<Replacement> {
  const uses = variables.flatMap((variable) => variable.uses);
  const isOwn = (value?: SyntaxNode): boolean | undefined =>
    value?.all((part) => !part.isIn("subscript") || !part.sibling(-1)).some((part) => uses.includes(part));
  for (const { parts, parent } of new Set(uses.flatMap((use) => use.around("arguments") ?? []))) {
    const [format, ...values] = parts;
    if (!format.is("string") || !/^(?:scanf|printf)$/.test(parent?.child("function")?.text ?? "")) continue;
    const content = contentOf(format).replace(CONVERSION, (conversion) =>
      isOwn(values.shift())
        ? conversion.replace(/(?<![a-zA-Z])[a-z]$/, (letter) => WIDER_CONVERSIONS[letter] ?? letter)
        : conversion,
    );
    yield { node: format, text: `"${content}"` };
  }
}

export function* initialised(node: SyntaxNode, { dialect, types, variables }: Code): Iterable<Mutant> {
  if (node.field !== "declarator" || node.parent?.type !== "declaration" || !node.around("block")) return;
  const variable = variables.declaredAt(node.name);
  const [first] = variable?.uses ?? [];
  if (!variable || variable.value || !first || !types.ofVariable(variable)?.startsWith("number")) return;
  if (node.type === "array_declarator") yield* replacing(node, 0.7, [`${node.text} = {0}`], "value");
  const isUpdated = first.isIn("update") || /^[^=>]=$/.test(first.parent?.operator ?? "");
  const isSetFirst = isWritten(first) && !isUpdated && !first.around("if");
  if (!node.is("name") || isSetFirst) return;
  for (const [rank, value] of ["0", "1", "-1", dialect.infinities[0]].entries())
    yield* replacing(node, 3 / (1 + rank), [`${node.text} = ${value}`], "value");
}
