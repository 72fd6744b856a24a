import { expect, test } from "vitest";
import { printInput } from "./io/print.js";
import { readInput } from "./io/read.js";
import { toValues } from "./io/to-values.js";
import { parseFormat } from "./parse.js";

test.each([
  ["n:1..5 k:1..n-1\na:-9..9[n]", "3 2\n-1 0 7\n", { n: 3, k: 2, a: [-1, 0, 7] }],
  ["n:0..5\na:1..9[n]\nk:1..1e18", "0\n\n7\n", { n: 0, a: [], k: 7n }],
  [
    "n:1..5\na:0..9[n][2]",
    "2\n1 2\n3 4\n",
    {
      n: 2,
      a: [
        [1, 2],
        [3, 4],
      ],
    },
  ],
  ['s:"a-c-"[1..9] k:1..3', "a-c 2\n", { s: "a-c", k: 2 }],
  ['n:1..3\nwords:"a-z"[n][1..5]', "2\nab\nc\n", { n: 2, words: ["ab", "c"] }],
  ['n:1..3\ng:"#."[n][n] # a comment', "2\n#.\n..\n", { n: 2, g: ["#.", ".."] }],
  ["n:1..5\np:perm[n]", "3\n3 1 2\n", { n: 3, p: [3, 1, 2] }],
  [
    "n:1..5\ne:tree[n] w:1..9",
    "3\n1 2 5\n3 2 6\n",
    {
      n: 3,
      e: [
        [1, 2],
        [3, 2],
      ],
      w: [5, 6],
    },
  ],
  [
    "t:1..3\nrepeat t\n\tq:1..2\n\trepeat q\n\t\tx:1..9\nsum q <= 3",
    "2\n1\n4\n2\n5\n6\n",
    { t: 2, q: [1, 2], x: [[4], [5, 6]] },
  ],
  ["a:-10^9..2*10^5 b:1..10^18-1", "-1000000000 9\n", { a: -1e9, b: 9n }],
  ["sum:1..5 repeat:1..sum", "3 2\n", { sum: 3, repeat: 2 }],
  ["a:1.5*10^5..2×10^5 b:-10^2..2·10^5 c:1..b+-1", "150000 7 6\n", { a: 150000, b: 7, c: 6 }],
  [
    "where:1..9 one:1..where time:0..1 min:1..2 as:min..9",
    "2 1 0 2 3\n",
    { where: 2, one: 1, time: 0, min: 2, as: 3 },
  ],
  ["a:-7/2..-7%3 b:2^3^0..abs(a)", "-4 4\n", { a: -4, b: 4 }],
  ["x:-1..1 decimals 2 y:x..2 decimals 1", "-0.25 -0.2\n", { x: -0.25, y: -0.2 }],
  [
    'n:0..1\na:1..9[n]\ns:"a"[0..2]\nb:1..9[0..3]\nt:"a"[0..2]',
    "0\n\n\n\naa\n",
    { n: 0, a: [], s: "", b: [], t: "aa" },
  ],
  ["repeat 0..9\n  x:1..9", "", { x: [] }],
  [
    'repeat 2\n  one of as kind\n    "+" x:1..9 op:{a,b}\n    x:10..19',
    "12\n+ 3 b\n",
    { kind: [2, 1], x: [12, 3], op: [undefined, "b"] },
  ],
])("reads and prints by %j", (notation, text, values) => {
  const format = parseFormat(notation);
  const input = readInput(format, text);
  expect(toValues(format, input)).toEqual(values);
  expect(printInput(format, input)).toBe(text);
});

test.each([
  ["", "line 1, column 1: the format is empty"],
  ["n:1..5\na:1..9[k]", "line 2, column 8: unknown name `k`; expected an earlier integer (n)"],
  ["n:5..1", "line 1, column 1: the range 5..1 is empty"],
  ["n:1..5 k:n+1..n", "line 1, column 8: the range n+1..n is empty"],
  ["n:1..5\n  a:1..9", "line 2, column 3: bad indentation"],
  ["n:1..5\nrepeat n\na:1..9", "line 3, column 1: bad indentation; expected an indented line"],
  ["n:1..5\nrepeat n\n    a:1..9\n  b:1..9", "line 4, column 3: bad indentation"],
  ["n:1..1e9\na:1..9[n]", "line 2, column 1: a can hold 1000000000 values, past the limit of 5000000"],
  ["t:1..1e4\nrepeat t\n n:1..2e5\n a:1..9[n]", "a cap such as `sum n <= 2e5`"],
  ["n:1..1e18 m:1..5\ne:graph[n][m]", "e can hold 1000000000000000000 values"],
  ["e:graph[3][2] weighted", "column 15: expected `connected`"],
  ["n:1..9 m:n..1e19", "m is past 64 bits; expected numbers for its ends"],
  ["n:1..1e19\nm:1..n", "n is past 64 bits; expected it only in a `where` rule"],
  ["n:1..9\na:1..n*2e18[n]", "past the limit of a signed 64-bit integer"],
  ["n:1..2.5", "line 1, column 6: expected a whole number"],
  ["n:1-5", "expected `..` between the ends of a range"],
  ["n:1..5 n:1..5", "line 1, column 8: n is already declared"],
  ["n:1..5\na:1..9[n]\nb:1..a", "line 3, column 6: a has many values here"],
  ["n:-1..5\na:1..9[n]", "the length n can be negative"],
  ["n:1..5 e:tree[n]", "expected it on a line of its own"],
  ["a:1..3[5] distinct", "only 3 distinct values"],
  ["a:perm[1..5]", "this length must be stated"],
  ["n:1..process.exit(1)", "unknown name `process`"],
  ["n:5..9\nsum n <= 4", "no input fits this cap"],
  [
    Array.from({ length: 10 }, (_, depth) => `${" ".repeat(depth)}repeat 1`).join("\n"),
    "line 9, column 16: repeats nest past the limit of 8",
  ],
])("refuses %j", (notation, message) => {
  expect(() => parseFormat(notation)).toThrow(message);
});

test("a format may be saved in any of the ways that an input may", () => {
  const clean = "t:1..3\nrepeat t\n  n:1..5 m:1..n\n  a:1..9[n]\n";
  const variants = [
    clean.replaceAll("\n", "\r\n"),
    clean.replaceAll("\n", "\r"),
    clean.replace(" ", "\u00a0").replace("5 m", "5\u3000m"),
    `\ufeff${clean.replaceAll("\n", " \n\n")}`,
    clean.replace(/^/gm, "    "),
    Buffer.from(`\ufeff${clean}`, "utf16le"),
  ];
  const outline = (source: string | Uint8Array) =>
    parseFormat(source).integers.map(({ name, low, high, owner, endsLine }) => [
      name,
      low.text,
      high.text,
      owner.count.text,
      endsLine,
    ]);
  for (const variant of variants) expect(outline(variant)).toEqual(outline(clean));
});

test.each([
  ["1<=n<=100", /line 1, column 1: .*Did you mean `n:1..100`/],
  ["1 ≤ a, b ≤ 10^9", /Did you mean `a:1..10\^9 b:1..10\^9`/],
  ["n:1..5\na[n]:1..9", /line 2, column 2: .*Did you mean `a:1..9\[n\]`/],
  ["n:1..5\na:1..9[2n]", /Did you mean `a:1..9\[2\*n\]`/],
  ["a:1..5 b:1..5\nwhere a = b && a > 1", /Did you mean `where a == b and a > 1`/],
  ["k:1..n\nn:1..5", /line 1, column 6: n is used before it is declared, on line 2/],
  ["n:1..9^9^9", /column 6: this power is past the limit/],
  [`n:1..${"(".repeat(9999)}`, /past the limit of 200 parts/],
  ["n:0..5 k:0..9/n", /can divide by zero/],
  [
    "n:1..2e5\na:1..1e9[n]\nwhere a[i] != a[j] for i in 1..n for j in i+1..n",
    /line 3, column 7: this rule takes \d+ steps/,
  ],
  ["n:1..5\na:1..9[n]\nwhere a > 1", /a has many values here/],
  ['g:"#."[2][2]\nwhere g[1][1] != "x"', /g never holds `x`/],
  ["one of\n  x:1..5\n  y:5..9", /line 3, column 3: this can look like line 2/],
  ["repeat 1..5\n  x:1..9\nn:1..9", /does not say where this repeat ends/],
  ["a:1..9[1..5] b:1..9", /expected it at the end of its line/],
  ["repeat 3 as i\n  x:1..i\ny:1..i", /unknown name `i`/],
  ["i:1..3\nrepeat 3 as i\n  x:1..9", /i is already declared/],
])("explains %j", (notation, message) => {
  expect(() => parseFormat(notation)).toThrow(message);
});

test("a format carries its problem's settings", () => {
  expect(parseFormat("time 500 ms\nn:1..9\nmemory 1 GB\ntolerance 1e-6\nignore case").settings).toEqual({
    seconds: 0.5,
    megabytes: 1024,
    tolerance: 1e-6,
    ignoreCase: true,
  });
});

test("a cap on a size holds down the sizes that it bounds, and no others", () => {
  const format = (high: string) => `t:1..1e4\nrepeat t\n n:1..2e5 m:1..${high}\n a:1..9[m]\nsum n <= 2e5`;
  expect(() => parseFormat(format("n"))).not.toThrow();
  expect(() => parseFormat(format("2e5"))).toThrow("past the limit");
});
