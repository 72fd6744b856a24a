/** What a repeat that is told in prose may be counted by. */

import { type Formula, type Name, simplified } from "../formulas/formula.js";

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
    this.ofLists.add(count.format());
  }

  told(written: Formula, sentence: string): RepeatStep {
    // "Lines 2 to n+1" are told as a difference, and authors often number their lines wrongly.
    const isRange = written.is("+") && written.operands[0].is("-");
    const count = isRange ? simplified(written) : written;
    // "2q lines" may be q pairs of lines.
    const factors = count.is("*") && count.operands[0].constant ? [count.operands[1]] : [];
    const isConstant = count.constant !== undefined;
    const guesses = isRange && !isConstant ? this.guesses() : {};
    const isSpent = this.ofLines.size === this.ofLines.add(count.format()).size;
    const doubts = isRange ? {} : { isOptional: isConstant || isSpent, isDoubtful: isConstant };
    return { counts: [count, ...factors], ...guesses, ...doubts, sentence };
  }

  /** "Each line contains" may be all that tells of a repeat. */
  untold(sentence: string): RepeatStep {
    const isDoubtful = !/\b(?:each|i-th) line\b(?!.*test)/i.test(sentence);
    return { counts: [], ...this.guesses(), isOptional: true, isDoubtful };
  }

  /** What counts something already is less likely to count this too. */
  private guesses(): Pick<RepeatStep, "guesses" | "unused"> {
    const oneLess = this.spare.slice(0, 1).map((first) => first.plus(-1));
    const all = [...new Set([...this.spare.slice(-2).toReversed(), ...this.spare.slice(0, 3), ...oneLess])];
    const unused = all.filter((count) => ![...this.ofLines, ...this.ofLists].includes(count.format()));
    return { guesses: [...new Set([...unused, ...all])], unused };
  }
}
