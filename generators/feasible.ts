/**
 * Looks ahead, so that no integer is drawn that leaves a later one without a value. After
 * `l:1..n r:l+1..n`, for instance, l stays below n, and n above 1.
 */
import {
  ancestry,
  type Bound,
  capExtents,
  constant,
  type Format,
  type IntegerField,
  itemsUnder,
  type Range,
  type Repeat,
  shifted,
} from "../problems/format/model.js";
import { hull, least, most, type Scope } from "../problems/format/ranges.js";
import { mostEdges } from "./graphs.js";

/** For each base that bounds a field, the tightest offset. A plain number has no base. */
type Offsets = Map<IntegerField | undefined, bigint>;

/** A product of sizes that must stay within a limit. */
interface Budget {
  readonly extents: Bound[];
  readonly limit: bigint;
}

const known = new WeakMap<Format, Feasibility>();

export function feasibilityOf(format: Format): Feasibility {
  const feasibility = known.get(format) ?? new Feasibility(format);
  known.set(format, feasibility);
  return feasibility;
}

export class Feasibility {
  /** False when the ranges contradict each other. */
  isSatisfiable = true;
  readonly caps: Budget[];
  private readonly lows: Offsets[];
  private readonly highs: Offsets[];
  private readonly graphs: Repeat[] = [];
  /** For each integer and text, the sizes whose product is how many values it holds. */
  private readonly volumes: Bound[][] = [];

  constructor(private readonly format: Format) {
    this.caps = format.caps.map((cap) => ({ extents: capExtents(cap), limit: cap.limit }));
    this.lows = format.ranges.map(({ min }) => new Map([[undefined, min]]));
    this.highs = format.ranges.map(({ max }) => new Map([[undefined, max]]));
    for (const base of format.integers) {
      this.require(base.low, { base, offset: 0n });
      this.require({ base, offset: 0n }, base.high);
    }
    for (const item of [format.root, ...itemsUnder(format.root)])
      if (item.kind === "repeat") this.addRules(item);
    // Each pair of a field's bounds must leave room for it, which bounds the fields before it.
    for (const { id } of format.integers.toReversed()) {
      for (const [lowBase, low] of this.lows[id]) {
        for (const [base, offset] of this.highs[id])
          this.require({ base: lowBase, offset: low }, { base, offset });
      }
    }
  }

  /** The values that a field may take now. It can still be empty, for rules that are not linear. */
  range(field: IntegerField, scope: Scope): Range {
    let { min, max } = this.format.ranges[field.id];
    for (const [base, offset] of this.lows[field.id]) min = most(min, scope.value({ base, offset }));
    for (const [base, offset] of this.highs[field.id]) max = least(max, scope.value({ base, offset }));
    for (const { extents, limit } of this.caps)
      max = least(max, this.share(field, extents, limit, scope) ?? max);
    for (const { count, graph } of this.graphs) {
      if (graph && count.base === field && isBefore(graph.vertices, field)) {
        max = least(max, mostEdges(scope.value(graph.vertices)) - count.offset);
      } else if (graph?.vertices.base === field) {
        const edges = (value: bigint): bigint =>
          count.base === field ? value + count.offset : this.atLeast(count, field, scope);
        while (min <= max && mostEdges(min + graph.vertices.offset) < edges(min)) min++;
      }
    }
    return { min, max };
  }

  /** The largest that a size can be if no name is to hold more than `room` values. */
  within(room: bigint, field: IntegerField, scope: Scope): bigint {
    return this.volumes.reduce(
      (max, extents) => least(max, this.share(field, extents, room, scope) ?? max),
      room,
    );
  }

  /** Every row of a repeat gets an equal share of a budget, so their sum is within it too. */
  private share(field: IntegerField, extents: Bound[], limit: bigint, scope: Scope): bigint | undefined {
    const own = extents.filter(({ base }) => base === field);
    if (own.length === 0) return undefined;
    let left = limit;
    for (const extent of extents)
      if (extent.base !== field) left /= most(1n, this.atLeast(extent, field, scope));
    const root = own.length === 1 ? left : BigInt(Math.floor(Number(left) ** (1 / own.length)));
    return root - own.map(({ offset }) => offset).reduce(most);
  }

  private atLeast(bound: Bound, field: IntegerField, scope: Scope): bigint {
    if (!bound.base || isBefore(bound, field)) return scope.value(bound);
    return (this.lows[bound.base.id].get(undefined) ?? 0n) + bound.offset;
  }

  private addRules(repeat: Repeat): void {
    const { count, graph, distinct, body } = repeat;
    const counts = ancestry(repeat).map((outer) => outer.count);
    for (const item of body) {
      if (item.kind === "integer") this.volumes.push(counts);
      if (item.kind === "text") this.volumes.push([...counts, item.rows ?? constant(1n), item.columns]);
    }
    if (graph && !graph.tree) this.graphs.push(repeat);
    if (graph?.connected) this.require(shifted(graph.vertices, -1n), count);
    const [first] = body;
    if (distinct && first.kind === "integer" && !first.low.base) {
      const { min, max } = this.format.ranges[first.id];
      this.require(count, constant(max - min + 1n));
      this.require(count, shifted(first.high, 1n - hull(this.format.ranges, first.low).min));
    }
  }

  /** Records `small ≤ large` as a bound on whichever of the two is drawn later. */
  private require(small: Bound, large: Bound): void {
    const gap = large.offset - small.offset;
    if (small.base === large.base) this.isSatisfiable &&= gap >= 0n;
    else if (small.base && isBefore(large, small.base)) {
      const highs = this.highs[small.base.id];
      highs.set(large.base, least(gap, highs.get(large.base) ?? gap));
    } else if (large.base) {
      const lows = this.lows[large.base.id];
      lows.set(small.base, most(-gap, lows.get(small.base) ?? -gap));
    }
  }
}

function isBefore({ base }: Bound, field: IntegerField): boolean {
  return !base || base.id < field.id;
}
