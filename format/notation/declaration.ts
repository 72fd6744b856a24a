/** Parses one line of fields and fixed words, and spells it out as integers, texts and repeats. */

import { variable } from "../expressions/expression.js";
import type { Expression, Noun } from "../items.js";
import type { Context, Declaration, LineUse } from "./context.js";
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

function parseFixedWord({ builder, line, owner }: Context): LineUse {
  const complain = line.mark();
  const word = parseWord(line, /-?\d+(?=\s|$)/, "a name, as in `n:1..100`");
  builder.addInteger(owner, { name: "", ...choiceOf([word]) }, complain);
  return "inline";
}

function parseDeclaration(context: Context): LineUse {
  const declaration = parseName(context);
  const { builder, line, rules, owner, name, complain } = declaration;
  for (const rule of rules)
    if ("declare" in rule && line.takeWord(rule.word)) return rule.declare(declaration);
  if (line.sees('"')) return parseText(declaration);
  if (line.sees(UP_TO_LENGTH)) return parseList(declaration);
  builder.addInteger(owner, { name, ...parseValues(declaration) }, complain);
  return "inline";
}

/** One length, or a number of rows and the length of each. */
function parseSides(declaration: Declaration): { rows?: Expression; length: Count } {
  const first = parseBracketedCount(declaration);
  if (!declaration.line.sees("[")) return { length: first };
  if (first.high) declaration.complain("expected the number of rows to be stated, as in `[n][1..50]`");
  return { rows: first.low, length: parseBracketedCount(declaration) };
}

/** Its range may name its counter, so the range is parsed last, though it is written first. */
function parseList(declaration: Declaration): LineUse {
  const { builder, line, name, complain } = declaration;
  const rangeStart = line.at;
  line.take(UP_TO_LENGTH);
  const { rows, length } = parseSides(declaration);
  const holder = rows ? builder.addRepeat(declaration.owner, rows, ROWS, complain, name) : declaration.owner;
  const { low, high } = length;
  const count = high
    ? variable(
        builder.addInteger(holder, { name: `len(${name})`, low, high, unstated: { of: "list" } }, complain),
      )
    : low;
  const list = builder.addRepeat(holder, count, VALUES, complain, name);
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
  const values = parseValues({ ...declaration, owner: list }, decimals);
  const field = builder.addInteger(list, { name, ...values }, complain);
  line.expect("[", "a length, as in `[n]`");
  line.at = end;
  for (const { onList } of new Set(words)) builder.addRule(list, onList(field, declaration));
  return rows ? "lines" : high ? "rest of line" : "inline";
}

function parseText(declaration: Declaration): LineUse {
  const { builder, line, owner, name, complain } = declaration;
  const complainOfAlphabet = line.mark();
  const characters = line.expect(QUOTED, 'characters between two `"`').slice(1, -1);
  const text = { name, characters, alphabet: expandAlphabet(characters, complainOfAlphabet) };
  const { rows, length } = parseSides(declaration);
  const { low, high } = length;
  if (!high) {
    builder.addText(owner, { ...text, rows, columns: low }, complain);
    return rows ? "lines" : "inline";
  }
  const holder = rows ? builder.addRepeat(owner, rows, ROWS, complain, name) : owner;
  const columns = variable(
    builder.addInteger(holder, { name, low, high, unstated: { of: "string" } }, complain),
  );
  builder.addText(holder, { ...text, columns }, complain);
  if (rows) holder.body[1].endsLine = true;
  return rows ? "lines" : builder.interval(low).min < 1n ? "rest of line" : "inline";
}
