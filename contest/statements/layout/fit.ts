/** Reads the samples by a layout. That tests it, and shows where its lines end and what each value looks like. */

import { type Formula, isGeneric, type Name } from "../formulas/formula.js";
import { answerIn } from "../text/explanation.js";
import type { StatementSample } from "../text/sections.js";
import {
  type Alternatives,
  anonymousValue,
  type Layout,
  type LayoutValue,
  labelOf,
  ROUND,
  type Rounds,
  type Spacing,
} from "./layout.js";

export interface FittedField extends LayoutValue {
  /** No other field has it, except in another alternative. */
  name: string;
  base: string;
  /** What the statement calls its length, though the input does not state that. */
  lengthName?: string;
  /** The rounds that it lies in, outermost first. */
  readonly path: Block[];
  readonly option?: string;
  readonly tokens: string[];
  /** In the selector of some alternatives, their first words. */
  readonly choices?: string[];
  isText?: boolean;
  endsLine?: boolean;
}

export interface Block extends Omit<Rounds, "body"> {
  readonly body: Fitted[];
  spacing: Spacing;
  /** The samples have shown its spacing. */
  isSettled?: boolean;
  endsLine?: boolean;
}

export type Choice = Alternatives<Fitted[]> & {
  /** Stands for which one is taken, counted from 1. */
  readonly selector: FittedField;
};
export type Fitted = FittedField | Block | Choice;

export interface Fit {
  readonly body: Fitted[];
  readonly fields: FittedField[];
  readonly selectors: FittedField[];
  /** Each with its answer apart from its input. */
  readonly samples: StatementSample[];
}

export const NUMBER = /^-?\d+(?:\.\d+)?$/;

export const isText = (field: FittedField): boolean => field.isText === true;
export const isNumber = (field: FittedField): boolean => !field.isText;
export const isRepeated = ({ path }: FittedField): boolean => path.length > 0;
/** Its values are the characters of a string. */
export const isJoined = ({ path }: FittedField): boolean => path.at(-1)?.spacing === "none";
/** Each of its values is a whole string, with a length of its own. */
export const isString = (field: FittedField): boolean => isText(field) && !isJoined(field);
export const isReal = ({ tokens, isText }: FittedField): boolean =>
  !isText && tokens.some((token) => token.includes("."));
export const hasNegatives = ({ tokens }: FittedField): boolean => tokens.some((token) => token[0] === "-");

export function rowsOfSample(input: string): string[][] {
  return input.split("\n").flatMap((line) => (line.trim() ? [line.trim().split(/\s+/)] : []));
}

export function fitLayout(layout: Layout, samples: StatementSample[]): Fit | undefined {
  const [fields, selectors]: FittedField[][] = [[], []];
  const copied = (parts: Layout, path: Block[], option?: string): Fitted[] =>
    parts.map((part) => {
      if (part.kind === "alternatives") {
        const options = part.options.map(({ word, body }) => ({ word, body: copied(body, path, word) }));
        const choices = part.options.map(({ word }) => word);
        const selector = { ...anonymousValue("kind"), name: "kind", path, tokens: [], choices };
        selectors.push(selector);
        return { ...part, options, selector };
      }
      if (part.kind === "value") {
        const endsLine = samples.length === 0 ? Boolean(part.isLast) : undefined;
        const field = { ...part, name: uniqueName(part, fields, option), path, option, endsLine, tokens: [] };
        fields.push(field);
        return field;
      }
      const block: Block = { ...part, body: [] };
      block.body.push(...copied(part.body, [...path, block], option));
      return block;
    });
  const body = copied(layout, []);
  const read: StatementSample[] = [];
  for (const sample of samples) {
    const rows = rowsOfSample(sample.input);
    const end = new SampleReader(rows).rowsRead(body);
    if (end === undefined || (sample.isJoined ? end === rows.length : end < rows.length)) return undefined;
    read.push(sample.isJoined ? partedAt(sample.input, end) : sample);
  }
  for (const field of fields)
    if (field.tokens.length > 0 && field.path.at(-1)?.body.length !== 1) field.endsLine ??= true;
  return fields.length > 0 ? { body, fields, selectors, samples: read } : undefined;
}

function partedAt(text: string, rows: number): StatementSample {
  const lines = text.split("\n");
  let end = 0;
  for (let left = rows; left > 0; end++) if (lines[end].trim()) left--;
  const { lines: answer, ...doubt } = answerIn(lines.slice(end).join("\n").trim().split("\n"), true);
  const [input, output] = [lines.slice(0, end), answer].map((part) => `${part.join("\n").trim()}\n`);
  return { input, output, ...doubt };
}

function uniqueName({ base, label }: LayoutValue, fields: FittedField[], option?: string): string {
  const name = (base + label).replace(/\W/g, "") || "x";
  const isTaken = (other: string): boolean =>
    fields.some((field) => field.name === other && !(option && field.option && field.option !== option));
  let unique = name;
  for (let number = 2; isTaken(unique); number++) unique = `${name}_${number}`;
  return unique;
}

/** The fields that a name can mean: the one with its label, or else all that have its letter. */
export function fieldsNamed(fields: readonly FittedField[], { base, indices }: Name): FittedField[] {
  const label = labelOf(indices);
  const tests: ((field: FittedField) => boolean)[] = [
    (field) => field.base + field.label === base + label,
    (field) => field.base === base && (field.label === "" || label === ""),
    (field) => field.base.toLowerCase() === base.toLowerCase() && field.label === "" && !/^[ijk]$/.test(base),
  ];
  const meant = tests.map((test) => fields.filter(test)).find(({ length }) => length > 0) ?? [];
  // Where `r` bounds each `r_i`, the subscript tells them apart.
  const depths = meant.flatMap(({ path, option }) => (option ? [] : path.length));
  const depth = indices.length > 0 ? Math.max(...depths) : Math.min(...depths);
  return meant.filter((field) => field.option || field.label || field.path.length === depth);
}

class SampleReader {
  private row = 0;
  private column = 0;
  private readonly values = new Map<FittedField, string>();

  constructor(private readonly rows: string[][]) {}

  rowsRead(parts: Fitted[]): number | undefined {
    return this.read(parts, 0) && this.column === 0 ? this.row : undefined;
  }

  private read(parts: Fitted[], round: number): boolean {
    return parts.every((part, at) => {
      if (part.kind === "rounds") return this.readRounds(part, round);
      const token = this.take();
      if (token === undefined) return false;
      if (part.kind === "alternatives") {
        const option = part.options.find(({ word }) => word === token);
        return option !== undefined && this.read(option.body, round) && this.column === 0;
      }
      part.tokens.push(token);
      this.values.set(part, token);
      // Before an empty list, it ends its line wherever the list would have been.
      const next = parts[at + 1];
      const isBeforeNothing =
        next?.kind === "rounds" && next.spacing === "spaces" && this.countOf(next.count, round) === 0;
      return isBeforeNothing || this.noteEnd(part);
    });
  }

  private readRounds(block: Block, round: number): boolean {
    const count = this.countOf(block.count, round);
    const [only] = block.body;
    if (!Number.isInteger(count) || count < 0) return false;
    block.rivals &&= block.rivals.filter((rival) => this.countOf(rival, round) === count);
    if (count === 0) return true;
    if (block.body.length === 1 && only.kind === "value") return this.readList(block, only, count);
    for (let next = 1; next <= count; next++)
      if (this.column !== 0 || !this.read(block.body, next)) return false;
    block.spacing = "lines";
    return this.column === 0;
  }

  /** The statement's spacing is tried first. */
  private readList(block: Block, field: FittedField, count: number): boolean {
    const rest = this.rows[this.row]?.slice(this.column) ?? [];
    const lines = this.rows.slice(this.row, this.row + count);
    const fits: Record<Spacing, boolean> = {
      spaces: rest.length >= count,
      lines: this.column === 0 && lines.length === count && lines.every(({ length }) => length === 1),
      none: rest[0]?.length === count && (block.spacing !== "lines" || block.isSettled === true),
    };
    const others: Spacing[] = block.isSettled ? [] : ["spaces", "none", "lines"];
    const spacing = [block.spacing, ...others].find((other) => fits[other]);
    if (!spacing) return false;
    if (count > 1) Object.assign(block, { spacing, isSettled: true });
    for (let left = spacing === "none" ? 1 : count; left > 0; left--) field.tokens.push(this.take() ?? "");
    return this.noteEnd(block);
  }

  private countOf(count: Formula, round: number): number {
    return count.interval((name) => {
      const field = fieldsNamed([...this.values.keys()], name).at(-1);
      const isRound = name === ROUND || (!field && round > 0 && isGeneric(name));
      const value = isRound ? round : Number(field && this.values.get(field));
      return [value, value];
    })[0];
  }

  /** A value ends its line always or never. */
  private noteEnd(part: FittedField | Block): boolean {
    part.endsLine ??= this.column === 0;
    return part.endsLine === (this.column === 0);
  }

  private take(): string | undefined {
    const token = this.rows[this.row]?.[this.column++];
    if (this.column === this.rows[this.row]?.length) [this.row, this.column] = [this.row + 1, 0];
    return token;
  }
}
