/** Parses one `name:…` of a format, and spells it out as integers, texts and repeats. */

import { type Expression, variable } from "../expression.js";
import type { IntegerField, Noun } from "../model.js";
import type { Context, Declaration, Layout } from "./context.js";
import type { Complaint } from "./line.js";
import { parseLength, parseName, parseRange, parseTextLength, VALUES } from "./parts.js";

const ROWS: Noun = ["row", "rows"];

export function parseDeclaration(context: Context): Layout {
  const declaration = parseName(context);
  const { line, rules } = context;
  for (const rule of rules)
    if ("declare" in rule && line.takeWord(rule.word)) return rule.declare(declaration);
  return line.sees(/"/) ? parseText(declaration) : parseIntegers(declaration);
}

function parseIntegers(declaration: Declaration): Layout {
  const { builder, line, name, complain } = declaration;
  const range = parseRange(declaration);
  const counts: Expression[] = [];
  while (counts.length < 2 && line.sees(/\[/)) counts.push(parseLength(declaration));

  let { owner } = declaration;
  if (counts.length === 2) owner = builder.addRepeat(owner, counts[0], ROWS, complain, name);
  if (counts.length > 0) {
    owner = builder.addRepeat(owner, counts[counts.length - 1], VALUES, complain, name);
    owner.endsLine = counts.length === 2;
  }
  const field = builder.addInteger(owner, { name, ...range }, complain);
  if (counts.length > 0) parseListRules(declaration, field);
  return counts.length === 2 ? "lines" : "inline";
}

function parseListRules(declaration: Declaration, list: IntegerField): void {
  const { builder, line, rules } = declaration;
  for (const rule of rules) {
    if (!("onList" in rule && line.takeWord(rule.word))) continue;
    builder.addRule(list.owner, rule.onList(list, declaration));
    parseListRules(declaration, list);
  }
}

function parseText(declaration: Declaration): Layout {
  const { builder, line, owner, name, complain } = declaration;
  const complainOfAlphabet = line.mark();
  const spelling = line.expect(/"(?:[^"\\]|\\.)*"/, 'characters between two `"`').slice(1, -1);
  const text = { name, spelling, alphabet: expandAlphabet(spelling, complainOfAlphabet) };
  const first = parseTextLength(declaration);
  const second = line.sees(/\[/) ? parseTextLength(declaration) : undefined;

  if (second && first.high) complain("expected the number of rows to be stated, as in `[n][1..50]`");
  const length = second ?? first;
  if (!length.high) {
    builder.addText(owner, { ...text, rows: second && first.low, columns: length.low }, complain);
    return second ? "lines" : "inline";
  }
  if (builder.interval(length.low).min < 1n)
    complain("an empty string cannot be read; expected a length from 1");
  const holder = second ? builder.addRepeat(owner, first.low, ROWS, complain, name) : owner;
  const base = builder.addInteger(
    holder,
    { name, low: length.low, high: length.high, unstated: true },
    complain,
  );
  builder.addText(holder, { ...text, columns: variable(base) }, complain);
  if (second) holder.body[1].endsLine = true;
  return second ? "lines" : "inline";
}

function expandAlphabet(spelling: string, complain: Complaint): string {
  if (!/^[!-~]+$/.test(spelling)) complain("expected printable ASCII characters, with no space among them");
  const codes = new Set<number>();
  for (const [, first, last = first] of spelling.matchAll(/\\?(.)(?:-\\?(.))?/g)) {
    if (first > last) complain(`the range ${first}-${last} is empty; put a plain \`-\` first or last`);
    for (let code = first.charCodeAt(0); code <= last.charCodeAt(0); code++) codes.add(code);
  }
  return String.fromCharCode(...[...codes].sort((a, b) => a - b));
}
