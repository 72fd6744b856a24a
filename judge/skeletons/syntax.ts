/** What the one generator of code must be told of a language. */

import { magnitude } from "../../format/values/ranges.js";

export type Lines = string[];

export type Scalar = "int" | "long" | "large" | "real" | "word" | "edge";

/** An optional value is one that only some alternatives of a `one of` have. */
export type ValueType = Scalar | { readonly listOf: ValueType } | { readonly optional: ValueType };

/** Where a value goes: a variable, or an element of one. */
export interface Destination {
  readonly place: string;
  readonly type: ValueType;
  /** It has not been declared yet. */
  readonly isNew: boolean;
}

interface CountedLoop {
  /** The lists that its rounds fill. */
  readonly lists: Destination[];
  /** Counts from 0. */
  readonly index: string;
  readonly count: string;
  readonly body: Lines;
}

/** Its head is `while`, `if`, `else if` or `else`. */
export type CodeBlock = [head: string, condition: string, body: Lines];

export interface CodeSyntax {
  /** The keywords, and the library's names that skeletons use. */
  readonly reserved: readonly string[];
  readonly mayBeMacro?: RegExp;
  /** By the notation's symbol. A name that ends in `(` is a function. */
  readonly operators: Record<string, string>;
  number(value: bigint): string;
  length(of: string, isString: boolean): string;
  statement(code: string): string;
  /** With no value, it gets that of an alternative which is not taken. */
  assign(target: Destination, value?: string): string;
  /** Gives a list its length. */
  allocate(target: Destination, count: string): string;
  truncate(list: string, count: string): string;
  edge(u: string, v: string): string;
  loop(loop: CountedLoop): Lines;
  blocks(...blocks: CodeBlock[]): Lines;
  areEqual(word: string, other: string): string;
  /** The value of an optional one that is known to be there. */
  unwrap(place: string): string;
}

/** What a validator needs besides. */
export interface ValidatorSyntax extends CodeSyntax {
  lambda(parameter: string, body: string): string;
  comment(text: string): string;
  letter(character: string): string;
  list(items: string[]): string;
  repeated(character: string, count: number): string;
  /** Declares a function of no arguments that works its value out once. */
  lazy(name: string, value: string): string;
}

/** Lines that are absent are left out. */
export const indented = (code: (string | false | undefined)[]): Lines =>
  code.filter((line) => typeof line === "string").map((line) => line && `    ${line}`);

export const call = (name: string, ...parts: (string | number)[]): string => `${name}(${parts.join(", ")})`;

/** JSON's escapes mean the same in each of the languages. */
export const literal = (text: string): string => JSON.stringify(text);

export function withSeparators(value: bigint, separator: string): string {
  const digits = String(value);
  return magnitude(value) < 100_000n ? digits : digits.replace(/(?<=\d)(?=(?:\d{3})+$)/g, separator);
}

export const BRACED_OPERATORS = { "plain /": "/", "plain %": "%", and: "&&", or: "||", not: "!" };

/** What C++ and Java write alike. */
export const BRACED = {
  statement: (code: string): string => `${code};`,
  blocks(...blocks: CodeBlock[]): Lines {
    const lines = blocks.flatMap(([head, condition, body], at) => [
      `${at > 0 ? "} " : ""}${head}${condition && ` (${condition})`} {`,
      ...indented(body),
    ]);
    return [...lines, "}"];
  },
  loop(this: CodeSyntax, { lists, index, count, body }: CountedLoop): Lines {
    const head = `int ${index} = 0; ${index} < ${count}; ${index}++`;
    const loop = body.length === 1 ? [`for (${head}) ${body[0]}`] : this.blocks(["for", head, body]);
    return [...lists.map((list) => this.allocate(list, count)), ...loop];
  },
};
