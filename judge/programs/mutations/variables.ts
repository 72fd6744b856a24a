/** A program's variables: where each is declared, where it can be named, and where it is. */

import { memoized } from "../../../foundation/memoized.js";
import { integerOf } from "../syntax/literals.js";
import type { SyntaxNode } from "../syntax/node.js";

export interface Variable {
  readonly name: string;
  readonly declared: SyntaxNode;
  readonly scope: SyntaxNode;
  /** Its type as it is written, with `[]` for each dimension. */
  readonly spelt?: string;
  /** The declaration or the parameter that has its type. */
  readonly declaration?: SyntaxNode;
  readonly value?: SyntaxNode;
  readonly uses: SyntaxNode[];
}

export class Variables {
  readonly all: Variable[] = [];
  private readonly byName = new Map<string, Variable[]>();
  private readonly byNode = new Map<SyntaxNode, Variable>();

  constructor(
    nodes: SyntaxNode[],
    readonly areDeclared: boolean,
  ) {
    for (const variable of nodes.flatMap(areDeclared ? declaredBy : assignedBy)) {
      const namesakes = this.byName.get(variable.name) ?? [];
      // In Python, only the first assignment makes a variable.
      if (namesakes.some(({ scope }) => scope === variable.scope)) continue;
      this.byName.set(variable.name, [...namesakes, variable]);
      this.all.push(variable);
    }
    for (const node of nodes.filter(mayBeVariable)) {
      const variable = this.named(node.text, node);
      if (!variable || (areDeclared && node === variable.declared)) continue;
      variable.uses.push(node);
      this.byNode.set(node, variable);
    }
  }

  /** The variable that a name is a use of. */
  of(node: SyntaxNode): Variable | undefined {
    return this.byNode.get(node);
  }

  declaredAt(node: SyntaxNode | undefined): Variable | undefined {
    return this.all.find(({ declared }) => declared === node);
  }

  named(name: string, place: SyntaxNode): Variable | undefined {
    const isKnown = ({ scope, declared }: Variable): boolean =>
      !this.areDeclared || declared.start <= place.start || scope.isIn("class") || isHoisted(scope, place);
    const size = ({ scope }: Variable): number => scope.end - scope.start;
    const visible = this.byName.get(name)?.filter((one) => one.scope.contains(place) && isKnown(one));
    return visible?.sort((a, b) => size(a) - size(b))[0];
  }

  /** Those that can be named here, with the ones that are mentioned nearest first. */
  readonly near = memoized((place: SyntaxNode): Variable[] => {
    const apart = ({ start }: SyntaxNode): number => Math.abs(start - place.start);
    const distance = memoized(({ declared, uses }: Variable) =>
      uses.reduce((least, use) => Math.min(least, apart(use)), apart(declared)),
    );
    return [...this.byName.keys()]
      .flatMap((name) => this.named(name, place) ?? [])
      .filter(({ value, uses }) => uses.length > 0 && !value?.contains(place))
      .filter(({ declared, scope }) => declared.start < place.start || scope !== place.around("function"))
      .sort((a, b) => distance(a) - distance(b));
  });

  membersOf(name: string): Variable[] {
    const member = this.byName.get(name)?.find(({ scope }) => scope.isIn("class"));
    return this.all.filter(({ scope }) => scope === member?.scope);
  }
}

/** A function in JavaScript can name what its file declares later. */
const isHoisted = (scope: SyntaxNode, place: SyntaxNode): boolean =>
  !scope.parent && scope.is("block") && Boolean(place.around("function", "lambda"));

function mayBeVariable(node: SyntaxNode): boolean {
  return node.is("name") && !["name", "field", "attribute", "property", "key"].includes(node.field ?? "");
}

function variable(declared: SyntaxNode, scope: SyntaxNode, more?: Partial<Variable>): Variable {
  return { name: declared.text, declared, scope, uses: [], ...more };
}

function declaredBy(node: SyntaxNode): Variable[] {
  const { type, lineage } = node;
  if (type === "macro_loop") {
    const [counter] = node.child("arguments")?.parts ?? [];
    return counter?.is("name") ? [variable(counter, node, { spelt: "auto" })] : [];
  }
  if (type === "preproc_def") {
    const [value] = node.child("value")?.children ?? [];
    const isConstant = value && integerOf(value) !== undefined;
    return isConstant && node.name ? [variable(node.name, lineage[lineage.length - 1], { value })] : [];
  }
  if (lineage[lineage.length - 1].is("block")) return node.is("name") ? boundInJavaScript(node) : [];
  const typed = node.is("declaration", "parameter", "loop") && node.child("type");
  const header = node.parent?.parent;
  const routine = header?.is("function", "lambda") ? header : header?.parent;
  const isScope = (outer: SyntaxNode): boolean =>
    !outer.is("declaration") && !outer.type.startsWith("preproc");
  const scope = node.is("parameter") ? routine : lineage.find(isScope);
  if (!typed || !scope) return [];
  return node.children.flatMap((declarator) => {
    const { name, field } = declarator;
    if ((field !== "declarator" && field !== "name") || !name?.is("name")) return [];
    const layers = name.lineage.filter((layer) => declarator.contains(layer));
    const isPrototype = layers.some(
      (layer) => layer.type === "function_declarator" && !layer.child("arguments"),
    );
    const dimensions = layers.map((layer) =>
      /^(?:array|pointer)_declarator$/.test(layer.type) ? "[]" : (layer.child("dimensions")?.text ?? ""),
    );
    const spelt = typed.text + dimensions.join("");
    return isPrototype
      ? []
      : variable(name, scope, { spelt, declaration: node, value: declarator.child("value") });
  });
}

/** A name is bound by a declarator, a parameter or a loop, perhaps within a pattern. */
function boundInJavaScript(node: SyntaxNode): Variable[] {
  const target = node.lineage.find(
    ({ parent, field }) => !parent?.type.endsWith("_pattern") || field === "key" || field === "right",
  );
  const binder = target?.parent;
  const isBound =
    (target?.field === "name" && binder?.type === "variable_declarator") ||
    (target?.field === "left" && binder?.is("loop")) ||
    target?.field === "pattern" ||
    target?.field === "parameter";
  const scope = node.around("block", "loop", "function", "lambda");
  if (!isBound || !scope || !binder) return [];
  const own = target === node ? binder : undefined;
  const spelt = own?.child("type")?.parts[0]?.text;
  return [variable(node, scope, { spelt, value: own?.child("value") })];
}

function assignedBy(node: SyntaxNode): Variable[] {
  if (!node.is("name")) return [];
  const target = node.lineage.find(({ parent }) => !parent?.type.includes("pattern"));
  const binder = target?.parent;
  const isAssigned =
    target?.field === "left" && /^(?:assignment|for_statement|for_in_clause)$/.test(binder?.type ?? "");
  const isParameter = /parameters?$/.test(binder?.type ?? "") && target?.field !== "value";
  const outer = node.around("function", "lambda") ?? node.lineage.at(-1);
  const scope = binder?.type === "for_in_clause" ? binder.parent : outer;
  return scope && (isAssigned || isParameter) ? [variable(node, scope)] : [];
}
