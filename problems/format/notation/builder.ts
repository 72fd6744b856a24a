import { MAX_CELLS, MAX_NAMES, MAX_NUMBERS } from "../../limits.js";
import { constant, type Expression } from "../expression.js";
import type { Format, IntegerField, Item, Noun, Range, Repeat, TextField } from "../model.js";
import { exactly, isEmpty } from "../ranges.js";
import type { Rule } from "../rule.js";
import { extentsOf, largestVolume } from "../volume.js";
import type { Complaint } from "./line.js";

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
    rules: [],
  };
  readonly integers: IntegerField[] = [];
  readonly ranges: Range[] = [];
  private readonly texts: TextField[] = [];
  readonly rules: Rule[] = [];
  private readonly names = new Set<string>();
  /** Sizes are checked last, since a cap further down may bring one within the limit. */
  private readonly sizeChecks: (() => void)[] = [];

  declare(name: string, complain: Complaint): void {
    if (this.names.has(name)) complain(`${name} is already declared; expected a new name`);
    if (this.names.size === MAX_NAMES) complain(`more names than the limit of ${MAX_NAMES}`);
    this.names.add(name);
  }

  interval(expression: Expression): Range {
    return expression.interval(this.ranges);
  }

  addInteger(
    owner: Repeat,
    {
      name,
      low,
      high,
      unstated = false,
    }: { name: string; low: Expression; high: Expression; unstated?: boolean },
    complain: Complaint,
  ): IntegerField {
    const range = { min: this.interval(low).min, max: this.interval(high).max };
    const atEnd = (end: keyof Range): Range[] => this.ranges.map((other) => exactly(other[end]));
    const isReversed = (domains: Range[]): boolean => low.interval(domains).min > high.interval(domains).max;
    const sharesBase = low.variables.some((other) => high.variables.includes(other));
    if (isEmpty(range) || (sharesBase && isReversed(atEnd("min")) && isReversed(atEnd("max")))) {
      complain(`the range ${low.text}..${high.text} is empty; expected the lower end first`);
    }
    if (BigInt.asIntN(64, range.min) !== range.min || BigInt.asIntN(64, range.max) !== range.max) {
      complain(`the range of ${name} is past the limit of a signed 64-bit integer`);
    }
    const wide = range.min < INT32.min || range.max > INT32.max;
    const id = this.integers.length;
    const place = placeIn(owner, "integer");
    const field: IntegerField = {
      ...place,
      id,
      name,
      low,
      high,
      owner,
      wide,
      unstated,
      referenced: false,
      role: "value",
    };
    owner.body.push(field);
    this.integers.push(field);
    this.ranges.push(range);
    this.limitSize(name, extentsOf(owner), MAX_NUMBERS, complain);
    return field;
  }

  addText(
    owner: Repeat,
    text: Omit<TextField, "kind" | "owner" | "slot" | "endsLine">,
    complain: Complaint,
  ): void {
    const sides = text.rows ? [text.rows, text.columns] : [text.columns];
    for (const side of sides) this.useAsSize(side, "cells", complain);
    const field = { ...placeIn(owner, "text"), owner, ...text };
    owner.body.push(field);
    this.texts.push(field);
    this.limitSize(text.name, extentsOf(owner, ...sides), MAX_CELLS, complain);
  }

  addRepeat(parent: Repeat, count: Expression, noun: Noun, complain: Complaint, name?: string): Repeat {
    this.useAsSize(count, name ? "list" : "repeat", complain);
    const repeat: Repeat = { ...placeIn(parent, "repeat"), name, count, body: [], parent, noun, rules: [] };
    parent.body.push(repeat);
    return repeat;
  }

  addRule(owner: Repeat, rule: Rule): void {
    owner.rules.push(rule);
    this.rules.push(rule);
  }

  useAsSize(size: Expression, of: IntegerField["sizes"], complain: Complaint): void {
    if (this.interval(size).min < 0n) complain(`the length ${size.text} can be negative; expected 0 or more`);
    for (const field of size.variables) {
      field.role = "size";
      // A size that does several jobs is known by the most particular: cells, then a list, then a repeat.
      if (of === "cells" || (field.sizes ?? "repeat") === "repeat") field.sizes = of;
    }
  }

  limitSize(name: string, extents: Expression[], limit: number, complain: Complaint): void {
    this.sizeChecks.push(() => {
      const size = largestVolume(extents, this);
      if (size <= limit) return;
      const names = extents.flatMap(({ variables }) => variables.map((field) => field.name));
      const cap = names.length > 1 ? `, or a cap such as \`sum ${names.at(-1)} <= 2e5\`` : "";
      complain(`${name} can hold ${size} values, past the limit of ${limit}; expected a smaller range${cap}`);
    });
  }

  finish(): Format {
    const { root, integers, texts, rules, ranges } = this;
    for (const check of this.sizeChecks) check();
    for (const field of integers) {
      if (field.role === "value" && field.high.variables.some(({ role }) => role === "size"))
        field.role = "index";
    }
    return { root, integers, texts, rules, ranges };
  }
}

function placeIn<Kind extends Item["kind"]>(
  owner: Repeat,
  kind: Kind,
): { kind: Kind; slot: number; endsLine: boolean } {
  return { kind, slot: owner.body.filter((item) => item.kind === kind).length, endsLine: false };
}
