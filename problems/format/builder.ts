import { MAX_CELLS, MAX_NAMES, MAX_NUMBERS } from "../limits.js";
import {
  ancestry,
  type Bound,
  type Cap,
  capExtents,
  constant,
  type Format,
  type IntegerField,
  type Item,
  type Noun,
  type Range,
  type Repeat,
  spell,
  type TextField,
} from "./model.js";
import type { Complaint } from "./notation-line.js";
import { hull, least, most } from "./ranges.js";

const INT32: Range = { min: -(2n ** 31n), max: 2n ** 31n - 1n };

/** Assembles a format item by item, and refuses one that makes no sense or is too large. */
export class FormatBuilder {
  readonly root: Repeat = {
    kind: "repeat",
    slot: 0,
    endsLine: false,
    count: constant(1n),
    body: [],
    noun: ["input", "inputs"],
  };
  readonly integers: IntegerField[] = [];
  private readonly ranges: Range[] = [];
  private readonly caps: Cap[] = [];
  private readonly names = new Set<string>();
  /** Sizes are checked last, since a cap further down may bring one within the limit. */
  private readonly sizeChecks: (() => void)[] = [];

  declare(name: string, complain: Complaint): void {
    if (this.names.has(name)) complain(`${name} is already declared; expected a new name`);
    if (this.names.size === MAX_NAMES) complain(`more names than the limit of ${MAX_NAMES}`);
    this.names.add(name);
  }

  hull(bound: Bound): Range {
    return hull(this.ranges, bound);
  }

  addInteger(
    owner: Repeat,
    { name, low, high, unstated = false }: { name: string; low: Bound; high: Bound; unstated?: boolean },
    complain: Complaint,
  ): IntegerField {
    const range = { min: this.hull(low).min, max: this.hull(high).max };
    if (range.min > range.max || (low.base === high.base && low.offset > high.offset)) {
      complain(`the range ${spell(low)}..${spell(high)} is empty; expected the lower end first`);
    }
    if (BigInt.asIntN(64, range.min) !== range.min || BigInt.asIntN(64, range.max) !== range.max) {
      complain(`the range of ${name} is past the limit of a signed 64-bit integer`);
    }
    const wide = range.min < INT32.min || range.max > INT32.max;
    const id = this.integers.length;
    const place = placeIn(owner, "integer");
    const field: IntegerField = { ...place, id, name, low, high, owner, wide, unstated, referenced: false };
    owner.body.push(field);
    this.integers.push(field);
    this.ranges.push(range);
    this.limitSize(name, owner, [], MAX_NUMBERS, complain);
    return field;
  }

  addText(owner: Repeat, text: Omit<TextField, "kind" | "slot" | "endsLine">, complain: Complaint): void {
    const sides = text.rows ? [text.rows, text.columns] : [text.columns];
    for (const side of sides) this.useAsSize(side, "cells", complain);
    owner.body.push({ ...placeIn(owner, "text"), ...text });
    this.limitSize(text.name, owner, sides, MAX_CELLS, complain);
  }

  addRepeat(parent: Repeat, count: Bound, noun: Noun, complain: Complaint, name?: string): Repeat {
    this.useAsSize(count, name ? "list" : "repeat", complain);
    const repeat: Repeat = { ...placeIn(parent, "repeat"), name, count, body: [], parent, noun };
    parent.body.push(repeat);
    return repeat;
  }

  useAsSize(size: Bound, of: IntegerField["sizes"], complain: Complaint): void {
    if (this.hull(size).min < 0n) complain(`the length ${spell(size)} can be negative; expected 0 or more`);
    // A size that does several jobs is known by the most particular: cells, then a list, then a repeat.
    if (size.base && (of === "cells" || (size.base.sizes ?? "repeat") === "repeat")) size.base.sizes = of;
  }

  addCap(factors: IntegerField[], limit: bigint, complain: Complaint): void {
    const { owner } = factors.reduce((a, b) => (ancestry(a.owner).length < ancestry(b.owner).length ? b : a));
    for (const factor of factors) {
      if (!isVisible(factor, owner)) complain("expected names from one repeat, or from those around it");
      if (this.ranges[factor.id].min < 0n) complain(`${factor.name} can be negative, so it cannot be capped`);
      factor.referenced = true;
    }
    const cap = { factors, owner, limit };
    const smallest = capExtents(cap).reduce(
      (product, extent) => product * most(1n, this.hull(extent).min),
      1n,
    );
    if (smallest > limit) complain(`no input fits this cap; expected at least ${smallest}`);
    this.caps.push(cap);
  }

  finish(): Format {
    for (const check of this.sizeChecks) check();
    return { root: this.root, integers: this.integers, ranges: this.ranges, caps: this.caps };
  }

  limitSize(name: string, owner: Repeat, sides: Bound[], limit: number, complain: Complaint): void {
    const extents = [...ancestry(owner).map(({ count }) => count), ...sides];
    this.sizeChecks.push(() => {
      const size = this.caps.map((cap) => this.cappedSize(extents, cap)).reduce(least, this.size(extents));
      if (size <= limit) return;
      const names = extents.flatMap(({ base }) => base?.name ?? []);
      const cap = names.length > 1 ? `, or a cap such as \`sum ${names.at(-1)} <= 2e5\`` : "";
      complain(`${name} can hold ${size} values, past the limit of ${limit}; expected a smaller range${cap}`);
    });
  }

  private size(extents: Bound[]): bigint {
    return extents.reduce((product, extent) => product * most(1n, this.hull(extent).max), 1n);
  }

  private cappedSize(extents: Bound[], cap: Cap): bigint {
    const uncapped = [...extents];
    for (const { base, offset } of capExtents(cap)) {
      const index = uncapped.findIndex(
        (extent) => extent.base === base && (base || extent.offset === offset),
      );
      if (index >= 0) uncapped.splice(index, 1);
    }
    return cap.limit * this.size(uncapped);
  }
}

/** Whether a row of this repeat has just one value of the field to go by. */
export function isVisible(field: IntegerField, from: Repeat): boolean {
  return !field.owner.parent || ancestry(from).includes(field.owner);
}

function placeIn<Kind extends Item["kind"]>(
  owner: Repeat,
  kind: Kind,
): { kind: Kind; slot: number; endsLine: boolean } {
  return { kind, slot: owner.body.filter((item) => item.kind === kind).length, endsLine: false };
}
