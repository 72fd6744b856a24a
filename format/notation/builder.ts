import { MAX_CELLS, MAX_FIELDS, MAX_NAMES, MAX_NUMBERS } from "../../foundation/limits.js";
import {
  constant,
  intervalOf,
  isConstant,
  lowestValue,
  spanOf,
  variable,
  variablesOf,
} from "../expressions/expression.js";
import { isLinear, numberedBy } from "../expressions/forms.js";
import {
  type Alternative,
  type Bounded,
  type Expression,
  type Field,
  type IntegerField,
  type Item,
  isVisible,
  type Noun,
  type Placed,
  type Repeat,
  type TextField,
  type Unstated,
} from "../items.js";
import type { Format, FormatSettings, Gap } from "../model.js";
import type { Rule } from "../rule.js";
import { exactly, fitsInBits, isEmpty, maxOf, type Range } from "../values/ranges.js";
import { extentsOf, largestVolume } from "../volume.js";
import type { Complaint } from "./line.js";

/** Fewer items than this cost no time to speak of. */
const LEAST_UNLISTED = 10_000n;

/** Where an item is declared. A fixed word and a plain repeat have an empty name. */
export interface Site {
  readonly owner: Repeat;
  readonly name: string;
  readonly alternative?: Alternative;
  readonly complain: Complaint;
}

export type ValueSet = Pick<IntegerField, "low" | "high" | "spelling">;

/** A length, or a range of lengths that the input does not state. */
export interface Count {
  readonly low: Expression;
  readonly high?: Expression;
}

type Letters = Pick<TextField, "characters" | "alphabet" | "large">;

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
  readonly named = new Map<string, Field[]>();
  /** Checks that wait for the whole format. A cap further down, for instance, may bring a size within the limit. */
  readonly lastChecks: (() => void)[] = [];
  private readonly integers: IntegerField[] = [];
  private readonly texts: TextField[] = [];
  private readonly declared = new Map<string, Alternative | "counter" | undefined>();
  private readonly rulesOf: Rule[][] = [[]];

  declare({ name, alternative, complain }: Site, counts?: Repeat): void {
    const earlier = this.declared.get(name);
    const mayShare =
      earlier === "counter"
        ? counts && !this.named.get(name)?.some((field) => isVisible(field, counts))
        : earlier && earlier.selector === alternative?.selector && earlier !== alternative;
    if (this.declared.has(name) && !mayShare) complain(`${name} is already declared; expected a new name`);
    this.declared.set(name, counts ? "counter" : alternative);
    if (this.declared.size > MAX_NAMES) complain(`more names than the limit of ${MAX_NAMES}`);
  }

  interval(expression: Expression): Range {
    return intervalOf(expression, this.ranges);
  }

  addInteger(site: Site, values: ValueSet, unstated?: Unstated): IntegerField {
    const [{ owner, name, alternative, complain }, { low, high, spelling }] = [site, values];
    const range = { ...spanOf(values, this.ranges) };
    if (isEmpty(range) || this.isAlwaysReversed(values)) {
      // An alternative or a count may have no room here, and is then never taken.
      if (unstated?.of !== "index" && !(alternative && variablesOf(low, high).length > 0))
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
    const field: IntegerField = {
      ...placed(site, "integer"),
      low,
      high,
      spelling,
      unstated,
      id,
      owner,
      wide,
      role,
    };
    this.integers.push(field);
    this.ranges.push(range);
    this.add(field, unstated?.of !== "string");
    // A counter is no larger than what it counts, which is checked under its own name.
    if (role !== "counter") this.limitSize(name || "this line", extentsOf(owner), MAX_NUMBERS, complain);
    return field;
  }

  /** One that the input does not state gets an integer of its own. */
  addLength(site: Site, { low, high }: Count, unstated: Unstated): Expression {
    return high ? variable(this.addInteger(site, { low, high }, unstated)) : low;
  }

  addText(site: Site, letters: Letters, length: Count, rows?: Expression): TextField {
    const { owner, name, complain } = site;
    const columns = this.addLength(site, length, { of: "string" });
    for (const side of rows ? [rows, columns] : [columns]) this.useAsSize(side, "cells", complain);
    const field = { ...placed(site, "text"), owner, ...letters, rows, columns };
    this.texts.push(field);
    this.add(field, true);
    this.limitSize(name, extentsOf(owner, rows, columns), MAX_CELLS, complain);
    return field;
  }

  addRepeat(site: Site, count: Expression, noun: Noun): Repeat {
    const [parent, name] = [site.owner, site.name || undefined];
    this.useAsSize(count, name ? "list" : "repeat", site.complain);
    const id = this.rulesOf.push([]) - 1;
    const repeat: Repeat = { ...placed(site, "repeat"), id, name, count, body: [], parent, noun };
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

  /** As in `n+1..n`, which an interval cannot see, since it takes each end by itself. */
  private isAlwaysReversed({ low, high }: Bounded): boolean {
    const domainsAt = (end: keyof Range): Range[] => this.ranges.map((range) => exactly(range[end]));
    return (
      variablesOf(low, high).length === 1 &&
      [low, high].every((end) => !isConstant(end) && isLinear(end)) &&
      [domainsAt("min"), domainsAt("max")].every((domains) => isEmpty(spanOf({ low, high }, domains)))
    );
  }

  private add(field: Field, isNamed: boolean): void {
    field.owner.body.push(field);
    if (isNamed && this.declared.has(field.name.split(".")[0]))
      this.named.set(field.name, [...(this.named.get(field.name) ?? []), field]);
  }
}

function placed<Kind extends Item["kind"]>(site: Site, kind: Kind): Placed & { kind: Kind; name: string } {
  const { owner, name } = site;
  const alternative = site.alternative?.selector.owner === owner ? site.alternative : undefined;
  return {
    kind,
    name,
    slot: owner.body.filter((item) => item.kind === kind).length,
    endsLine: false,
    alternative,
  };
}
