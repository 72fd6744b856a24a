/** What the parts of the writer share: the claims, which of them are stated so far, and the names that formulas take. */

import { type Claim, fieldOf, isCounter, withFields } from "../claims/claim.js";
import { call, type Formula } from "../formulas/formula.js";
import type { Block, Fit, FittedField } from "../layout/fit.js";
import { ROUND } from "../layout/layout.js";
import { Ranges } from "./ranges.js";

export type ClaimOf<Kind> = Extract<Claim, { kind: Kind }>;

export class DraftContext {
  readonly ranges: Ranges;
  readonly stated: Set<Claim>;
  /** What is only a guess, or only near to what the statement says. */
  readonly guesses = new Set<string>();
  /** The limits that are defaults, and not the statement's. */
  readonly defaults = new Set<string>();
  /** Fields that the notation calls by another name, as it does the ends of an edge. */
  readonly renamed = new Map<FittedField, string>();
  /** Rounds that are written as a `repeat`, and so can hold a rule. The others are lists. */
  readonly repeats = new Set<Block>();
  /** Rounds whose number is used. */
  readonly counters = new Map<Block, string>();

  constructor(
    readonly fit: Fit,
    readonly claims: Claim[],
  ) {
    this.ranges = new Ranges(fit.fields, claims);
    this.stated = new Set(this.ranges.used);
  }

  /** The claims that pass the test. They count as stated from now on. */
  take<Kind extends Claim["kind"]>(kind: Kind, test: (claim: ClaimOf<Kind>) => boolean): ClaimOf<Kind>[] {
    const found = this.claims.filter((claim): claim is ClaimOf<Kind> => claim.kind === kind).filter(test);
    for (const claim of found) this.stated.add(claim);
    return found;
  }

  /** Whether there are any to take. */
  takes<Kind extends Claim["kind"]>(kind: Kind, test: (claim: ClaimOf<Kind>) => boolean): boolean {
    return this.take(kind, test).length > 0;
  }

  nameOf(field: FittedField): string {
    return this.renamed.get(field) ?? field.name;
  }

  /** A letter that no field has. */
  freeLetters(): string[] {
    const taken = [...this.fit.fields.map(({ name }) => name), ...this.counters.values()];
    return [..."ijkrc", "i2", "j2", "k2"].filter((letter) => !taken.includes(letter));
  }

  /** The count of some rounds, in terms of the fields before them. */
  countOf(block: Block): Formula {
    const { fields } = this.fit;
    const start = fields.findIndex(({ path }) => path.includes(block));
    return withFields(block.count, fields.slice(0, start)).at(-1) ?? block.count;
  }

  /** A bound or a count. `i` in it numbers the rounds of `block`. */
  format(formula: Formula, block?: Block): string {
    return withLengths(withRound(formula, block?.first ?? 1)).format((name) => {
      const field = fieldOf(name);
      if (field || !block || name !== ROUND) return field ? this.nameOf(field) : name.base;
      if (!this.counters.has(block)) this.counters.set(block, this.freeLetters()[0]);
      return this.counters.get(block) ?? "";
    });
  }
}

function withRound(formula: Formula, first: number): Formula {
  if (isCounter(formula)) return ROUND.plus(first - 1);
  const inRound = formula.map((operand) => withRound(operand, first));
  const [left, right] = inRound.operands;
  const isStep = formula.is("+", "-") && right.kind === "number" && /^\d$/.test(right.text);
  return isStep ? left.plus(Number(formula.text + right.text)) : inRound;
}

/** `|S|` is a length where S is a string. */
export function withLengths(formula: Formula): Formula {
  const isLength = formula.is("abs") && fieldOf(formula.operands[0])?.isText;
  return isLength ? call("len", ...formula.operands) : formula.map(withLengths);
}
