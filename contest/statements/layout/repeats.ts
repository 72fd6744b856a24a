/** What a repeat that is told in prose may be counted by. */

import {
  constantOf,
  type Formula,
  formatFormula,
  isCall,
  type Name,
  plus,
  simplified,
} from "../formulas/formula.js";

export interface RepeatStep {
  /** What the statement may count it by. */
  readonly counts: Formula[];
  /** What else may count it, where the statement does not say. Some of those count nothing else so far. */
  readonly guesses?: Formula[];
  readonly unused?: Formula[];
  /** The sentence that tells of it. */
  readonly sentence?: string;
  /** It most likely lasts to the end of the input, and not for one line. */
  readonly isOfTests?: boolean;
  /** The sentence may mean no repeat, and if it is doubtful, most likely means none. */
  readonly isOptional?: boolean;
  readonly isDoubtful?: boolean;
}

export class Repeats {
  /** Single values, by which something may be counted. */
  readonly spare: Name[] = [];
  private readonly ofLines = new Set<string>();
  private readonly ofLists = new Set<string>();

  noteList(count: Formula): void {
    this.ofLists.add(formatFormula(count));
  }

  told(written: Formula, sentence: string): RepeatStep {
    // "Lines 2 to n+1" are told as a difference, and authors often number their lines wrongly.
    const isRange = isCall(written, "+") && isCall(written.operands[0], "-");
    const count = isRange ? simplified(written) : written;
    // "2q lines" may be q pairs of lines.
    const factors = isCall(count, "*") && constantOf(count.operands[0]) ? [count.operands[1]] : [];
    const isConstant = constantOf(count) !== undefined;
    const guesses = isRange && !isConstant ? this.guesses() : {};
    const isSpent = this.ofLines.size === this.ofLines.add(formatFormula(count)).size;
    const doubts = isRange ? {} : { isOptional: isConstant || isSpent, isDoubtful: isConstant };
    return { counts: [count, ...factors], ...guesses, ...doubts, sentence };
  }

  /** "Each line contains" may be all that tells of a repeat. */
  untold(sentence: string): RepeatStep {
    return {
      counts: [],
      ...this.guesses(),
      isOptional: true,
      isDoubtful: !/\b(?:each|i-th) line\b(?!.*test)/i.test(sentence),
    };
  }

  /** What counts something already is less likely to count this too. */
  private guesses(): Pick<RepeatStep, "guesses" | "unused"> {
    const oneLess = this.spare.slice(0, 1).map((first) => plus(first, -1));
    const all = [...new Set([...this.spare.slice(-2).toReversed(), ...this.spare.slice(0, 3), ...oneLess])];
    const unused = all.filter((count) => ![...this.ofLines, ...this.ofLists].includes(formatFormula(count)));
    return { guesses: [...new Set([...unused, ...all])], unused };
  }
}
