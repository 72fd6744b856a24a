/** A node of a program's syntax tree, with one name for what every grammar calls by another. */

const TYPES = {
  name: "identifier field_identifier property_identifier shorthand_property_identifier_pattern",
  number: `number_literal integer float decimal_integer_literal hex_integer_literal decimal_floating_point_literal
    integer_literal float_literal int_literal number`,
  character: "char_literal character_literal rune_literal",
  string: "string_literal string interpreted_string_literal",
  truth: "true false",
  binary: "binary_expression binary_operator comparison_operator boolean_operator",
  unary: "unary_expression unary_operator not_operator",
  update: "update_expression",
  assignment: "assignment_expression assignment augmented_assignment augmented_assignment_expression",
  call: "call_expression method_invocation call",
  arguments: "argument_list arguments",
  subscript: "subscript_expression array_access subscript",
  member: "field_expression field_access attribute member_expression",
  parentheses: "parenthesized_expression condition_clause",
  cast: "cast_expression",
  choice: "conditional_expression ternary_expression",
  block: "compound_statement block module statement_block",
  if: "if_statement elif_clause",
  loop: "for_statement while_statement do_statement for_range_loop enhanced_for_statement for_in_statement",
  statement: "expression_statement",
  return: "return_statement",
  jump: "break_statement continue_statement",
  declaration:
    "declaration field_declaration local_variable_declaration lexical_declaration variable_declaration",
  parameter:
    "parameter_declaration optional_parameter_declaration formal_parameter required_parameter optional_parameter",
  function:
    "function_definition method_declaration constructor_declaration function_declaration method_definition",
  lambda: "lambda_expression lambda arrow_function function_expression",
  class: `class_specifier struct_specifier class_declaration class_definition interface_declaration enum_declaration
    record_declaration`,
  macro: "preproc_def preproc_function_def",
};

/** A token is a keyword or a piece of punctuation. */
export type Kind = keyof typeof TYPES | "token" | "other";

const KINDS = new Map(
  Object.entries(TYPES).flatMap(([kind, types]) => types.split(/\s+/).map((type) => [type, kind as Kind])),
);

export class SyntaxNode {
  /** Without comments. */
  children: SyntaxNode[] = [];
  /** The parser could not make sense of all of it. */
  isBroken = false;
  kind: Kind;

  constructor(
    readonly source: string,
    /** The grammar's own name for it. */
    public type: string,
    isNamed: boolean,
    readonly start: number,
    readonly end: number,
    public parent?: SyntaxNode,
    /** What it is to its parent, such as `condition`. */
    public field?: string,
  ) {
    this.kind = isNamed ? (KINDS.get(type) ?? "other") : "token";
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Its children that are not tokens. */
  get parts(): SyntaxNode[] {
    return this.children.filter(({ kind }) => kind !== "token");
  }

  get operator(): string {
    return this.children.find(({ kind }) => kind === "token")?.text ?? "";
  }

  /** The white space at the start of its first line. */
  get indent(): string {
    const lineStart = this.source.lastIndexOf("\n", this.start) + 1;
    return /^[ \t]*/.exec(this.source.slice(lineStart, this.start))?.[0] ?? "";
  }

  /** The name of a function that is called or defined, or of a member, a class or a macro. */
  get name(): SyntaxNode | undefined {
    if (this.children.length === 0) return this;
    const fields = ["name", "declarator", "function", "field", "attribute", "property"];
    return (this.child(...fields) ?? (this.type === "reference_declarator" ? this.parts[0] : undefined))
      ?.name;
  }

  is(...kinds: Kind[]): boolean {
    return kinds.includes(this.kind);
  }

  /** Its parent is of one of these kinds. */
  isIn(...kinds: Kind[]): boolean {
    return this.parent?.is(...kinds) ?? false;
  }

  child(...fields: string[]): SyntaxNode | undefined {
    return this.children.find(({ field }) => field && fields.includes(field));
  }

  sibling(step: number): SyntaxNode | undefined {
    const parts = this.parent?.parts ?? [];
    return parts[parts.indexOf(this) + step];
  }

  contains({ start, end }: SyntaxNode): boolean {
    return this.start <= start && end <= this.end;
  }

  /** Itself, and then the nodes around it, from the inside out. */
  get lineage(): SyntaxNode[] {
    const nodes: SyntaxNode[] = [];
    for (let node: SyntaxNode | undefined = this; node; node = node.parent) nodes.push(node);
    return nodes;
  }

  /** The nearest node around it that is of one of these kinds. */
  around(...kinds: Kind[]): SyntaxNode | undefined {
    return this.parent?.lineage.find((node) => node.is(...kinds));
  }

  /** Itself and all that lies in it, in the order of the text. A node that `enters` refuses is left out, with its children. */
  all(enters = (_: SyntaxNode): boolean => true, found: SyntaxNode[] = []): SyntaxNode[] {
    found.push(this);
    for (const child of this.children) if (enters(child)) child.all(enters, found);
    return found;
  }
}

/** It has two sides, with one of these operators between them. */
export const isBinary = (node: SyntaxNode | undefined, operators: RegExp): boolean =>
  node?.kind === "binary" && operators.test(node.operator);

/** Counted from 1. */
export function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf("\n"); at >= 0 && at < offset; at = source.indexOf("\n", at + 1)) line++;
  return line;
}
