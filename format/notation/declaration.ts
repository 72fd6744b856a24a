/** Parses one line of fields and fixed words, and spells it out as integers, texts and repeats. */

import { variable } from "../expressions/expression.js";
import type { Expression, IntegerField, Noun, Repeat } from "../items.js";
import type { Context, Declaration, LineUse } from "./context.js";
import { addLargeInteger, isPast64Bits } from "./large-integer.js";
import {
  type Count,
  choiceOf,
  expandAlphabet,
  parseBracketedCount,
  parseCounter,
  parseDecimals,
  parseName,
  parseValues,
  parseWord,
  QUOTED,
  VALUES,
  type ValueSet,
} from "./parts.js";

const ROWS: Noun = ["row", "rows"];
/** No bound has any of these in it, so a bracket before them is this field's length. */
const UP_TO_LENGTH = /(?:\{(?:"(?:[^"\\]|\\.)*"|[^"}])*\}\s*|[^:"#[{]*)(?=\[)/;

export function parseLine(context: Context): void {
  const { line, owner, builder } = context;
  for (let isFirst = true; !line.ended; isFirst = false) {
    const complain = line.mark();
    const layout = line.sees(/["\d-]/) ? parseFixedWord(context) : parseDeclaration(context);
    if (layout === "lines") {
      if (!isFirst || builder.alternative)
        complain("this takes several lines of input; expected it on a line of its own");
      line.expectEnd();
      return;
    }
    if (layout === "rest of line" && !line.ended)
      complain("the input does not say where this ends; expected it at the end of its line");
  }
  owner.body[owner.body.length - 1].endsLine = true;
}

export function addEmptyLine({ builder, line, owner }: Context): void {
  const nothing = { name: "", ...choiceOf([""]), unstated: { of: "empty line" } } as const;
  builder.addInteger(owner, nothing, line.mark()).endsLine = true;
  line.expectEnd();
}

function parseFixedWord({ builder, line, owner }: Context): LineUse {
  const complain = line.mark();
  const word = parseWord(line, /-?\d+(?=\s|$)/, "a name, as in `n:1..100`");
  builder.addInteger(owner, { name: "", ...choiceOf([word]) }, complain);
  return "inline";
}

function parseDeclaration(context: Context): LineUse {
  const declaration = parseName(context);
  const { line, rules } = declaration;
  for (const rule of rules)
    if ("declare" in rule && line.takeWord(rule.word)) return rule.declare(declaration);
  if (line.sees('"')) return parseText(declaration);
  if (line.sees(UP_TO_LENGTH)) return parseList(declaration);
  addValues(declaration, parseValues(declaration));
  return "inline";
}

/** Gives nothing for an integer past 64 bits, which is a text. */
function addValues(declaration: Declaration, values: ValueSet): IntegerField | undefined {
  const { builder, owner, name, complain } = declaration;
  if (isPast64Bits(values)) return void addLargeInteger(declaration, values);
  return builder.addInteger(owner, { name, ...values }, complain);
}

/** One length, or a number of rows and the length of each. */
function parseSides(declaration: Declaration): { rows?: Count; length: Count } {
  const first = parseBracketedCount(declaration);
  return declaration.line.sees("[")
    ? { rows: first, length: parseBracketedCount(declaration) }
    : { length: first };
}

/** Only a line's end can show where something of unstated length ends. */
function statedRows({ complain }: Declaration, { low, high }: Count): Expression {
  return high ? complain("expected the number of rows to be stated, as in `[n][1..50]`") : low;
}

/** A repeat that stays on its line. */
function addList({ builder, owner, name, complain }: Declaration, { low, high }: Count): Repeat {
  const count = high
    ? variable(
        builder.addInteger(owner, { name: `len(${name})`, low, high, unstated: { of: "list" } }, complain),
      )
    : low;
  return builder.addRepeat(owner, count, VALUES, complain, name);
}

/** Its range may name its counter, so the range is parsed last, though it is written first. */
function parseList(declaration: Declaration): LineUse {
  const { builder, line, name, complain } = declaration;
  const rangeStart = line.at;
  line.take(UP_TO_LENGTH);
  const { rows, length } = parseSides(declaration);
  const holder = rows
    ? builder.addRepeat(declaration.owner, statedRows(declaration, rows), ROWS, complain, name)
    : declaration.owner;
  const list = addList({ ...declaration, owner: holder }, length);
  list.endsLine = rows !== undefined;

  const listRules = declaration.rules.filter((rule) => "onList" in rule);
  const words: typeof listRules = [];
  let decimals = 0;
  for (let before = -1; line.at > before; ) {
    before = line.at;
    decimals = parseDecimals(declaration) ?? decimals;
    parseCounter(declaration, list);
    words.push(...listRules.filter(({ word }) => line.takeWord(word)));
  }
  const end = line.at;
  line.at = rangeStart;
  const inList = { ...declaration, owner: list };
  const field = addValues(inList, parseValues(inList, decimals));
  line.expect("[", "a length, as in `[n]`");
  line.at = end;
  for (const { word, onList } of new Set(words))
    builder.addRule(
      list,
      field
        ? onList(field, declaration)
        : complain(`${name} is past 64 bits; expected a \`where\` rule in the place of \`${word}\``),
    );
  return rows ? "lines" : length.high ? "rest of line" : "inline";
}

function parseText(declaration: Declaration): LineUse {
  const { builder, line, owner, name, complain } = declaration;
  const complainOfAlphabet = line.mark();
  const characters = line.expect(QUOTED, 'characters between two `"`').slice(1, -1);
  const text = { name, characters, alphabet: expandAlphabet(characters, complainOfAlphabet) };
  const { rows, length } = parseSides(declaration);
  const mayBeEmpty = builder.interval(length.low).min < 1n;
  const addString = (holder: Repeat): void => {
    const { low, high } = length;
    const columns = high
      ? variable(builder.addInteger(holder, { name, low, high, unstated: { of: "string" } }, complain))
      : low;
    builder.addText(holder, { ...text, columns }, complain);
  };

  if (!rows) {
    addString(owner);
    return length.high && mayBeEmpty ? "rest of line" : "inline";
  }
  if (line.takeWord("inline")) {
    if (mayBeEmpty)
      complain("an empty string could not be seen among others on its line; expected a length from 1");
    addString(addList(declaration, rows));
    return rows.high ? "rest of line" : "inline";
  }
  const count = statedRows(declaration, rows);
  if (length.high) {
    const holder = builder.addRepeat(owner, count, ROWS, complain, name);
    addString(holder);
    holder.body[1].endsLine = true;
  } else builder.addText(owner, { ...text, rows: count, columns: length.low }, complain);
  return "lines";
}
