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
  type Formula,
  isGeneric,
  isOfList,
  joinedBy,
  type Name,
  negated,
  numeral,
  UNBOUNDED,
} from "../formulas/formula.js";
import { type FittedField, hasNegatives, isJoined, isReal, isRepeated } from "../layout/fit.js";

type End = "low" | "high";

interface Bound {
  readonly field: FittedField;
  readonly end: End;
  readonly formula: Formula;
  readonly isStrict: boolean;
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
  const field = wholeField(formula.is("abs") ? formula.operands[0] : formula);
  if (!field || isJoined(field)) return formula.is("abs") ? undefined : field;
  return Boolean(field.isText) === formula.is("abs") ? field : undefined;
}

/** As far as its bounds go, the sum of a list is its length times one value. */
function withTotalsSpelt(formula: Formula, fields: readonly FittedField[]): Formula {
  const [first] = formula.operands;
  const block = formula.is("sum") && (fieldOf(first) ?? measuredField(first))?.path.at(-1);
  const [count] = block ? withFields(block.count, fields) : [];
  return count ? call("*", count, first) : formula.map((operand) => withTotalsSpelt(operand, fields));
}

export class Ranges {
  /** The claims that the ranges state. */
  readonly used = new Set<Claim>();
  private readonly bounds: Bound[] = [];
  /** Past 64 bits, only numbers can be the ends of a range, and rules state the rest. */
  private readonly large: FittedField[];
  private readonly relations: StatedRelation[];
  private readonly intervals = new Map<FittedField, Bounds>();

  constructor(
    private readonly fields: readonly FittedField[],
    claims: Claim[],
  ) {
    this.relations = relationsAmong(claims).filter(({ relation }) => relation !== "!=");
    this.large = this.relations.flatMap(({ left, right }) =>
      (right.constant ?? 0) > 2 ** 63 ? (wholeField(left) ?? []) : [],
    );
    for (const claim of this.relations) {
      this.add(claim, claim.left, claim.right);
      if (claim.relation === "==") this.add(claim, claim.right, claim.left);
    }
    for (let pass = 0; pass < PASSES; pass++)
      for (const field of fields) this.intervals.set(field, this.narrowed(field));
  }

  interval(formula: Formula): Bounds {
    const ofName = (name: Name): Bounds =>
      this.intervals.get(fieldOf(name) as FittedField) ?? (isGeneric(name) ? [1, UNBOUNDED[1]] : UNBOUNDED);
    return withTotalsSpelt(formula, this.fields).interval(ofName);
  }

  /** `decimals` sets how far inside a strict bound the range ends. */
  of(field: FittedField, decimals = 0): FieldRange {
    const [low, high] = [this.endOf(field, "low", decimals), this.endOf(field, "high", decimals)];
    const guess = guessedRange(field);
    const isGuess = !high || (!low && !field.isText);
    return { low: low ?? guess.low, high: high ?? guess.high, isGuess, lacksLow: high && !low };
  }

  private boundsOf(field: FittedField | undefined, end: End): Bound[] {
    return this.bounds.filter((bound) => bound.field === field && bound.end === end);
  }

  /** Notes the bounds that follow from one side of a relation being at most the other. */
  private add(claim: StatedRelation, lesser: Formula, greater: Formula): void {
    const isStrict = claim.relation === "<";
    const note = (field: FittedField, end: End, formula: Formula): void => {
      this.bounds.push({ field, end, formula, isStrict });
      if (this.isKnownBefore(formula, field)) this.used.add(claim);
    };
    const canBound = (formula: Formula, field: FittedField): boolean =>
      formula.kind !== "literal" && !fieldsIn(formula).includes(field);
    const [below, above] = [lesser, greater].map(measuredField);
    if (below && canBound(greater, below)) note(below, "high", greater);
    // `|x| ≤ 9` bounds x at both ends, and `h×w ≤ 9` and `∑a ≤ 9` bound each of their names from above.
    for (const field of below ? [] : lesser.operands.flatMap((operand) => measuredField(operand) ?? [])) {
      if (lesser.is("abs")) {
        note(field, "high", greater);
        note(field, "low", negated(greater));
      } else if (
        lesser.is("*", "+", "sum") &&
        this.boundsOf(field, "high").length === 0 &&
        !hasNegatives(field)
      )
        this.bounds.push({ field, end: "high", formula: greater, isStrict });
    }
    if (above && canBound(lesser, above)) note(above, "low", lesser);
  }

  private isKnownBefore(formula: Formula, field: FittedField): boolean {
    const isKnown = (name: Name): boolean => {
      const other = wholeField(name);
      if (this.large.includes(field) || (other && this.large.includes(other))) return false;
      if (!other) return isCounter(name) && isRepeated(field);
      const isOutside = other.path.every((block, depth) => field.path[depth] === block);
      const isEarlier = this.fields.indexOf(other) < this.fields.indexOf(field);
      return isOutside && isEarlier && (!other.option || other.option === field.option);
    };
    const isPlain = (part: Formula): boolean => {
      if (part.kind !== "call") return part.kind !== "literal" && !fieldOf(part)?.isText;
      return (
        !part.is("tuple") &&
        !isOfList(part) &&
        (measuredField(part) !== undefined || part.operands.every(isPlain))
      );
    };
    return isPlain(formula) && formula.names.every(isKnown);
  }

  private narrowed(field: FittedField): Bounds {
    const step = ({ isStrict }: Bound): number => Number(isStrict && !isReal(field));
    const lows = this.boundsOf(field, "low").map((bound) => this.interval(bound.formula)[0] + step(bound));
    const highs = this.boundsOf(field, "high").map((bound) => this.interval(bound.formula)[1] - step(bound));
    return [Math.max(...lows), highs.length === 0 ? this.mostWithin(field) : Math.min(...highs)];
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
    const known = this.boundsOf(field, end).filter(({ formula }) => this.isKnownBefore(formula, field));
    const inside = ({ formula, isStrict }: Bound): Formula => {
      if (!isStrict || !decimals) return formula.plus(isStrict ? sign : 0);
      return call(sign > 0 ? "+" : "-", formula, numeral((10 ** -decimals).toFixed(decimals)));
    };
    const extreme = (this.intervals.get(field) ?? UNBOUNDED)[side];
    const isImplied = (bound: Bound, by: Bound): boolean => {
      const [own, other] = [bound, by].map((each) => this.interval(inside(each)));
      const outer = this.boundsOf(measuredField(by.formula), end);
      return (
        sign * other[side] >= sign * own[1 - side] ||
        outer.some(({ formula }) => formula.format() === bound.formula.format()) ||
        inside(bound).format() === inside(by).format()
      );
    };
    const isNeeded = (bound: Bound, at: number): boolean =>
      !known.some(
        (by, other) => other !== at && isImplied(bound, by) && (other < at || !isImplied(by, bound)),
      );
    const kept = known.filter(isNeeded);
    // That a string has this length does not say that it may be empty.
    const isOnlyLength = this.boundsOf(field, "low").every(({ formula }) => formula.is("abs"));
    if (kept.length === 0 && end === "low" && extreme === 0 && isOnlyLength) return undefined;
    // A bound by a later field is stated there. Here it leaves only a number.
    if (kept.length === 0) return Math.abs(extreme) <= 2 ** 63 ? numeral(extreme) : undefined;
    return joinedBy(end === "low" ? "max" : "min", kept.map(inside));
  }
}

function guessedRange({ tokens, isText }: FittedField): Pick<FieldRange, End> {
  const values = tokens.map((token) => (isText ? token.length : Number(token)));
  const least = values.reduce((a, b) => Math.min(a, b), 1);
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  const round = (value: number): number => 10 ** Math.max(1, Math.ceil(Math.log10(value)));
  return { low: numeral(least < 0 ? -round(-least) : Math.floor(least)), high: numeral(round(most)) };
}
