/** An integer past 64 bits is a string of digits, with a rule that it is plainly written and within its range. */

import { quoted } from "../../foundation/errors.js";
import { constant } from "../expressions/expression.js";
import { cellsOf, formatCells } from "../io/print.js";
import type { TextField } from "../items.js";
import type { Rule } from "../rule.js";
import type { Scope } from "../scope.js";
import { contains, exactly, fitsInBits, isEmpty } from "../values/ranges.js";
import type { ValueSet } from "./builder.js";
import type { Declaration } from "./context.js";

const PLAIN = /^(?:0|-?[1-9]\d*)$/;

export function isPast64Bits({ low, high, spelling }: ValueSet): boolean {
  return (
    !spelling && [low, high].some((end) => end.kind === "constant" && !fitsInBits(64, exactly(end.value)))
  );
}

export function addLargeInteger(declaration: Declaration, { low, high }: ValueSet): void {
  const { builder, line, owner, name, complain } = declaration;
  if (low.kind !== "constant" || high.kind !== "constant")
    return void complain(
      `${name} is past 64 bits; expected numbers for its ends, and a \`where\` rule for the rest`,
    );
  const large = { min: low.value, max: high.value };
  if (isEmpty(large)) complain(`the range ${low.text}..${high.text} is empty; expected the lower end first`);

  const [min, max] = [large.min, large.max].map(String);
  const shortest = contains(large, 0n) ? 1 : Math.min(min.length, max.length);
  const length = {
    low: constant(BigInt(shortest)),
    high: constant(BigInt(Math.max(min.length, max.length))),
  };
  const [characters, alphabet] = large.min < 0n ? ["-0-9", "-0123456789"] : ["0-9", "0123456789"];
  const field = builder.addText(declaration, { characters, alphabet, large }, length);
  builder.addRule(owner, { ...withinRange(field, min, max, `${low.text}..${high.text}`), line: line.number });
}

/** Of two plainly written integers. Turning a million digits into a bigint would take far longer. */
function isBelow(a: string, b: string): boolean {
  if (a[0] === "-" || b[0] === "-") return a[0] === b[0] ? isBelow(b.slice(1), a.slice(1)) : a[0] === "-";
  return a.length === b.length ? a < b : a.length < b.length;
}

function withinRange(field: TextField, min: string, max: string, range: string): Rule {
  const { name, alphabet } = field;
  const digitsIn = (scope: Scope): string => formatCells(alphabet, scope.cells(field));
  const isWithin = (digits: string): boolean => !isBelow(digits, min) && !isBelow(max, digits);

  return {
    statement: { kind: "range" },
    checker: (scope, fail) => () => () => {
      if (!scope.has(field)) return;
      const digits = digitsIn(scope);
      if (!PLAIN.test(digits)) fail(`${quoted(digits)} is not a plain integer, as ${name} must be`);
      if (!isWithin(digits)) fail(`${name} is ${quoted(digits)}, outside ${range}`);
    },
    repairRound(fixer) {
      const { scope, random, style } = fixer;
      const drawn = scope.has(field) ? digitsIn(scope) : min;
      const plain = drawn
        .replace(/(?<!^)-|^-$/g, "0")
        .replace(/^-0/, "-1")
        .replace(/^0(?=.)/, "1");
      // Nearly all that are as long as 10^k are past it. One digit shorter, they keep their pattern.
      const shorter = style.keepsSimple || !random.oneIn(3) ? plain.slice(0, -1) : "";
      const digits =
        [plain, shorter].find((other) => PLAIN.test(other) && isWithin(other)) ??
        (isBelow(plain, min) ? min : max);
      if (digits === drawn) return true;
      scope.setCells(field, cellsOf(alphabet, digits));
      fixer.noteEdit(name);
      return false;
    },
  };
}
