/** One program that holds many mutants, of which a run switches on one. Mutation testing calls it a schema. */

import { wordsIn } from "../syntax/macros.js";
import type { SyntaxNode } from "../syntax/node.js";
import type { Code } from "./code.js";
import type { Mutant, Replacement } from "./mutant.js";
import { type Slot, slotFinder } from "./slots.js";

/** How a language writes the switch. */
export interface Switching {
  /** The whole file, with what the switch needs. */
  completed(text: string): string;
  /** Whether the mutant that is on lies in a slot. It also records that the run came there. */
  isAt(slot: number): string;
  /** The number of the mutant that is on. */
  readonly mutant: string;
  /** Has a value checked against, and turned into, the type that it is given to. */
  typed(text: string, type: string): string;
  /** Adds whatever else a node needs, to be stopped or to compile. */
  guarded?(node: SyntaxNode, text: string): string;
  /** The compiler objects where some mutant could leave a variable unset, or set a final one. */
  readonly checksFlow?: boolean;
  /** How many characters of mutants the compiler gets through in about a second. */
  readonly room: number;
}

export const MOST_MUTANTS = 2000;
/** What the switch adds to each mutant, and the length from which a mutant's copy must be worth its room. */
const CHARACTERS = { added: 20, usual: 200 };
/** Starts a line of the schema, and says whose text follows: a mutant's, or the program's own in that mutant's slot. */
const MARK = /^\/\*@(mutant|slot) (\d+)\*\//;

/** A mutant in its slot. */
type Placed = Slot & { readonly mutant: Mutant };

export class Schema {
  readonly mutants: Mutant[];
  readonly text: string;
  /** The numbers of the mutants in each slot. A slot has that of its first. */
  private readonly within = new Map<SyntaxNode, number[]>();

  private constructor(
    private readonly root: SyntaxNode,
    private readonly switching: Switching,
    /** A mutant's number is its place in this. */
    private readonly placed: readonly Placed[],
    /** Those that no switch can make, or that there was no room for. */
    readonly unswitched: readonly Mutant[],
    /** The functions that have lost a whole slot to an error already. */
    private readonly troubled: readonly (SyntaxNode | undefined)[] = [],
  ) {
    this.mutants = placed.map(({ mutant }) => mutant);
    for (const [at, { node }] of placed.entries())
      this.within.set(node, [...(this.within.get(node) ?? []), at]);
    this.text = switching.completed(this.rendered(root));
  }

  static of(code: Code, switching: Switching, mutants: readonly Mutant[]): Schema {
    const slotOf = slotFinder(code);
    const placed = mutants.flatMap((mutant) => {
      const slot = slotOf(mutant);
      return slot ? { ...slot, mutant } : [];
    });
    const sizeOf = ({ node }: Slot): number => node.end - node.start + CHARACTERS.added;
    const worthOf = (one: Placed): number => one.mutant.odds / Math.max(CHARACTERS.usual, sizeOf(one));
    const kept = new Map<Mutant, Placed>();
    let { room } = switching;
    for (const one of placed.sort((a, b) => worthOf(b) - worthOf(a)).slice(0, MOST_MUTANTS)) {
      room -= sizeOf(one);
      if (room >= 0) kept.set(one.mutant, one);
    }
    const unswitched = mutants.filter((mutant) => !kept.has(mutant));
    return new Schema(code.root, switching, [...kept.values()], unswitched);
  }

  numbersOf(mutant: Mutant): { slot: number; mutant: number } {
    const number = this.mutants.indexOf(mutant);
    return { slot: this.placed.findIndex(({ node }) => node === this.placed[number].node), mutant: number };
  }

  /** Without the mutants that a compiler's errors on these lines are due to. */
  without(lines: readonly number[]): Schema {
    const { placed, switching } = this;
    const texts = this.text.split("\n");
    const marks = lines.map((line) =>
      MARK.exec(texts.slice(0, line).findLast((text) => MARK.test(text)) ?? ""),
    );
    const blamed = (whose: string): Placed[] =>
      marks.flatMap((mark) => (mark?.[1] === whose && placed[Number(mark[2])]) || []);
    const places = blamed("slot").map(({ node }) => node);
    // Where a slot's own text has an error, so has every copy of it.
    const own = new Set(blamed("mutant").filter(({ node }) => !places.includes(node)));
    const functions = places.map((node) => node.around("function"));
    const named = new Set(lines.flatMap((line) => wordsIn(texts[line - 1] ?? "")));
    const isNamed = ({ node, text }: Replacement): boolean =>
      wordsIn(`${node.text} ${text}`).some((word) => named.has(word));
    const isNear = ({ node }: Placed): boolean => functions.includes(node.around("function"));
    const movesFlow = (one: Placed): boolean =>
      Boolean(switching.checksFlow) && isNear(one) && !keepsFlow(one.mutant);
    const guesses: ((one: Placed) => boolean)[] = [
      (one) => own.has(one),
      // The error is in the program's own text. Each of the rest is a wider guess at what has brought it about.
      (one) => movesFlow(one) && one.mutant.changes.some(isNamed),
      movesFlow,
      ({ node }) => places.includes(node) && !this.troubled.includes(node.around("function")),
      isNear,
    ];
    const rank = guesses.findIndex((isBlamed) => placed.some(isBlamed));
    const troubled = [...this.troubled, ...(rank > guesses.indexOf(movesFlow) ? functions : [])];
    const kept = placed.filter((one) => rank >= 0 && !guesses[rank](one));
    return new Schema(this.root, switching, kept, this.unswitched, troubled);
  }

  /** With `changes`, it is the copy for one mutant, and has no switches within. */
  private rendered(node: SyntaxNode, changes?: readonly Replacement[]): string {
    const numbers = changes ? undefined : this.within.get(node);
    const text = numbers ? this.switched(numbers) : this.spliced(node, changes);
    return this.switching.guarded?.(node, text) ?? text;
  }

  private spliced(node: SyntaxNode, changes?: readonly Replacement[]): string {
    const change = changes?.find((one) => one.node === node);
    if (change) return change.text;
    let [text, at] = ["", node.parent ? node.start : 0];
    for (const child of node.children) {
      text += node.source.slice(at, child.start) + this.rendered(child, changes);
      at = child.end;
    }
    return text + node.source.slice(at, node.parent ? node.end : undefined);
  }

  /** The program's own text comes first, so that a compiler blames a mutant where the two do not agree. */
  private switched(numbers: number[]): string {
    const { switching, mutants } = this;
    const [slot] = numbers;
    const { node, role, type } = this.placed[slot];
    const branch = (test: string | undefined, text: string): string => {
      if (role === "statement") return test ? `if (${test}) {${text}\n} else` : `{${text}\n}`;
      const value = role === "condition" ? `!!(${text})` : type ? switching.typed(text, type) : `(${text})`;
      return test ? `${test} ? ${value} :` : value;
    };
    const copies = numbers.map((number) => {
      const test = number === numbers.at(-1) ? undefined : `${switching.mutant} == ${number}`;
      return `\n/*@mutant ${number}*/${branch(test, this.spliced(node, mutants[number].changes))}`;
    });
    const mark = `\n/*@slot ${slot}*/`;
    const [open, close] = role === "statement" ? "{}" : "()";
    return `${open}${mark}${branch(`!${switching.isAt(slot)}`, this.spliced(node))}${copies.join("")}${mark}${close}`;
  }
}

/** It assigns to the same variables as the program does, in the same order. */
function keepsFlow({ changes }: Mutant): boolean {
  return changes.every(({ node }) => {
    if (node.is("statement", "if", "loop", "jump", "return", "declaration")) return false;
    return (
      !node.isIn("block", "if", "jump") && !(node.isIn("assignment", "update") && node.field !== "right")
    );
  });
}
