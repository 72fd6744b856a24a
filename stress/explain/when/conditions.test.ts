import { expect, test } from "vitest";
import { readInput } from "../../../format/io/read.js";
import { parseFormat } from "../../../format/parse.js";
import { PredicateParser } from "../../../format/predicate.js";
import { conditionsOn } from "./conditions.js";
import { featuresOf, scopesOf } from "./features.js";

function conditionsOf(notation: string, text: string) {
  const format = parseFormat(notation);
  const input = readInput(format, text);
  return scopesOf(format.root).flatMap((scope) => {
    const features = featuresOf(format, scope, [input]);
    const parser = new PredicateParser(format, scope);
    const [round] = parser.roundsOf(input);
    const values = features.map(({ text, cases }) => (cases ? undefined : parser.number(text)?.(round)));
    const setting = { constants: [7n], edges: features.map(() => []), isShrunk: true };
    return conditionsOn(features, values, setting).map(({ text }) => text);
  });
}

test("a vertex is compared, and never divided or added up", () => {
  const conditions = conditionsOf("n:2..99 m:1..99\nrepeat m\n  u:1..n v:1..n", "9 2\n7 7\n3 4\n");
  expect(conditions).toEqual(expect.arrayContaining(["u == v", "n % 2 == 1"]));
  expect(conditions.filter((text) => /\([uv]\)|[uv] %|% [uv]|[uv] == 7/.test(text))).toEqual([]);
});

test("the ends of a list have no remainders, and are not set against those of another list", () => {
  const conditions = conditionsOf("n:1..9 k:1..n\na:1..99[n]\nb:1..99[n]", "2 2\n4 4\n4 2\n");
  expect(conditions).toEqual(expect.arrayContaining(["min(a) == max(a)", "sum(a) % 2 == 0", "n % k == 0"]));
  expect(conditions.filter((text) => /(?:min|max)\(.\) %|(?:min|max)\(a\).*\(b\)/.test(text))).toEqual([]);
});
