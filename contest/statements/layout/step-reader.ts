/** What each sentence of an input's description brings in: some values, or a repeat of what follows. */

import { type Formula, isGeneric, type Name, named } from "../formulas/formula.js";
import type { IsName } from "../formulas/parse.js";
import { Sentence } from "../formulas/sentence.js";
import {
  anonymousValue,
  type Layout,
  type LayoutValue,
  labelOf,
  listOf,
  roundsOf,
  toldIn,
  valueNamed,
  valuesIn,
} from "./layout.js";
import { BEFORE_A_LIST, BEFORE_NAMES, countIn, MENTIONS, mainOf, TEXTS, withListsSpelt } from "./mentions.js";
import { type RepeatStep, Repeats } from "./repeats.js";

export type Step = { readonly parts: Layout } | RepeatStep;

/** In "n integers, the i-th of which is a_i", the name comes late. */
const isListed = ({ indices }: Name, count?: Formula): boolean =>
  indices.some(isGeneric) && count !== undefined && count.constant === undefined;
const isUsualLength = ({ base }: Name): boolean => /^n$/i.test(base);

/** "The next n lines contain the elements, one per line" names nothing. */
const ONE_PER_LINE = /\b(?:contains?|with) (?:the |one |an? )?(?:element|name|number|integer|string|word)/;

export class StepReader {
  readonly steps: Step[] = [];
  private readonly known = new Set<string>();
  private readonly repeats = new Repeats();

  constructor(
    private readonly isName: IsName,
    /** These names are values wherever they are mentioned, with no word that announces them. */
    private readonly bounded: ReadonlySet<string>,
    /** It takes a name for a new value even if an earlier one has it, and looks for values among their meanings too. */
    private readonly isEager: boolean,
  ) {}

  read(source: string): void {
    const sentence = new Sentence(withListsSpelt(source), this.isName);
    const bounds = sentence.partsLike("[≤<] ?FORMULAS|FORMULAS(?= ?[≤<])");
    const bounded = new Set(sentence.namesIn(...bounds).map(({ base }) => base));
    const main = mainOf(sentence.text, this.isEager);
    // A k that counts nothing is a value.
    const hasValueK = bounded.has("k") && !/_\{?k|k-th|,k/.test(source);
    const unnamed = sentence
      .formulasIn(sentence.text)
      // The letters of a word such as "AB" are no names.
      .flatMap((formula) => (formula.is("*") ? [] : formula.names))
      .filter((name) => !isGeneric(name) || (name.base === "k" && hasValueK));
    const mentions = [...main.matchAll(MENTIONS)];
    const amounts = mentions.map((mention) => countIn(mention[4], sentence));

    // In "three integers i, j and k" those are names, and in "line i" it is none.
    const isLoneCounter = (mention: RegExpExecArray | undefined, name: Name): boolean =>
      isGeneric(name) && !BEFORE_NAMES.test(main.slice(0, mention?.index));
    const isNamedBy = (mention?: RegExpExecArray): boolean =>
      sentence
        .namesIn(mention?.groups?.names ?? mention?.groups?.list)
        .some((name) => this.isNew(name) && !isLoneCounter(mention, name));
    let parts: Layout = [];
    // The edges and the queries may both be "two integers a and b".
    const isNamedAgain = (mention?: RegExpExecArray, count?: Formula): boolean => {
      const { length } = sentence.namesIn(mention?.groups?.names);
      if (length === 0 || parts.length > 0 || this.steps.length === 0) return false;
      if (this.isEager) return /(?:integers?|numbers?|strings?)[:,]? $/.test(main.slice(0, mention?.index));
      return this.steps.length > 1 && length > 1 && count?.constant === length;
    };
    const add = (...found: Layout): void => {
      if (parts.length === 0 && found.length > 0) this.startLine(main, parts);
      this.declare(found);
      parts.push(...toldIn(found, source));
    };

    for (const [at, { 1: rounds, groups = {}, index, 0: whole }] of mentions.entries()) {
      const [before, next] = [mentions[at - 1], mentions[at + 1]];
      const [amountBefore, amount, amountAfter] = [amounts[at - 1], amounts[at], amounts[at + 1]];
      const lead = main.slice(0, index);
      const isText = new RegExp(`(?:${TEXTS})[:,]? $`).test(lead);
      if (groups.repeat) {
        const count = countIn(rounds, sentence);
        if (count) this.steps.push(this.repeats.told(count, source));
        parts = [];
      } else if (groups.list) add(...this.listIn(sentence.namesIn(groups.list), amountBefore));
      else if (groups.names) {
        const isList = parts.length === 0 && BEFORE_A_LIST.test(lead);
        const isAnnounced = isList || BEFORE_NAMES.test(lead);
        if (/ of (?:length|size) $/.test(lead) && parts.length > 0) continue;
        const isAnew = isNamedAgain(mentions[at], amountBefore);
        const isMeant = (name: Name): boolean =>
          (isAnnounced && !(isGeneric(name) && whole.length === 1 && lead.endsWith("line "))) ||
          (!isGeneric(name) && (bounded.has(name.base) || this.bounded.has(name.base)));
        const names = sentence
          .namesIn(groups.names)
          .filter((name) => (isAnew || this.isNew(name)) && isMeant(name));
        const fresh = [...new Map(names.map((name) => [name.format(), name])).values()];
        const isCounted =
          before?.groups?.noun &&
          (index - before.index - before[0].length < 8 ||
            (fresh.length === 1 && isListed(fresh[0], amountBefore)));
        const length = isList ? (amountAfter ?? this.repeats.spare.findLast(isUsualLength)) : undefined;
        const count = isCounted ? amountBefore : length;
        const values = fresh.map((name) => ({ ...valueNamed(name), isText, isBare: !name.indices.length }));
        add(...this.counted(values, count, before?.groups?.noun));
      } else if (
        !(isNamedBy(next) || isNamedAgain(next, amount)) ||
        next.index - index - whole.length > 30 ||
        /^ of (?:length|size) $/.test(main.slice(index + whole.length, next.index))
      ) {
        const noun = groups.noun ?? groups.text;
        const isAboutLast = parts.length > 0 && !/(?:and|followed by|then) $/.test(lead);
        if (isAboutLast || (!/\blines?\b|test ?case|input/i.test(main) && !this.isOpen)) continue;
        if (/^strings?$/.test(noun) && !amount && amountAfter) continue;
        const fresh = unnamed.filter((name) => this.isNew(name));
        add(...this.counted(this.anonymous(fresh, noun, amount), amount, noun));
      }
    }
    if (this.isEager && this.isOpen) add(...this.unannounced(sentence));
    const last = mentions.at(-1);
    if (this.isOpen && last?.groups?.repeat && ONE_PER_LINE.test(main.slice(last.index)))
      add(...this.anonymous([], "number"));
  }

  /** The first names that could make up a line, in a sentence that has no word to announce them. */
  private unannounced(sentence: Sentence): LayoutValue[] {
    const runs = sentence.partsLike("NAMES").map((run) => sentence.namesIn(run));
    const line = runs.find(
      (names) => names.length > 1 && names.every((name) => !isGeneric(name) && this.isNew(name)),
    );
    return line?.map(valueNamed) ?? [];
  }

  private get isOpen(): boolean {
    return "counts" in (this.steps.at(-1) ?? {});
  }

  private startLine(main: string, parts: Layout): void {
    const mayRepeat =
      this.repeats.spare.length > 0 && /\b(?:each|\S+-th|description|lines|Then)\b/i.test(main);
    if (mayRepeat && !this.isOpen) this.steps.push(this.repeats.untold(main));
    this.steps.push({ parts });
  }

  private listIn(written: Name[], count?: Formula): Layout {
    // In "a_1, …, a_n, a_i is the height", the list has ended before a_i.
    const [beforeLast, end] = written.slice(-2).map(({ indices }) => indices);
    const isOverrun =
      end.every(isGeneric) && beforeLast.some((index) => index.constant === undefined && !index.is("-"));
    const names = isOverrun ? written.slice(0, -1) : written;
    const last = names[names.length - 1];
    const start = names.findIndex(({ base }) => base === last.base);
    const heads = names.filter((name, at) => at < start && this.isNew(name)).map(valueNamed);
    if (!this.isNew(named(last.base)) && !this.isOnFirstLine(last.base)) return heads;
    const list = listOf(names[start], last, "spaces");
    if (!list) return [...heads, ...this.counted([valueNamed(named(last.base))], count)];
    return [...heads, count && count.constant === undefined ? { ...list, count } : list];
  }

  /** "n integers a_i" is a list, and "three integers a, b and c" is none. */
  private counted(values: LayoutValue[], count?: Formula, noun = ""): Layout {
    if (!count || values.length !== 1 || count.constant === 1) return values;
    // In "a string of n characters", n may be no value of the input.
    if (values[0].isText && count.names.some(({ base }) => !this.known.has(base))) return values;
    const spacing = /character|letter|symbol|digit|bit/.test(noun) ? "none" : "spaces";
    // In `{a_n}` and `a_{1…n}`, the subscript is the length.
    const label = values[0].label.endsWith(count.format()) ? "" : values[0].label;
    return [roundsOf(count, [{ ...values[0], label, isText: spacing === "none" }], spacing)];
  }

  /** A bound in the same sentence may give away the name. */
  private anonymous(names: Name[], noun: string, count?: Formula): LayoutValue[] {
    const isText = new RegExp(TEXTS).test(noun);
    const amount = (!isText && count?.constant) || 1;
    const distinct = [...new Map(names.map((name) => [name.base + labelOf(name.indices), name])).values()];
    const bases = [...new Set(names.map(({ base }) => base))];
    if (amount > 1 && (this.isEager ? distinct.length >= amount : distinct.length === amount))
      return distinct.slice(0, amount).map(valueNamed);
    const listed = this.isEager && names.find((name) => isListed(name, count));
    if (listed) return [{ ...valueNamed(listed), isText }];
    const isOnlyName = bases.length === 1 && !this.known.has(bases[0]);
    if (isOnlyName && (!isText || names[0].indices.length > 0))
      return [{ ...valueNamed(named(bases[0])), isText }];
    const letters = isText ? "stuvw" : amount > 1 ? "xyzuvw" : "abcde";
    const free = [...letters].filter((letter) => !this.known.has(letter));
    return free.slice(0, amount > 3 ? 1 : amount).map((base) => ({ ...anonymousValue(base), isText }));
  }

  /** Such a name is of no list, so `h_1` is another value than `h`. */
  private isOnFirstLine(base: string): boolean {
    const [first] = this.steps;
    return "parts" in first && first.parts.some((part) => part.kind === "value" && part.base === base);
  }

  /** A name that an earlier repeat has used may come again in a new one. */
  private isNew(name: Name): boolean {
    if (this.isOpen && name.indices.some(isGeneric)) return true;
    return (
      !this.known.has(name.base + labelOf(name.indices)) &&
      (!this.known.has(name.base) || name.indices.some(isGeneric) || this.isOnFirstLine(name.base))
    );
  }

  private declare(parts: Layout): void {
    for (const part of parts) if (part.kind === "rounds") this.repeats.noteList(part.count);
    for (const { base, label, isText, isAnonymous } of valuesIn(parts)) {
      this.known.add(base + label);
      if (!isText && !isAnonymous) this.repeats.spare.push(named(base + label));
    }
  }
}
