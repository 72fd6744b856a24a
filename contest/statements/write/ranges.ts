/** The range of each field, or of each string's length, from the relations that bound it by what comes before it. */

import {
  type Claim,
  fieldOf,
  fieldsIn,
  isCounter,
  relationsAmong,
  type StatedRelation,
  wholeField,
  withFields,
} from "../claims/claim.js";
import {
  type Bounds,
  call,
  constantOf,
  type Formula,
  formatFormula,
  intervalOf,
  isCall,
  isOfList,
  type Name,
  namesIn,
  negated,
  numeral,
  plus,
  UNBOUNDED,
} from "../formulas/formula.js";
import { type FittedField, isJoined, isReal, isRepeated } from "../layout/fit.js";
import { isGeneric } from "../layout/layout.js";

type End = "low" | "high";

interface Bound {
  readonly formula: Formula;
  readonly isStrict: boolean;
  readonly claim: Claim;
}

export interface FieldRange {
  readonly low: Formula;
  readonly high: Formula;
  /** One of its ends is only what the samples suggest. */
  readonly isGuess: boolean;
  /** That is its lower end alone. */
  readonly lacksLow?: boolean;
}

const PASSES = 4;

/** The field that a side of a relation measures: a number itself, or a string by its length. */
function measuredField(formula: Formula): FittedField | undefined {
  const field = wholeField(isCall(formula, "abs") ? formula.operands[0] : formula);
  if (!field || isJoined(field)) return isCall(formula, "abs") ? undefined : field;
  return Boolean(field.isText) === isCall(formula, "abs") ? field : undefined;
}

/** As far as its bounds go, the sum of a list is its length times one value. */
function withTotalsSpelt(formula: Formula, fields: readonly FittedField[]): Formula {
  if (formula.kind !== "call") return formula;
  const [first] = formula.operands;
  const block =
    formula.operator === "sum" ? (fieldOf(first) ?? measuredField(first))?.path.at(-1) : undefined;
  const [count] = block ? withFields(block.count, fields) : [];
  return count
    ? call("*", count, first)
    : { ...formula, operands: formula.operands.map((operand) => withTotalsSpelt(operand, fields)) };
}

export class Ranges {
  /** The claims that the ranges state. */
  readonly used = new Set<Claim>();
  /** Past 64 bits, only numbers can be the ends of a range, and rules state the rest. */
  private readonly large: Set<FittedField>;
  private readonly bounds = new Map<FittedField, Record<End, Bound[]>>();
  private readonly relations: StatedRelation[];
  private readonly intervals = new Map<FittedField, Bounds>();

  constructor(
    private readonly fields: readonly FittedField[],
    claims: Claim[],
  ) {
    for (const field of fields) this.bounds.set(field, { low: [], high: [] });
    const relations = relationsAmong(claims).filter(({ relation }) => relation !== "!=");
    this.large = new Set(
      relations.flatMap(({ left, right }) => ((constantOf(right) ?? 0) > 2 ** 63 && wholeField(left)) || []),
    );
    this.relations = relations;
    for (const claim of relations) this.add(claim);
    for (let pass = 0; pass < PASSES; pass++)
      for (const field of fields) this.intervals.set(field, this.narrowed(field));
  }

  interval(formula: Formula): Bounds {
    const ofOther = (name: Name): Bounds => (isGeneric(name) ? [1, UNBOUNDED[1]] : UNBOUNDED);
    return intervalOf(
      withTotalsSpelt(formula, this.fields),
      (name) => this.intervals.get(fieldOf(name) as FittedField) ?? ofOther(name),
    );
  }

  /** `decimals` sets how far inside a strict bound the range ends. */
  of(field: FittedField, decimals = 0): FieldRange {
    const [low, high] = [this.endOf(field, "low", decimals), this.endOf(field, "high", decimals)];
    const guess = guessedRange(field);
    return {
      low: low ?? guess.low,
      high: high ?? guess.high,
      isGuess: !high || (!low && !field.isText),
      lacksLow: high && !low,
    };
  }

  private add(claim: StatedRelation): void {
    const { left, right, relation } = claim;
    const isStrict = relation === "<";
    const note = (side: Formula, end: End, formula: Formula): void => {
      const field = measuredField(side);
      if (!field && end === "high") this.noteWithin(side, { formula, isStrict, claim });
      if (!field || formula.kind === "literal" || fieldsIn(formula).includes(field)) return;
      this.bounds.get(field)?.[end].push({ formula, isStrict, claim });
      if (this.isKnownBefore(formula, field)) this.used.add(claim);
    };
    note(left, "high", right);
    note(right, "low", left);
    if (relation !== "==") return;
    note(right, "high", left);
    note(left, "low", right);
  }

  /** `|x| ≤ 9` bounds x at both ends, and `h×w ≤ 9` and `∑a ≤ 9` bound each of their names from above. */
  private noteWithin(side: Formula, bound: Bound): void {
    if (side.kind !== "call") return;
    for (const field of side.operands.map(measuredField)) {
      const own = field && this.bounds.get(field);
      if (!own) continue;
      if (isCall(side, "abs")) {
        own.high.push(bound);
        own.low.push({ ...bound, formula: negated(bound.formula) });
        if (this.isKnownBefore(bound.formula, field)) this.used.add(bound.claim);
      } else if (["*", "+", "sum"].includes(side.operator) && own.high.length === 0) {
        if (!field.tokens.some((token) => token.startsWith("-"))) own.high.push(bound);
      }
    }
  }

  private isKnownBefore(formula: Formula, field: FittedField): boolean {
    const isKnown = (name: Name): boolean => {
      const other = wholeField(name);
      if (this.large.has(field) || (other && this.large.has(other))) return false;
      if (!other) return isCounter(name) && isRepeated(field);
      const isOutside = other.path.every((block, depth) => field.path[depth] === block);
      const isEarlier = this.fields.indexOf(other) < this.fields.indexOf(field);
      return isOutside && isEarlier && (!other.option || other.option === field.option);
    };
    const isPlain = (part: Formula): boolean =>
      part.kind === "call"
        ? part.operator !== "tuple" &&
          !isOfList(part) &&
          (measuredField(part) !== undefined || part.operands.every(isPlain))
        : part.kind === "number" || (part.kind === "name" && !fieldOf(part)?.isText);
    return isPlain(formula) && namesIn(formula).every(isKnown);
  }

  private narrowed(field: FittedField): Bounds {
    const { low = [], high = [] } = this.bounds.get(field) ?? {};
    const step = ({ isStrict }: Bound): number => Number(isStrict && !isReal(field));
    return [
      Math.max(...low.map((bound) => this.interval(bound.formula)[0] + step(bound))),
      high.length === 0
        ? this.mostWithin(field)
        : Math.min(...high.map((bound) => this.interval(bound.formula)[1] - step(bound))),
    ];
  }

  /** `2K-1 ≤ N` bounds K, and a total length bounds the number of strings: past this value, some relation must fail. */
  private mostWithin(field: FittedField): number {
    const own = this.relations.filter(({ left }) =>
      fieldsIn(withTotalsSpelt(left, this.fields)).includes(field),
    );
    const failsFrom = (least: number): boolean => {
      this.intervals.set(field, [least, 2 ** 63]);
      return own.some(({ left, right }) => this.interval(left)[0] > this.interval(right)[1]);
    };
    if (isReal(field) || !failsFrom(Number.MAX_SAFE_INTEGER)) return UNBOUNDED[1];
    let most = 0;
    for (let step = 2 ** 52; step >= 1; step /= 2) if (!failsFrom(most + step)) most += step;
    return most;
  }

  private endOf(field: FittedField, end: End, decimals: number): Formula | undefined {
    const [side, sign] = end === "low" ? [0, 1] : [1, -1];
    const known = (this.bounds.get(field)?.[end] ?? []).filter(({ formula }) =>
      this.isKnownBefore(formula, field),
    );
    const inside = ({ formula, isStrict }: Bound): Formula => {
      if (!isStrict || !decimals) return plus(formula, isStrict ? sign : 0);
      return call(sign > 0 ? "+" : "-", formula, numeral((10 ** -decimals).toFixed(decimals)));
    };
    const extreme = (this.intervals.get(field) ?? UNBOUNDED)[side];
    const isImplied = (bound: Bound, by: Bound): boolean => {
      const [own, other] = [bound, by].map((each) => this.interval(inside(each)));
      const outer = this.bounds.get(measuredField(by.formula) as FittedField)?.[end] ?? [];
      return (
        sign * other[side] >= sign * own[1 - side] ||
        outer.some(({ formula }) => formatFormula(formula) === formatFormula(bound.formula)) ||
        formatFormula(inside(bound)) === formatFormula(inside(by))
      );
    };
    const kept = known.filter(
      (bound, at) =>
        !known.some(
          (by, other) => other !== at && isImplied(bound, by) && (other < at || !isImplied(by, bound)),
        ),
    );
    // That a string has this length does not say that it may be empty.
    const isOnlyLength = this.bounds.get(field)?.low.every(({ formula }) => isCall(formula, "abs"));
    if (kept.length === 0 && end === "low" && extreme === 0 && isOnlyLength) return undefined;
    // A bound by a later field is stated there. Here it leaves only a number.
    if (kept.length === 0) return Math.abs(extreme) <= 2 ** 63 ? numeral(extreme) : undefined;
    return kept.map(inside).reduce((all, next) => call(end === "low" ? "max" : "min", all, next));
  }
}

function guessedRange({ tokens, isText }: FittedField): Pick<FieldRange, End> {
  const values = tokens.map((token) => (isText ? token.length : Number(token)));
  const least = values.reduce((a, b) => Math.min(a, b), 1);
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  const round = (value: number): number => 10 ** Math.max(1, Math.ceil(Math.log10(value)));
  return { low: numeral(least < 0 ? -round(-least) : Math.floor(least)), high: numeral(round(most)) };
}
