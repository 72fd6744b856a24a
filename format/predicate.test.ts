import { expect, test } from "vitest";
import { generateCase, planCase } from "../generators/cases/sequence.js";
import { defineProblem } from "../judge/problem/define-problem.js";
import { printInput } from "./io/print.js";
import { readInput } from "./io/read.js";
import { parseFormat } from "./parse.js";
import { PredicateParser } from "./predicate.js";

const QUERIES = "n:1..9\na:0..9[n]\nrepeat n\n  one of\n    1 x:0..9\n    2 y:0..9";
const format = parseFormat(QUERIES);
const parser = new PredicateParser(format, format.integers.at(-1).owner);
const TEXT = "3\n4 5 6\n1 2\n2 0\n1 6\n";
const input = readInput(format, TEXT);

test.each([
  ["x % 2 == 0", true, true],
  ["x == max(a)", true, false],
  ["x > 6", false, false],
  ["x == y", false, true],
  ["n / y == 1", false, false],
  ["a[i] > y for i in 1..n", true, true],
  ["a[i] == x for some i in 1..n", true, false],
])("`%s` holds in some round: %s, and in every round: %s, as the rule does", (text, inSome, inEvery) => {
  const { holdsInSomeRound, holdsInEveryRound } = parser.predicate(text);
  expect([holdsInSomeRound(input), holdsInEveryRound(input)]).toEqual([inSome, inEvery]);
  const read = expect(() => readInput(parseFormat(`${QUERIES}\n  where ${text}`), TEXT));
  if (inEvery) read.not.toThrow();
  else read.toThrow("does not hold");
});

test("a number has no value in a round that lacks its name", () => {
  expect(parser.roundsOf(input).map(parser.number("x + sum(a)"))).toEqual([17n, undefined, 21n]);
});

test.each(["z > 0", "a > 0", "x +", "sum(x) > 0 or"])("the notation refuses `%s`", (text) => {
  expect(parser.predicate(text)).toBeUndefined();
});

test("a predicate that counts a letter changes no input that is generated", () => {
  const [asked, unasked] = [true, false].map((isAsked) => {
    const problem = defineProblem({ format: 's:"abc"[20]\nwhere count(s,"a") == 1' });
    if (isAsked) new PredicateParser(problem.format, problem.format.root).predicate('count(s,"b") > 0');
    return Array.from({ length: 30 }, (_, at) =>
      printInput(problem.format, generateCase(problem, 1, planCase(problem, at))),
    );
  });
  expect(asked).toEqual(unasked);
});
