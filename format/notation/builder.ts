import { MAX_CELLS, MAX_FIELDS, MAX_NAMES, MAX_NUMBERS } from "../../foundation/limits.js";
import { constant, intervalOf, isConstant, spanOf, variablesOf } from "../expressions/expression.js";
import { isLinear, numberedBy } from "../expressions/forms.js";
import { lowestValue } from "../expressions/lowest-value.js";
import {
  type Alternative,
  type Expression,
  type Field,
  type IntegerField,
  type Item,
  isVisible,
  type Noun,
  type Repeat,
  type TextField,
} from "../items.js";
import type { Format, FormatSettings, Gap } from "../model.js";
import type { Rule } from "../rule.js";
import { exactly, fitsInBits, isEmpty, maxOf, type Range } from "../values/ranges.js";
import { extentsOf, largestVolume } from "../volume.js";
import type { Complaint } from "./line.js";

/** Fewer items than this cost no time to speak of. */
const LEAST_UNLISTED = 10_000n;

type IntegerParts = Pick<IntegerField, "name" | "low" | "high" | "unstated" | "spelling">;

/** Assembles a format item by item, and refuses one that makes no sense or is too large. */
export class FormatBuilder {
  readonly root: Repeat = {
    kind: "repeat",
    id: 0,
    slot: 0,
    endsLine: false,
    count: constant(1n),
    body: [],
    noun: ["input", "inputs"],
  };
  readonly ranges: Range[] = [];
  readonly rules: Rule[] = [];
  readonly settings: FormatSettings = {};
  /** While the line of an alternative is parsed. */
  alternative?: Alternative;
  readonly named = new Map<string, Field[]>();
  /** Checks that wait for the whole format. A cap further down, for instance, may bring a size within the limit. */
  readonly lastChecks: (() => void)[] = [];
  private readonly integers: IntegerField[] = [];
  private readonly texts: TextField[] = [];
  private readonly declared = new Map<string, Alternative | "counter" | undefined>();
  private readonly rulesOf: Rule[][] = [[]];

  declare(name: string, complain: Complaint, counts?: Repeat): void {
    const earlier = this.declared.get(name);
    const mayShare =
      earlier === "counter"
        ? counts && !this.named.get(name)?.some((field) => isVisible(field, counts))
        : earlier && earlier.selector === this.alternative?.selector && earlier !== this.alternative;
    if (this.declared.has(name) && !mayShare) complain(`${name} is already declared; expected a new name`);
    this.declared.set(name, counts ? "counter" : this.alternative);
    if (this.declared.size > MAX_NAMES) complain(`more names than the limit of ${MAX_NAMES}`);
  }

  interval(expression: Expression): Range {
    return intervalOf(expression, this.ranges);
  }

  addInteger(owner: Repeat, parts: IntegerParts, complain: Complaint): IntegerField {
    const { name, low, high, unstated, spelling } = parts;
    const range = { ...spanOf(parts, this.ranges) };
    const isReversedAt = (end: keyof Range): boolean => {
      const domains = this.ranges.map((other) => exactly(other[end]));
      return isEmpty(spanOf(parts, domains));
    };
    const shared = variablesOf(low, high).length === 1 && !isConstant(low) && !isConstant(high);
    if (
      isEmpty(range) ||
      (shared && [low, high].every(isLinear) && isReversedAt("min") && isReversedAt("max"))
    ) {
      // An alternative or a count may have no room here, and is then never taken.
      if (unstated?.of !== "index" && !(this.alternative && variablesOf(low, high).length > 0))
        complain(`the range ${low.text}..${high.text} is empty; expected the lower end first`);
      range.max = maxOf(range.min, range.max);
    }
    if (!fitsInBits(64, range)) complain(`the range of ${name} is past the limit of a signed 64-bit integer`);
    if (this.integers.length === MAX_FIELDS)
      complain(`more fields and words than the limit of ${MAX_FIELDS}`);
    const wide = !fitsInBits(32, range);
    const isChoice = unstated?.of === "alternative" || spelling?.meanings;
    const role = unstated?.of === "index" ? "counter" : isChoice ? "choice" : "value";
    const id = this.integers.length;
    const field: IntegerField = { ...this.placeIn(owner, "integer"), ...parts, id, owner, wide, role };
    this.integers.push(field);
    this.ranges.push(range);
    this.add(field, unstated?.of !== "string");
    // A counter is no larger than what it counts, which is checked under its own name.
    if (role !== "counter") this.limitSize(name || "this line", extentsOf(owner), MAX_NUMBERS, complain);
    return field;
  }

  addText(
    owner: Repeat,
    text: Omit<TextField, "kind" | "owner" | "slot" | "endsLine">,
    complain: Complaint,
  ): TextField {
    const sides = text.rows ? [text.rows, text.columns] : [text.columns];
    for (const side of sides) this.useAsSize(side, "cells", complain);
    const field = { ...this.placeIn(owner, "text"), owner, ...text };
    this.texts.push(field);
    this.add(field, true);
    this.limitSize(text.name, extentsOf(owner, ...sides), MAX_CELLS, complain);
    return field;
  }

  addRepeat(parent: Repeat, count: Expression, noun: Noun, complain: Complaint, name?: string): Repeat {
    this.useAsSize(count, name ? "list" : "repeat", complain);
    const id = this.rulesOf.push([]) - 1;
    const repeat: Repeat = { ...this.placeIn(parent, "repeat"), id, name, count, body: [], parent, noun };
    parent.body.push(repeat);
    return repeat;
  }

  addRule(owner: Repeat, rule: Rule): void {
    this.rulesOf[owner.id].push(rule);
    this.rules.push(rule);
  }

  useAsSize(size: Expression, of: IntegerField["sizes"], complain: Complaint): void {
    if (lowestValue(size, this.ranges) < 0n)
      complain(`the length ${size.text} can be negative; expected 0 or more`);
    for (const field of size.variables.filter(({ role }) => role !== "counter")) {
      field.role = "size";
      // A size that does several jobs is known by the most particular: cells, then a list, then a repeat.
      if (of === "cells" || (field.sizes ?? "repeat") === "repeat") field.sizes = of;
    }
  }

  limitSize(name: string, extents: Expression[], limit: number, complain: Complaint): void {
    this.lastChecks.push(() => {
      const size = largestVolume(extents, this);
      if (size <= limit) return;
      const names = extents.flatMap(({ variables }) => variables.map((field) => field.name));
      const cap = names.length > 1 ? `, or a cap such as \`sum ${names.at(-1)} <= 2e5\`` : "";
      complain(`${name} can hold ${size} values, past the limit of ${limit}; expected a smaller range${cap}`);
    });
  }

  finish(gaps: Gap[]): Format {
    const { root, integers, texts, named, rules, rulesOf, ranges, settings } = this;
    for (const check of this.lastChecks) check();
    for (const field of integers) this.sizeNumberedItems(field);
    for (const field of integers) {
      const isIndex = field.high.variables.some(({ role }) => role === "size" || role === "counter");
      if (field.role === "value" && isIndex && !field.spelling) field.role = "index";
    }
    return { root, integers, texts, named, rules, rulesOf, ranges, settings, gaps };
  }

  /** In `repeat q` over `x:1..n`, there are most likely n items that the input does not list, so n is a size too. */
  private sizeNumberedItems(field: IntegerField): void {
    const count = numberedBy(field);
    if (!count || field.spelling || count.owner === field.owner) return;
    const { min, max } = this.ranges[count.id];
    if (count.role === "value" && min >= 0n && max >= LEAST_UNLISTED && max <= MAX_NUMBERS)
      Object.assign(count, { role: "size", sizes: "list" });
  }

  private add(field: Field, isNamed: boolean): void {
    field.owner.body.push(field);
    if (isNamed && this.declared.has(field.name.split(".")[0]))
      this.named.set(field.name, [...(this.named.get(field.name) ?? []), field]);
  }

  private placeIn<Kind extends Item["kind"]>(
    owner: Repeat,
    kind: Kind,
  ): Pick<Item, "slot" | "endsLine" | "alternative"> & { kind: Kind } {
    const alternative = this.alternative?.selector.owner === owner ? this.alternative : undefined;
    const slot = owner.body.filter((item) => item.kind === kind).length;
    return { kind, slot, endsLine: false, alternative };
  }
}
