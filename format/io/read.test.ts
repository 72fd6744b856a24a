import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../foundation/errors.js";
import { fluStatement, infectionStatement } from "../../solvers/infection/statement.js";
import { lifeStatement } from "../../solvers/life/statement.js";
import { randomFormat } from "../../testing/random-formats.js";
import { parseFormat } from "../parse.js";
import { readInput } from "./read.js";

const CLEAN = "2 3 2\n010\n110\n1 3 1000000000000000000\n2 1 7\n";
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("an input as people save it reads as the clean one", () => {
  test.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["no last line end", CLEAN.trimEnd()],
    ["blank lines and indents", `\n${CLEAN.replaceAll("\n", " \n\n  ")}`],
    ["tabs", CLEAN.replaceAll(" ", "\t")],
    ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
    ["full-width and zero-width spaces", CLEAN.replaceAll("\n", "\u200b\n\u3000")],
    ["a UTF-8 mark", Buffer.from(`\ufeff${CLEAN}`)],
    ["a mark in a string", `\ufeff${CLEAN}`],
    ["UTF-16LE", utf16(CLEAN)],
    ["UTF-16BE", utf16(CLEAN).swap16()],
    ["spaced cells", CLEAN.replace("010\n110", "0 1 0\n1\t1 0 ")],
    ["one line", CLEAN.replaceAll("\n", " ")],
    ["one line of spaced cells", CLEAN.replace("010\n110", "0 1 0 1 1 0").replaceAll("\n", " ")],
    ["an exponent", CLEAN.replace(/10{18}/, "1e18")],
    ["a spreadsheet's exponent", CLEAN.replace(/10{18}/, "1.0E+18")],
    ["a plus sign", CLEAN.replace(" 7", " +7")],
    ["headings", `Sample Input 1\n输入样例1:\n\`\`\`\n${CLEAN}`],
  ])("%s", (_, source) => {
    expect(lifeStatement.parse(source)).toEqual(lifeStatement.parse(CLEAN));
  });

  test("UTF-16 with no mark is named", () => {
    expect(() => lifeStatement.parse(Buffer.from(CLEAN, "utf16le"))).toThrow("byte-order mark");
  });

  test("a skipped heading is noted", () => {
    const notes: string[] = [];
    readInput(lifeStatement.format, `Input\n\n${CLEAN}`, (note) => notes.push(note));
    expect(notes).toEqual(["skipped `Input` above the data, which starts on line 3"]);
  });
});

test.each([
  [lifeStatement, " \n", "line 1: the input is empty"],
  [lifeStatement, "2 3 1\n010\n11\n1 1 1", "line 3: 2 cells where m is 3"],
  [lifeStatement, "2 3 1\r\n010\r\n1101\r\n1 1 1", "line 3: 4 cells where m is 3"],
  [lifeStatement, "2 3 1\r0 1 0\r1 1 0 1\r1 1", "line 3: 4 cells where m is 3"],
  [lifeStatement, "2 3 1\n010\n", "line 2: 2 rows announced, 1 found"],
  [lifeStatement, "1 2 1\nl0\n1 1 1", "line 2: `l` is not 0 or 1"],
  [lifeStatement, "1 2 1\n00\n1 3 1", "line 3: j is 3, outside 1..2"],
  [lifeStatement, "1 2 4\n00\n1 1 1\n", "line 3: 4 queries announced, 1 found"],
  [lifeStatement, "1 2 1\n00\n1 1\n", "line 3: p expected, but the input ends"],
  [lifeStatement, "1 2 1\n00\n1 1 1\nOutput\n", "line 4: text after the last query"],
  [lifeStatement, "1 2 1\n00\n1 1 0.5", "line 3: p is `0.5`, which is not a whole number"],
  [lifeStatement, "1 2 1\n00\n1 1 1.000", "line 3: `1.000` is not a plain integer"],
  [lifeStatement, "1 2 1\n00\n1 1 12,345", "line 3: `12,345` is not a plain integer"],
  [lifeStatement, "1 2 1\n00\n1 1 -1\n", "line 3: p is -1, but its range starts at 0"],
  [lifeStatement, "1 2 1\n00\n1 1 9223372036854775808\n", "line 3: p is 9223372036854775808, past the limit"],
  [lifeStatement, "1 2 1\n00\n1 1 1e999999999", "line 3: p is `1e999999999`, past the limit"],
  [lifeStatement, "4294967297 2 1\n00\n1 1 1", "line 1: n is 4294967297, past the limit of 4096"],
  [lifeStatement, "hello\nworld\n", "line 1: n expected, `hello` found"],
  [infectionStatement, "1 0\n@", "line 1: m is 0, but its range starts at 1"],
  [infectionStatement, "2\n@.\n..\n3", "line 2: m expected, `@.` found"],
  [fluStatement, "2\n@。\n..\n3", "line 2: `。` is not one of `@.#`"],
])("refuses %#", (problem, text, message) => {
  expect(() => problem.parse(text)).toThrow(message);
});

test.each([
  ["a:1..9[3] sorted", "1 3 2", "a is not sorted: 2 follows 3"],
  ["p:perm[3]", "1 3 3", "p has 3 twice"],
  ["e:tree[4]", "1 2\n2 3\n3 1", "line 3: the edge 3 1 closes a cycle"],
  ["e:graph[3][2]", "1 2\n2 1", "line 2: the edge 2 1 is there twice"],
  ["e:graph[3][1]", "2 2", "the edge 2 2 is a loop"],
  ["e:graph[4][3] connected", "1 2\n2 3\n1 3", "the graph is not connected"],
  ["m:0..3\ne:graph[3][m] connected", "0", "0 edges cannot connect 3 vertices"],
  ["repeat 3\n n:1..9\nsum n <= 9", "4\n5\n1", "line 3: the sum of n is past its cap of 9"],
  ['s:"a-z"[1..3]', "abcd", "the length of s is 4, past the limit of 3"],
  ["x:1..999999999999999998", "999999999999999999\n", "past the limit"],
])("holds %j to its rule", (notation, text, message) => {
  expect(() => readInput(parseFormat(notation), text)).toThrow(message);
});

test("every 64-bit p is read exactly", () => {
  const digits = fc
    .integer({ min: 1, max: 63 })
    .chain((bits) => fc.bigInt({ min: 0n, max: 2n ** BigInt(bits) - 1n }));
  const property = fc.property(digits, (p) => {
    expect(lifeStatement.parse(`1 1 1\n0\n1 1 ${p}\n`).querySteps[0]).toBe(p);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

describe("damaged text ends in a result or a clear error", () => {
  const pieces = [
    "",
    " ",
    "\n",
    "0",
    "9",
    "-",
    "1e9",
    "99999999999999999999",
    "..",
    "[",
    "]",
    '"',
    ":",
    "x0",
    "repeat ",
    "\0",
    "😀",
    "\ud800",
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...pieces)), {
    minLength: 1,
    maxLength: 3,
  });
  const damage = (text: string, changes: [number, number, string][]) =>
    changes.reduce(
      (all, [at, length, piece]) =>
        all.slice(0, at % (all.length + 1)) + piece + all.slice((at % (all.length + 1)) + length),
      text,
    );
  const expectNoOtherError = (task: () => unknown) => {
    try {
      task();
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      expect((error as Error).message).toMatch(/^line \d+/);
    }
  };

  test("inputs", () => {
    const property = fc.property(
      fc.constantFrom(lifeStatement, infectionStatement, fluStatement),
      edits,
      (problem, changes) => expectNoOtherError(() => problem.parse(damage(problem.samples[0], changes))),
    );
    fc.assert(property, { seed: 2, numRuns: 3000 });
  });

  test("formats, and inputs read by them", () => {
    const property = fc.property(fc.nat(500), edits, (seed, changes) =>
      expectNoOtherError(() =>
        readInput(parseFormat(damage(randomFormat(seed), changes)), "2\n1 2\n2 1\n1 2 1 2 1"),
      ),
    );
    fc.assert(property, { seed: 3, numRuns: 3000 });
  });
});

test("rows that hold nothing count against the limit", () => {
  const format = parseFormat("n:0..1e12 m:0..9\na:1..9[n][m]\nsum n*m <= 100");
  expect(() => readInput(format, "1000000000000 0")).toThrow(
    "line 1: 1000000000000 rows announced, past the limit",
  );
});

test.each([
  ["e:graph[3][3] directed acyclic", "1 2\n2 3\n3 1", "the graph has a cycle"],
  ["e:tree[2] ascending", "2 1", "has its higher end first"],
  [
    "a:1..9[3]\nwhere a[i] != a[i+1] for i in 1..2",
    "1 2 2",
    "on line 2 of the format, does not hold for i = 2",
  ],
  ["a:0..9[2]\nwhere a[a[1]] > 0", "3 1", "does not hold"],
  ["a:0..9 b:0..9\nwhere not (a / b == 1)", "3 0", "does not hold"],
  ["x:0..1 decimals 2", "0.125", "a number with up to 2 decimals expected for x"],
  ['one of\n  "set" x:1..9\n  "undo"', "get 1", "`set` or `undo` expected, `get` found"],
  ['one of\n  "set" x:1..9\n  "undo"', "set 10", "x is 10"],
  ["repeat 1..2\n  x:1..9\n0", "1\n2\n3\n0", "line 3: more repeats than the limit of 2"],
  ["repeat 1..2\n  x:1..9\n0", "1\n2", "`0` expected, but the input ends"],
  [
    "t:1..9\nrepeat t\n  n:1..9\n  repeat 2\n    k:0..9\n  sum k <= n",
    "2\n3 2 1\n2 2 1",
    "past its cap of 2",
  ],
])("holds %j to its rule", (notation, text, message) => {
  expect(() => readInput(parseFormat(notation), text)).toThrow(message);
});

test("signed values of every length are read exactly, and one past an end is refused", () => {
  const value = fc
    .integer({ min: 0, max: 62 })
    .chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits)));
  const property = fc.property(value, value, (one, other) => {
    const [low, high] = one < other ? [one, other] : [other, one];
    const format = parseFormat(`a:${low}..${high}[30]`);
    const read = (first: bigint) =>
      BigInt(readInput(format, `${first}${` ${low}`.repeat(29)}\n`).tables[0][0].integers[0][0]);
    const middle = (low + high) / 2n;
    expect([low, middle, high].map(read)).toEqual([low, middle, high]);
    for (const outside of [low - 1n, high + 1n]) expect(() => read(outside)).toThrow("line 1");
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test("a stranger is refused at any place in a long row", () => {
  const format = parseFormat('s:"b-y"[302]');
  expect([...readInput(format, "by".repeat(151)).texts[0][0]]).toEqual(Array(151).fill([0, 23]).flat());
  for (const stranger of "az!é")
    for (let at = 0; at < 302; at++)
      expect(() => readInput(format, "b".repeat(at) + stranger + "y".repeat(301 - at))).toThrow(
        "is not one of",
      );
});

describe("a grid that is large enough for the fast path", () => {
  const format = parseFormat('g:"01"[19][17]\nx:1..9');
  const rows = Array.from({ length: 19 }, (_, row) => (row * 6007).toString(2).padStart(17, "0"));
  const cellsOf = (text: string) =>
    readInput(format, Buffer.from(`.${text}`).subarray(1)).texts[0][0].join("");

  test.each([
    ["CRLF", rows.join("\r\n")],
    ["one line", rows.join(" ")],
    ["a spaced last row", rows.with(18, [...rows[18]].join(" ")).join("\n")],
    ["no-break spaces", rows.join("\u00a0\n")],
  ])("reads %s", (_, grid) => expect(cellsOf(`${grid}\n5`)).toBe(rows.join("")));

  test.each([
    [rows.with(4, rows[4].slice(1)), "line 5: 16 cells where 17 are expected"],
    [rows.with(4, `${rows[4]}1`), "line 5: 18 cells where 17 are expected"],
    [rows.with(4, "01010101\n01010101"), "line 5: 8 cells where 17 are expected"],
    [rows.slice(1).concat(" ".repeat(40)), "1 cell where 17 are expected"],
  ])("refuses %#", (lines, message) => expect(() => cellsOf(`${lines.join("\n")}\n1`)).toThrow(message));
});

test("a word past ASCII moves no later message to another line", () => {
  const format = parseFormat("op:{加,减}[2]\nx:1..9");
  expect(() => readInput(format, "加\u3000减\u2028\n10")).toThrow("line 3: x is 10");
});
