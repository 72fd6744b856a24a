/**
 * A rough type for an expression: `number`, `truth`, `text`, or as it is written, with `[]` for each dimension. It only has to
 * keep most mutants from being nonsense, since the compiler has the last word.
 */

import { bodyOf } from "../syntax/macros.js";
import { isBinary, type Kind, type SyntaxNode } from "../syntax/node.js";
import type { Variable, Variables } from "./variables.js";

const NUMBER =
  /\b(?:(?:(?:un)?signed|long|short|int|char|double|float|byte)\b ?)+|\b(?:u?int\d+_t|__int\d+(?:_t)?|size_t|Integer|Long|Double|bigint)\b/g;
const NUMERIC_CALLS =
  /^(?:size|len(?:gth)?|strlen|abs|pow|sqrt|sum|int|ord|count|charAt|charCodeAt|Number|BigInt|(?:next|parse)(?:Int|Long|Double))$/;
const OTHER_CALLS =
  /^(?:c?r?(?:begin|end)|find|(?:low|upp)er_bound|print\w*|scanf|input|range|map|list|set|sorted|split|join|make_\w+|substr\w*|to[A-Z]\w+|next|nextLine|readLine|format|valueOf|of|equals|contains\w*|isEmpty|empty|add|append)$/;
const TYPED_ARRAY = /^\w+\d+Array\b.*/;
const OPERANDS: Kind[] = ["name", "number", "character", "call", "subscript", "member", "parentheses"];
const OPERATIONS: Kind[] = ["binary", "unary", "cast", "choice"];
export const COMPARISON = /^(?:[<>]=?|[=!]==?)$/;
export const LOGICAL = /^(?:&&|\|\||and|or)$/;

export class Types {
  private readonly aliases = new Map<string, string>();
  private readonly results = new Map<string, string>();
  private readonly known = new Map<SyntaxNode, string | undefined>();

  constructor(
    nodes: SyntaxNode[],
    private readonly variables: Variables,
  ) {
    for (const node of nodes) {
      const name = node.name?.text ?? "";
      const type = (node.child("return_type")?.parts[0] ?? node.child("type"))?.text;
      if (node.type === "preproc_def") this.aliases.set(name, bodyOf(node));
      if (type && /^(?:type_definition|alias_declaration)$/.test(node.type)) this.aliases.set(name, type);
      if (type && node.is("function")) this.results.set(name, type);
    }
  }

  /** Gives nothing where it cannot tell. */
  of(node: SyntaxNode): string | undefined {
    if (!this.known.has(node)) {
      // A variable's first value may mention it.
      this.known.set(node, undefined);
      this.known.set(node, this.infer(node));
    }
    return this.known.get(node);
  }

  ofVariable({ spelt, value, uses, declaration, declared }: Variable): string | undefined {
    const written = spelt && this.plain(spelt);
    if (written && !/^(?:auto|var)\b/.test(written)) return written;
    const inferred = value && this.of(value);
    if (inferred || declaration) return inferred;
    return [declared, ...uses].some(isUsedAsContainer) ? "[]" : "number";
  }

  mayBeNumber(node: SyntaxNode): boolean {
    return (
      node.is(...OPERANDS, ...OPERATIONS) &&
      (this.of(node) ?? this.wantedOf(node) ?? "number") === "number" &&
      !isUsedAsContainer(node) &&
      node !== node.parent?.child("function", "name", "field", "attribute", "property", "constructor")
    );
  }

  /** With the program's own names for types spelt out. */
  private expanded(spelt: string, depth = 0): string {
    const once = spelt.replace(/\w+/g, (word) => this.aliases.get(word) ?? word);
    return once === spelt || depth === 3 ? spelt : this.expanded(once, depth + 1);
  }

  /** The type that its place calls for. Where types are declared, only a few places take a number of unknown type. */
  private wantedOf(node: SyntaxNode): string | undefined {
    const { parent } = node;
    if (!parent || !this.variables.areDeclared) return undefined;
    if (parent.is("parentheses")) return parent.field === "condition" ? "truth" : this.wantedOf(parent);
    if (isBinary(parent, LOGICAL)) return "truth";
    if (parent.is("binary", "assignment"))
      return this.of(parent.parts[parent.parts[0] === node ? 1 : 0]) === "text" ? "text" : undefined;
    const spelt = node.field === "value" && this.variables.all.find(({ value }) => value === node)?.spelt;
    return spelt && !/\b(?:auto|var)\b/.test(spelt) ? this.plain(spelt) : undefined;
  }

  private plain(spelt: string): string {
    let type = this.expanded(spelt)
      .replace(/\b(?:const|register|static|final)\b|std::|&/g, "")
      .replace(NUMBER, "number")
      .replace(/\s/g, "")
      .replace(/\bbool(?:ean)?\b/g, "truth")
      .replace(/\bstring\b/gi, "text")
      .replace(TYPED_ARRAY, "number[]");
    for (let before = ""; type !== before; ) {
      before = type;
      type = type.replace(/^(?:vector|deque)<(.*)>/, "$1[]").replace(/^array<(.*),\w+>/, "$1[]");
    }
    return type;
  }

  private infer(node: SyntaxNode): string | undefined {
    const { parts, operator } = node;
    const name = node.name?.text ?? "";
    switch (node.kind) {
      case "number":
      case "character":
      case "update":
        return "number";
      case "string":
        return "text";
      case "truth":
        return "truth";
      case "name": {
        const variable = this.variables.of(node);
        return variable ? this.ofVariable(variable) : "other";
      }
      case "parentheses":
      case "assignment":
        return parts[0] && this.of(parts[0]);
      case "choice":
        return this.of(parts[parts.length - 1]);
      case "cast":
        return this.plain(parts[0].text);
      case "unary":
        return /^(?:!|not)$/.test(operator) ? "truth" : "number";
      case "binary":
        return this.ofBinary(node);
      case "subscript": {
        const whole = this.of(parts[0]);
        if (parts[1]?.type === "slice") return whole;
        return whole === "text" ? "number" : /^(.+)\[\]$/.exec(whole ?? "")?.[1];
      }
      case "member": {
        const member = this.variables.membersOf(name).find((other) => other.name === name);
        // Such as `System.in`.
        const isOfLibrary =
          /^[A-Z][a-z]+$/.test(parts[0].text) && !this.variables.of(parts[0]) && !/^M/.test(name);
        return member ? this.ofVariable(member) : isOfLibrary ? "other" : undefined;
      }
      case "call": {
        if (NUMERIC_CALLS.test(name)) return "number";
        const result = this.results.get(name);
        return OTHER_CALLS.test(name) ? "other" : result && this.plain(result);
      }
      default:
        return TYPED_ARRAY.test(node.child("constructor")?.text ?? "") ? "number[]" : "other";
    }
  }

  private ofBinary({ parts, operator }: SyntaxNode): string | undefined {
    if (COMPARISON.test(operator) || LOGICAL.test(operator) || /^(?:in|is|not)\b/.test(operator))
      return "truth";
    const [left, right] = parts.map((part) => this.of(part));
    // That may be a stream.
    if (operator === "<<" || operator === ">>") return left;
    return right === "text" ? right : (left ?? right);
  }
}

/** It is indexed, asked for a member or a length, or gone through. */
function isUsedAsContainer(node: SyntaxNode): boolean {
  const { parent, field } = node;
  if (!parent) return false;
  if (parent.is("subscript", "member")) return parent.parts[0] === node;
  if (parent.type === "non_null_expression") return isUsedAsContainer(parent);
  if (parent.is("arguments")) return parent.parent?.name?.text === "len";
  return field === "object" || (field === "right" && /^for_/.test(parent.type));
}
