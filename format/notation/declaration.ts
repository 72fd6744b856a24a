/** Parses one line of fields and fixed words, and spells it out as integers, texts and repeats. */

import type { Expression, IntegerField, Noun, Repeat, TextField } from "../items.js";
import type { Count, FormatBuilder, Site, ValueSet } from "./builder.js";
import { type Context, type Declaration, declaring, type LineUse } from "./context.js";
import { addLargeInteger, isPast64Bits } from "./large-integer.js";
import {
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
} from "./parts.js";

const ROWS: Noun = ["row", "rows"];
/** No bound has any of these in it, so a bracket before them is this field's length. */
const UP_TO_LENGTH = /(?:\{(?:"(?:[^"\\]|\\.)*"|[^"}])*\}\s*|[^:"#[{]*)(?=\[)/;

export function parseLine(context: Context): void {
  const { line, owner, alternative } = context;
  for (let isFirst = true; !line.ended; isFirst = false) {
    const complain = line.mark();
    const layout = line.sees(/["\d-]/) ? parseFixedWord(declaring(context, "")) : parseDeclaration(context);
    if (layout === "lines") {
      if (!isFirst || alternative)
        complain("this takes several lines of input; expected it on a line of its own");
      line.expectEnd();
      return;
    }
    if (layout === "rest of line" && !line.ended)
      complain("the input does not say where this ends; expected it at the end of its line");
  }
  owner.body[owner.body.length - 1].endsLine = true;
}

export function addEmptyLine(declaration: Declaration): void {
  declaration.builder.addInteger(declaration, choiceOf([""]), { of: "empty line" }).endsLine = true;
  declaration.line.expectEnd();
}

function parseFixedWord(declaration: Declaration): LineUse {
  const word = parseWord(declaration.line, /-?\d+(?=\s|$)/, "a name, as in `n:1..100`");
  declaration.builder.addInteger(declaration, choiceOf([word]));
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
  if (isPast64Bits(values)) return void addLargeInteger(declaration, values);
  return declaration.builder.addInteger(declaration, values);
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
function addList(builder: FormatBuilder, site: Site, length: Count): Repeat {
  const count = builder.addLength({ ...site, name: `len(${site.name})` }, length, { of: "list" });
  return builder.addRepeat(site, count, VALUES);
}

/** Its range may name its counter, so the range is parsed last, though it is written first. */
function parseList(declaration: Declaration): LineUse {
  const { builder, line, name, complain } = declaration;
  const rangeStart = line.at;
  line.take(UP_TO_LENGTH);
  const { rows, length } = parseSides(declaration);
  const owner = rows
    ? builder.addRepeat(declaration, statedRows(declaration, rows), ROWS)
    : declaration.owner;
  const list = addList(builder, { ...declaration, owner }, length);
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
  for (const { word, onList } of new Set(words)) {
    if (!field) return complain(`${name} is past 64 bits; expected a \`where\` rule instead of \`${word}\``);
    builder.addRule(list, onList(field, declaration));
  }
  return rows ? "lines" : length.high ? "rest of line" : "inline";
}

function parseText(declaration: Declaration): LineUse {
  const { builder, line, complain } = declaration;
  const complainOfAlphabet = line.mark();
  const characters = line.expect(QUOTED, 'characters between two `"`').slice(1, -1);
  const letters = { characters, alphabet: expandAlphabet(characters, complainOfAlphabet) };
  const { rows, length } = parseSides(declaration);
  const mayBeEmpty = builder.interval(length.low).min < 1n;
  const addStringTo = (owner: Repeat): TextField =>
    builder.addText({ ...declaration, owner }, letters, length);

  if (!rows) {
    addStringTo(declaration.owner);
    return length.high && mayBeEmpty ? "rest of line" : "inline";
  }
  if (line.takeWord("inline")) {
    if (mayBeEmpty)
      complain("an empty string could not be seen among others on its line; expected a length from 1");
    addStringTo(addList(builder, declaration, rows));
    return rows.high ? "rest of line" : "inline";
  }
  const count = statedRows(declaration, rows);
  if (length.high) addStringTo(builder.addRepeat(declaration, count, ROWS)).endsLine = true;
  else builder.addText(declaration, letters, length, count);
  return "lines";
}
