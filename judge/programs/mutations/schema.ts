/** One program that holds many edits, of which a run switches on one. Mutation testing calls it a schema. */

import { wordsIn } from "../syntax/macros.js";
import type { SyntaxNode } from "../syntax/node.js";
import type { Code } from "./code.js";
import type { Edit, Replacement } from "./edit.js";
import { type Slot, Slots } from "./slots.js";

/** How a language writes the switch. */
export interface Switching {
  /** The whole file, with what the switch needs. */
  completed(text: string): string;
  /** Whether the edit that is on lies in a slot. It also records that the run came there. */
  isAt(slot: number): string;
  /** The number of the edit that is on. */
  readonly edit: string;
  /** Has a value checked against, and turned into, the type that it is given to. */
  typed(text: string, type: string): string;
  /** Adds whatever else a node needs, to be stopped or to compile. */
  guarded?(node: SyntaxNode, text: string): string;
  /** The compiler objects where some edit could leave a variable unset, or set a final one. */
  readonly checksFlow?: boolean;
  /** How many characters of edits the compiler gets through in about a second. */
  readonly room: number;
}

export const MOST_EDITS = 2000;
/** What the switch adds to each edit, and the length from which an edit's copy must earn its room. */
const CHARACTERS = { added: 20, usual: 200 };
/** Starts a line of the schema, and says whose text follows: an edit's, or the program's own in that edit's slot. */
const MARK = /^\/\*@(edit|slot) (\d+)\*\//;

interface Mark {
  readonly edit: Edit;
  readonly isOwn: boolean;
}

export class Schema {
  private constructor(
    private readonly code: Code,
    private readonly switching: Switching,
    /** An edit's number is its place in this, and a slot has that of its first edit. */
    private readonly slots: ReadonlyMap<Edit, Slot>,
    /** The functions that have lost a whole slot to an error already. */
    private readonly troubled: ReadonlySet<SyntaxNode | undefined> = new Set(),
  ) {
    this.edits = [...slots.keys()];
    for (const [edit, { node }] of slots) this.within.set(node, [...(this.within.get(node) ?? []), edit]);
    this.text = switching.completed(this.rendered(code.root));
  }

  readonly edits: Edit[];
  readonly text: string;
  private readonly within = new Map<SyntaxNode, Edit[]>();

  /** Of as many edits as there is room for. Also gives those that no switch can make. */
  static of(code: Code, switching: Switching, edits: readonly Edit[]): [Schema, unswitched: Edit[]] {
    const slots = new Slots(code);
    const placed = edits.map((edit) => ({ edit, slot: slots.around(edit) }));
    const sizeOf = ({ node }: Slot): number => node.end - node.start + CHARACTERS.added;
    let room = switching.room;
    const kept = new Map(
      placed
        .flatMap(({ edit, slot }) =>
          slot ? { edit, slot, worth: edit.odds / Math.max(CHARACTERS.usual, sizeOf(slot)) } : [],
        )
        .sort((a, b) => b.worth - a.worth)
        .slice(0, MOST_EDITS)
        .filter(({ slot }) => {
          room -= sizeOf(slot);
          return room >= 0;
        })
        .map(({ edit, slot }) => [edit, slot]),
    );
    return [new Schema(code, switching, kept), edits.filter((edit) => !kept.has(edit))];
  }

  numbersOf(edit: Edit): { slot: number; edit: number } {
    const [first] = this.within.get((this.slots.get(edit) as Slot).node) ?? [];
    return { slot: this.edits.indexOf(first), edit: this.edits.indexOf(edit) };
  }

  /** Without the edits that a compiler's errors on these lines are due to. */
  without(lines: readonly number[]): Schema {
    const marks = this.marksByLine();
    const blamed = lines.flatMap((line) => marks[line - 1] ?? []);
    const nodeOf = (edit: Edit): SyntaxNode | undefined => this.slots.get(edit)?.node;
    const places = blamed.flatMap(({ edit, isOwn }) => (isOwn ? [] : nodeOf(edit)));
    // Where a slot's own text is found fault with, so is every copy of it.
    const own = new Set(blamed.map(({ edit }) => edit).filter((edit) => !places.includes(nodeOf(edit))));
    const keeping = (keeps: (edit: Edit, slot: Slot) => boolean, troubled = this.troubled): Schema =>
      new Schema(
        this.code,
        this.switching,
        new Map([...this.slots].filter(([edit, slot]) => keeps(edit, slot))),
        troubled,
      );
    if (own.size > 0) return keeping((edit) => !own.has(edit));
    // The error is in the program's own text. Each of these is a wider guess at what has brought it about.

    const functions = places.map((node) => node?.around("function"));
    const texts = this.text.split("\n");
    const named = new Set(lines.flatMap((line) => wordsIn(texts[line - 1] ?? "")));
    const isNear = (_: Edit, { node }: Slot): boolean => functions.includes(node.around("function"));
    const movesFlow = (edit: Edit, slot: Slot): boolean =>
      Boolean(this.switching.checksFlow) && isNear(edit, slot) && !keepsFlow(edit);
    const guesses: ((edit: Edit, slot: Slot) => boolean)[] = [
      (edit, slot) =>
        movesFlow(edit, slot) &&
        edit.changes.some(({ node, text }) =>
          wordsIn(`${node.text} ${text}`).some((word) => named.has(word)),
        ),
      movesFlow,
      (_, { node }) => places.includes(node) && !this.troubled.has(node.around("function")),
      isNear,
    ];
    const rank = guesses.findIndex((isBlamed) =>
      [...this.slots].some(([edit, slot]) => isBlamed(edit, slot)),
    );
    const troubled = new Set([...this.troubled, ...(rank > 1 ? functions : [])]);
    return keeping((edit, slot) => rank >= 0 && !guesses[rank](edit, slot), troubled);
  }

  private marksByLine(): (Mark | undefined)[] {
    let last: Mark | undefined;
    return this.text.split("\n").map((line) => {
      const [, whose, number] = MARK.exec(line) ?? [];
      if (whose) last = { edit: this.edits[Number(number)], isOwn: whose === "edit" };
      return last;
    });
  }

  /** With `changes`, it is the copy for one edit, and has no switches within. */
  private rendered(node: SyntaxNode, changes?: readonly Replacement[]): string {
    const edits = changes ? undefined : this.within.get(node);
    const text = edits ? this.switched(node, edits) : this.spliced(node, changes);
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

  /** The program's own text comes first, so that a compiler finds fault with an edit where the two do not agree. */
  private switched(node: SyntaxNode, edits: Edit[]): string {
    const { switching } = this;
    const { role, type } = this.slots.get(edits[0]) as Slot;
    const branch = (test: string | undefined, text: string): string => {
      if (role === "statement") return test ? `if (${test}) {${text}\n} else` : `{${text}\n}`;
      const value = role === "condition" ? `!!(${text})` : type ? switching.typed(text, type) : `(${text})`;
      return test ? `${test} ? ${value} :` : value;
    };
    const { slot } = this.numbersOf(edits[0]);
    const copies = edits.map((edit, at) => {
      const number = this.edits.indexOf(edit);
      const test = at < edits.length - 1 ? `${switching.edit} == ${number}` : undefined;
      return `\n/*@edit ${number}*/${branch(test, this.spliced(node, edit.changes))}`;
    });
    const mark = `\n/*@slot ${slot}*/`;
    const [open, close] = role === "statement" ? "{}" : "()";
    return `${open}${mark}${branch(`!${switching.isAt(slot)}`, this.spliced(node))}${copies.join("")}${mark}${close}`;
  }
}

/** It assigns to the same variables as the program does, in the same order. */
function keepsFlow({ changes }: Edit): boolean {
  return changes.every(({ node }) => {
    const isStatement =
      node.is("statement", "if", "loop", "jump", "return", "declaration") ||
      node.parent?.is("block", "if", "jump");
    return !isStatement && !(node.parent?.is("assignment", "update") && node.field !== "right");
  });
}
