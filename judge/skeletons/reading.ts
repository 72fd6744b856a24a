/** The code that reads a format, line by line. A `LineReader` says how one line is taken apart. */

import { constant, intervalOf, variable } from "../../format/expressions/expression.js";
import { fieldOf } from "../../format/expressions/forms.js";
import {
  alternativeOf,
  ancestry,
  type Expression,
  type Field,
  type IntegerField,
  type Item,
  isCounter,
  isPrinted,
  isWithin,
  lengthField,
  measuredBy,
  openingsOf,
  type Repeat,
  type TextField,
} from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { choiceSpelling } from "../../format/values/spelling.js";
import { ExpressionWriter } from "./expressions.js";
import { type CodeBlock, type CodeSyntax, call, type Destination, type Lines, literal } from "./syntax.js";
import { type Bindings, isSelector, openingWords } from "./variables.js";

/** One value of a line. A fixed word has nowhere to go. */
export interface LineValue {
  readonly field: Field;
  readonly target?: Destination;
  /** Where it is a string that may be empty: its length, if that is stated. */
  readonly ifEmpty?: { readonly length?: string };
}

export interface LineReader {
  readonly startLine: Lines;
  /** How many words the present line has left. */
  readonly wordsLeft: string;
  read(slots: LineValue[]): Lines;
  /** The usual way to read all that is left of a line, where there is one. With `list`, it is values of the one slot. */
  readRest?(slots: LineValue[], how: { isStarted: boolean; list?: Destination }): Lines | undefined;
}

/** With what a skeleton adds to the reading. */
export interface ReadingStyle extends LineReader {
  endOfRound(repeat: Repeat): Lines;
  after?(repeat: Repeat): Lines;
  /** That a count which the input does not state is within its bounds. */
  checkCount?(field: IntegerField, count: string): Lines;
}

export class ReadingWriter extends ExpressionWriter {
  constructor(
    format: Format,
    syntax: CodeSyntax,
    variables: Bindings,
    private readonly reader: ReadingStyle,
  ) {
    super(format, syntax, variables);
  }

  /** Only writing the code shows which names must outlast their rounds, so it is written twice. */
  write(): Lines {
    this.round(this.format.root);
    return this.round(this.format.root);
  }

  private round(repeat: Repeat): Lines {
    const code = isOnOneLine(repeat)
      ? this.values(repeat.body)
      : partsOf(repeat).flatMap((part) => this.variables.prepared(repeat, this.part(part)));
    return [...code, ...this.variables.prepared(repeat, this.reader.endOfRound(repeat))];
  }

  private part(items: Item[]): Lines {
    const [first] = items;
    const last = items[items.length - 1];
    if (isSelector(first)) return this.alternatives(first, items.slice(1));
    if (last.kind === "text" && last.rows) return this.grid(last, last.rows);
    if (last.kind !== "repeat" || isOnOneLine(last)) return this.line(items);
    return first.kind === "integer" && first.unstated?.of === "rounds"
      ? this.openRounds(last, first, first.unstated.closingLine)
      : this.rounds(last);
  }

  private line(items: Item[], isStarted = false): Lines {
    const printed = items.filter(isPrinted);
    const [list] = printed.filter((item) => item.kind === "repeat");
    const fields = (list?.body ?? printed).filter((item) => item.kind !== "repeat").filter(isPrinted);
    const how = { isStarted, list: list && this.variables.target(fields[0], list.parent) };
    const usual =
      !list || printed.length === 1 ? this.reader.readRest?.(fields.map(this.slot), how) : undefined;
    return usual ?? [...(isStarted ? [] : this.reader.startLine), ...this.values(items)];
  }

  /** Values side by side are read together. */
  private values(items: Item[]): Lines {
    const runs: (Repeat | Field[])[] = [];
    for (const item of items.filter(isPrinted)) {
      const last = runs.at(-1);
      if (item.kind === "repeat") runs.push(item);
      else if (Array.isArray(last)) last.push(item);
      else runs.push([item]);
    }
    const code = runs.flatMap((run) =>
      Array.isArray(run) ? this.reader.read(run.map(this.slot)) : this.rounds(run),
    );
    return [...code, ...items.flatMap((item) => this.keptLength(item))];
  }

  private readonly slot = (field: Field): LineValue => {
    const target = this.variables.of(field) && this.variables.target(field);
    if (field.kind !== "text" || intervalOf(field.columns, this.format.ranges).min > 0n)
      return { field, target };
    return { field, target, ifEmpty: { length: lengthField(field) ? undefined : this.code(field.columns) } };
  };

  /** A rule may speak of a whole column of lengths. */
  private keptLength(item: Item): Lines {
    const isLength =
      item.kind === "integer" && (item.unstated?.of === "string" || item.unstated?.of === "list");
    if (!isLength || !this.variables.of(item)?.isUsed) return [];
    return [this.syntax.assign(this.variables.target(item), this.code(variable(item)))];
  }

  /** The lists that a repeat's rounds fill. */
  private listsOf(repeat: Repeat): Destination[] {
    return this.variables.all.flatMap(({ fields, home, isUsed }) => {
      const field = fields.find(({ owner }) => isWithin(owner, repeat));
      return field && !isWithin(home, repeat) && (isUsed || isPrinted(field))
        ? this.variables.target(field, repeat.parent)
        : [];
    });
  }

  private rounds(repeat: Repeat): Lines {
    const { syntax, reader } = this;
    const loop = { index: this.variables.indexOf(repeat), count: this.code(repeat.count) };
    const body = this.round(repeat);
    const lists = this.listsOf(repeat);
    // A list whose length the input does not state takes the rest of its line.
    const length = fieldOf(repeat.count);
    const isOpen = length?.unstated?.of === "list" && measuredBy(length)?.owner === repeat;
    return [
      ...((isOpen && reader.checkCount?.(length, reader.wordsLeft)) || []),
      ...(isOpen ? lists.map((list) => syntax.allocate(list, reader.wordsLeft)) : []),
      ...syntax.loop({ ...loop, body, lists: isOpen ? [] : lists }),
      ...(reader.after?.(repeat) ?? []),
    ];
  }

  /** Their lists have room for the most that there may be, until it is known how many there are. */
  private openRounds(repeat: Repeat, count: IntegerField, closingLine: string[]): Lines {
    const { syntax, variables, reader } = this;
    const rounds = variables.use(count);
    const body = this.round(repeat);
    const lists = this.listsOf(repeat);
    const most = this.code(count.high);
    const isClosing = this.allOf(closingLine.map((word, at) => this.peeks(at, word)));
    const hasRound = closingLine.length > 0 ? `${syntax.operators.not}(${isClosing})` : call("remains");
    const index = { place: variables.indexOf(repeat), type: "int", isNew: true } as const;
    const goesOn = this.allOf([`${rounds} < ${most}`, hasRound]);
    const counted = [
      ...(lists.length > 0 || repeat.body.some(isCounter) ? [syntax.assign(index, rounds)] : []),
      ...body,
      syntax.statement(`${rounds} += 1`),
    ];
    return [
      ...lists.map((list) => syntax.allocate(list, most)),
      syntax.assign(variables.target(count), "0"),
      ...syntax.blocks(["while", goesOn, counted]),
      ...lists.map(({ place }) => syntax.truncate(place, rounds)),
      ...(reader.checkCount?.(count, rounds) ?? []),
    ];
  }

  private grid(field: TextField, rows: Expression): Lines {
    const { syntax, variables, reader } = this;
    const [grid, index] = [variables.target(field), variables.index(ancestry(field.owner).length)];
    const target = { place: `${grid.place}[${index}]`, type: "word", isNew: false } as const;
    const row = [{ ...this.slot(field), target }];
    const body = reader.readRest?.(row, { isStarted: false }) ?? [...reader.startLine, ...reader.read(row)];
    return syntax.loop({ lists: [grid], index, count: this.code(rows), body });
  }

  private alternatives(selector: IntegerField, items: Item[]): Lines {
    const { syntax, variables, reader } = this;
    const openings = openingsOf(selector);
    const lineOf = (at: number): Item[] => items.filter(({ alternative }) => alternative?.number === at + 1);
    const declared = variables.all.flatMap(({ fields: [field], home, isUsed }) =>
      alternativeOf(field)?.selector === selector && home === selector.owner && (isUsed || isPrinted(field))
        ? syntax.assign({ ...variables.target(field, home), isNew: true })
        : [],
    );
    const kind = variables.target(selector);
    const words = openingWords(selector);

    if (words) {
      variables.use(selector);
      const spelling = choiceSpelling(words);
      const field = { ...selector, name: "the first word", unstated: undefined, spelling };
      const rest = (at: number): Lines => this.line(lineOf(at).slice(1), true);
      const choice = this.branches(words.map((_, at) => [this.takes(selector, at + 1), rest(at)]));
      return [...declared, ...reader.startLine, ...reader.read([{ field, target: kind }]), ...choice];
    }
    const noted = (target: Destination, number: number): Lines =>
      variables.of(selector)?.isUsed ? [syntax.assign(target, String(number))] : [];
    // The last needs no test, so those that fixed words tell come first.
    const isByWords = (at: number): number =>
      Number(openings[at].every((item) => item.kind === "integer" && item.spelling?.meanings));
    const order = [...openings.keys()].sort((a, b) => isByWords(b) - isByWords(a));
    const bodies = order.map((at): [string, Lines] => [
      this.allOf(openings[at].map((item, place) => this.fits(item as Field, place, items))),
      [...noted({ ...kind, isNew: false }, at + 1), ...this.line(lineOf(at))],
    ]);
    return [...declared, ...(kind.isNew ? noted(kind, 0) : []), ...this.branches(bodies)];
  }

  private branches([first, ...others]: [condition: string, body: Lines][]): Lines {
    const later = others.map(
      ([condition, body], at): CodeBlock =>
        at < others.length - 1 ? ["else if", condition, body] : ["else", "", body],
    );
    return this.syntax.blocks(["if", ...first], ...later);
  }

  private peeks(at: number, word: string): string {
    return this.syntax.areEqual(call("peek", at), literal(word));
  }

  /** Whether a word of the next line could be this field. */
  private fits(field: Field, at: number, unread: Item[]): string {
    const word = call("peek", at);
    if (field.kind === "text") return call("consists", word, literal(field.alphabet));
    const { spelling } = field;
    if (spelling?.words) return this.anyOf(spelling.words.map((choice) => this.peeks(at, choice)));
    // An end that names what is still unread counts as the furthest that it can be.
    const endOf = (end: Expression, furthest: bigint): string =>
      this.code(end.variables.some((other) => unread.includes(other)) ? constant(furthest) : end);
    const { min, max } = this.format.ranges[field.id];
    return call("between", word, spelling?.decimals ?? 0, endOf(field.low, min), endOf(field.high, max));
  }
}

/** A list, whose rounds take no lines of their own. */
function isOnOneLine({ parent, body }: Repeat): boolean {
  return (
    parent !== undefined && !body.some((item) => item.kind === "repeat" || item.endsLine || isGrid(item))
  );
}

const isGrid = (item: Item): boolean => item.kind === "text" && item.rows !== undefined;

/** The items of each line, repeat, grid and `one of` in a round. */
function partsOf({ body }: Repeat): Item[][] {
  const parts: Item[][] = [];
  let isOpen = false;
  for (const item of body.filter((other) => !isCounter(other))) {
    if (isOpen || item.alternative) parts[parts.length - 1].push(item);
    else parts.push([item]);
    const takesLines = item.kind === "repeat" ? !isOnOneLine(item) : isGrid(item);
    isOpen = !item.endsLine && !takesLines;
  }
  return parts;
}
