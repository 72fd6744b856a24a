/** One program that holds many mutants, of which a run switches on one. Mutation testing calls it a schema. */

import { wordsIn } from "../syntax/macros.js";
import type { SyntaxNode } from "../syntax/node.js";
import type { Code } from "./code.js";
import type { Mutant, Replacement } from "./mutant.js";
import { type Slot, Slots } from "./slots.js";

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

interface Mark {
  readonly mutant: Mutant;
  readonly isOwn: boolean;
}

export class Schema {
  private constructor(
    private readonly code: Code,
    private readonly switching: Switching,
    /** A mutant's number is its place in this, and a slot has that of its first mutant. */
    private readonly slots: ReadonlyMap<Mutant, Slot>,
    /** The functions that have lost a whole slot to an error already. */
    private readonly troubled: ReadonlySet<SyntaxNode | undefined> = new Set(),
  ) {
    this.mutants = [...slots.keys()];
    for (const [mutant, { node }] of slots) this.within.set(node, [...(this.within.get(node) ?? []), mutant]);
    this.text = switching.completed(this.rendered(code.root));
  }

  readonly mutants: Mutant[];
  readonly text: string;
  private readonly within = new Map<SyntaxNode, Mutant[]>();

  /** Of as many mutants as there is room for. Also gives those that no switch can make. */
  static of(code: Code, switching: Switching, mutants: readonly Mutant[]): [Schema, unswitched: Mutant[]] {
    const slots = new Slots(code);
    const placed = mutants.map((mutant) => ({ mutant, slot: slots.around(mutant) }));
    const sizeOf = ({ node }: Slot): number => node.end - node.start + CHARACTERS.added;
    let room = switching.room;
    const kept = new Map(
      placed
        .flatMap(({ mutant, slot }) =>
          slot ? { mutant, slot, worth: mutant.odds / Math.max(CHARACTERS.usual, sizeOf(slot)) } : [],
        )
        .sort((a, b) => b.worth - a.worth)
        .slice(0, MOST_MUTANTS)
        .filter(({ slot }) => {
          room -= sizeOf(slot);
          return room >= 0;
        })
        .map(({ mutant, slot }) => [mutant, slot]),
    );
    return [new Schema(code, switching, kept), mutants.filter((mutant) => !kept.has(mutant))];
  }

  numbersOf(mutant: Mutant): { slot: number; mutant: number } {
    const [first] = this.within.get((this.slots.get(mutant) as Slot).node) ?? [];
    return { slot: this.mutants.indexOf(first), mutant: this.mutants.indexOf(mutant) };
  }

  /** Without the mutants that a compiler's errors on these lines are due to. */
  without(lines: readonly number[]): Schema {
    const marks = this.marksByLine();
    const blamed = lines.flatMap((line) => marks[line - 1] ?? []);
    const nodeOf = (mutant: Mutant): SyntaxNode | undefined => this.slots.get(mutant)?.node;
    const places = blamed.flatMap(({ mutant, isOwn }) => (isOwn ? [] : nodeOf(mutant)));
    // Where a slot's own text is found fault with, so is every copy of it.
    const own = new Set(
      blamed.map(({ mutant }) => mutant).filter((mutant) => !places.includes(nodeOf(mutant))),
    );
    const keeping = (keeps: (mutant: Mutant, slot: Slot) => boolean, troubled = this.troubled): Schema =>
      new Schema(
        this.code,
        this.switching,
        new Map([...this.slots].filter(([mutant, slot]) => keeps(mutant, slot))),
        troubled,
      );
    if (own.size > 0) return keeping((mutant) => !own.has(mutant));
    // The error is in the program's own text. Each of these is a wider guess at what has brought it about.

    const functions = places.map((node) => node?.around("function"));
    const texts = this.text.split("\n");
    const named = new Set(lines.flatMap((line) => wordsIn(texts[line - 1] ?? "")));
    const isNear = (_: Mutant, { node }: Slot): boolean => functions.includes(node.around("function"));
    const movesFlow = (mutant: Mutant, slot: Slot): boolean =>
      Boolean(this.switching.checksFlow) && isNear(mutant, slot) && !keepsFlow(mutant);
    const guesses: ((mutant: Mutant, slot: Slot) => boolean)[] = [
      (mutant, slot) =>
        movesFlow(mutant, slot) &&
        mutant.changes.some(({ node, text }) =>
          wordsIn(`${node.text} ${text}`).some((word) => named.has(word)),
        ),
      movesFlow,
      (_, { node }) => places.includes(node) && !this.troubled.has(node.around("function")),
      isNear,
    ];
    const rank = guesses.findIndex((isBlamed) =>
      [...this.slots].some(([mutant, slot]) => isBlamed(mutant, slot)),
    );
    const troubled = new Set([...this.troubled, ...(rank > 1 ? functions : [])]);
    return keeping((mutant, slot) => rank >= 0 && !guesses[rank](mutant, slot), troubled);
  }

  private marksByLine(): (Mark | undefined)[] {
    let last: Mark | undefined;
    return this.text.split("\n").map((line) => {
      const [, whose, number] = MARK.exec(line) ?? [];
      if (whose) last = { mutant: this.mutants[Number(number)], isOwn: whose === "mutant" };
      return last;
    });
  }

  /** With `changes`, it is the copy for one mutant, and has no switches within. */
  private rendered(node: SyntaxNode, changes?: readonly Replacement[]): string {
    const mutants = changes ? undefined : this.within.get(node);
    const text = mutants ? this.switched(node, mutants) : this.spliced(node, changes);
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

  /** The program's own text comes first, so that a compiler finds fault with a mutant where the two do not agree. */
  private switched(node: SyntaxNode, mutants: Mutant[]): string {
    const { switching } = this;
    const { role, type } = this.slots.get(mutants[0]) as Slot;
    const branch = (test: string | undefined, text: string): string => {
      if (role === "statement") return test ? `if (${test}) {${text}\n} else` : `{${text}\n}`;
      const value = role === "condition" ? `!!(${text})` : type ? switching.typed(text, type) : `(${text})`;
      return test ? `${test} ? ${value} :` : value;
    };
    const { slot } = this.numbersOf(mutants[0]);
    const copies = mutants.map((mutant, at) => {
      const number = this.mutants.indexOf(mutant);
      const test = at < mutants.length - 1 ? `${switching.mutant} == ${number}` : undefined;
      return `\n/*@mutant ${number}*/${branch(test, this.spliced(node, mutant.changes))}`;
    });
    const mark = `\n/*@slot ${slot}*/`;
    const [open, close] = role === "statement" ? "{}" : "()";
    return `${open}${mark}${branch(`!${switching.isAt(slot)}`, this.spliced(node))}${copies.join("")}${mark}${close}`;
  }
}

/** It assigns to the same variables as the program does, in the same order. */
function keepsFlow({ changes }: Mutant): boolean {
  return changes.every(({ node }) => {
    const isStatement =
      node.is("statement", "if", "loop", "jump", "return", "declaration") ||
      node.parent?.is("block", "if", "jump");
    return !isStatement && !(node.parent?.is("assignment", "update") && node.field !== "right");
  });
}
