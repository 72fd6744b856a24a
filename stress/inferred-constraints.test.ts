import { expect, test } from "vitest";
import { readInput } from "../format/io/read.js";
import { parseFormat } from "../format/parse.js";
import { inferConstraints } from "./inferred-constraints.js";

test.each([
  ["n:1..9 k:1..9", ["4 2", "6 6"], ["n % 2 == 0", "n >= k"], ["n != k"]],
  [
    "n:1..9\na:1..9[n]",
    ["3\n1 2 3", "2\n1 2"],
    ["sorted(a)", "distinct(a)", "a[i] <= len(a) for i in 1..len(a)"],
    ["n % 2 == 1"],
  ],
  [
    "i:1..9\na:1..9[2][2]",
    ["1\n4 2\n6 6"],
    ["a[ii][j] >= a[ii][j+1] for ii in 1..len(a) for j in 1..len(a[ii])-1"],
    ["distinct(a[ii]) for ii in 1..len(a)"],
  ],
  [
    "n:2..9\ne:tree[n]",
    ["3\n1 2\n1 3"],
    ["e.u[i] <= e.v[i] for i in 1..len(e.u)", "distinct(e.v)"],
    ["distinct(e.u)"],
  ],
  [
    's:"ab-"[2][1..5]',
    ["a-a\n-"],
    ['count(s[i],"-") == 1 for i in 1..len(s)', "len(s[i]) % 2 == 1 for i in 1..len(s)"],
    ["sorted(s[i]) for i in 1..len(s)"],
  ],
  [
    'repeat 1..9\n  s:"ab"[1..5]',
    ["aba\nb\nbb"],
    ["s[i] == s[len(s)+1-i] for i in 1..len(s)"],
    ["len(s) % 2 == 0"],
  ],
])("what the samples of %j keep is said in the notation", (notation, samples, kept, broken) => {
  const format = parseFormat(notation);
  const inputs = samples.map((sample) => readInput(format, sample));
  const constraints = inferConstraints(format, inputs, false);
  const texts = constraints.map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining(kept));
  expect(texts.filter((text) => broken.includes(text))).toEqual([]);

  const lines = constraints
    .toSorted((a, b) => b.owner.id - a.owner.id)
    .map(({ text, owner }) => `${owner.parent ? "  " : ""}where ${text}`);
  const stricter = parseFormat([notation, ...lines].join("\n"));
  for (const sample of samples) expect(() => readInput(stricter, sample)).not.toThrow();
});

test("alternatives that share their names each keep their own constraints", () => {
  const format = parseFormat("repeat 2\n  one of\n    1 x:1..9 y:1..9\n    2 x:1..9 y:1..9");
  const constraints = inferConstraints(format, [readInput(format, "1 2 4\n2 4 2")], false);
  const areKept = (text: string) =>
    constraints.every((rule) => rule.holdsInEveryRound(readInput(format, text)));
  expect(["1 2 6\n2 6 4", "1 4 2\n2 6 4", "1 2 6\n2 6 8"].map(areKept)).toEqual([true, false, false]);
});
