import { expect, test } from "vitest";
import { draftFrom } from "../draft.js";

/** A `/` stands for a new line. */
const formatOf = (input: string, sample: string, story = "Solve it."): string | undefined =>
  draftFrom(
    `Task\n${story}\nInput\n${input}\nOutput\nPrint it.\nExample\nInput\n${sample}\nOutput\n1\n`.replaceAll(
      " / ",
      "\n",
    ),
  )
    .format?.trim()
    .replace(/\n */g, " / ");

const PAIR = "The first line has two integers n and m (1 ≤ n, m ≤ 99).";

test.each([
  [
    "a name that comes again",
    `${PAIR} Each of the next m lines has two integers u and v (1 ≤ u, v ≤ n). The last line contains an integer u (1 ≤ u ≤ 7).`,
    "3 1 / 1 2 / 5",
    "n:1..99 m:1..99 / repeat m / u:1..n v:1..n / u_2:1..7",
  ],
  [
    "values that come after their meaning",
    `${PAIR} Then m lines follow, each describing a gift — two integers a_i, b_i (1 ≤ a_i ≤ b_i ≤ n).`,
    "3 1 / 1 2",
    "n:1..99 m:1..99 / repeat m / a:1..n b:a..n",
  ],
  [
    "a triangle",
    "The first line has an integer n (1 ≤ n ≤ 99). The i-th of the next n lines contains i integers a_{i,j} (0 ≤ a_{i,j} ≤ 5).",
    "3 / 1 / 2 3 / 4 5 0",
    "n:1..99 / repeat n as i / a:0..5[i]",
  ],
  [
    "a range of lines",
    "Line 1: Two integers: n and m (1 ≤ n, m ≤ 99) / Lines 2..n+1: One integer a_i (1 ≤ a_i ≤ 9) / Lines n+2..n+m+1: One integer b_i (1 ≤ b_i ≤ 8)",
    "1 1 / 4 / 5",
    "n:1..99 m:1..99 / repeat n / a:1..9 / repeat m / b:1..8",
  ],
  [
    "ends that are called i and j",
    `${PAIR} Each of the next m lines has two integers i and j (1 ≤ i, j ≤ n, i ≠ j). The graph is connected.`,
    "2 1 / 1 2",
    "n:1..99 m:1..99 / edges:graph[n][m] connected multi",
  ],
  [
    "ends that only the number of vertices bounds",
    `${PAIR} Each of the next m lines has two integers u and v — an edge.`,
    "3 1 / 1 3",
    "n:1..99 m:1..99 / repeat m / u:1..n v:1..n",
  ],
  [
    "parents from the second vertex on",
    "The first line has an integer n (2 ≤ n ≤ 99). The second line has n-1 integers p_i (1 ≤ p_i < i).",
    "3 / 1 2",
    "n:2..99 / p:1..i[n-1] as i",
  ],
  [
    "rows that are each distinct",
    `${PAIR} Each of the next n lines has m distinct integers a_{i,j} (1 ≤ a_{i,j} ≤ 999).`,
    "2 2 / 1 2 / 3 4",
    "n:1..99 m:1..99 / a:1..999[n][m] distinct",
  ],
  [
    "queries, each with its own bounds",
    `${PAIR} Each of the next m lines has a query: / 1 x (1 ≤ x ≤ n) — paint at least x boxes; / 2 x (0 ≤ x ≤ 5) — print no more than x names.`,
    "3 2 / 1 3 / 2 0",
    "n:1..99 m:1..99 / repeat m / one of / 1 x:1..n / 2 x:0..5",
  ],
  [
    "a thing that a character stands for",
    `${PAIR} Each of the next n lines has m characters. The character \`#\` means a rock, and \`.\` means sand. It is guaranteed that there is at least one rock.`,
    "2 2 / #. / ..",
    'n:1..99 m:1..99 / s:"#."[n][m] / where 1 <= count(s,"#")',
  ],
  [
    "some letters of a class",
    "The only line has a string s (1 ≤ |s| ≤ 99) of the uppercase letters `L` and `R`.",
    "LRL",
    's:"LR"[1..99]',
  ],
])("%s", (_, input, sample, format) => {
  expect(formatOf(input, sample)).toBe(format);
});

test("a count that the samples do not tell from another is a guess", () => {
  const input = `${PAIR} Each line then contains two integers a and b (1 ≤ a, b ≤ 9).`;
  expect(formatOf(input, "2 2 / 1 2 / 3 4")).toContain("# not stated: whether m or n counts some lines");
  expect(formatOf(input, "5 1 / 1 2")).toBe("n:1..99 m:1..99 / repeat m / a:1..9 b:1..9");
});

test("the ends of edges stay a guess where the samples do not show how the vertices are numbered", () => {
  const input = `${PAIR} Each of the next m lines has two integers u and v — an edge.`;
  expect(formatOf(input, "3 1 / 1 2")).toContain("the range of u is a guess");
});

test("the number of tests is no string, though the story has a string of its name", () => {
  const input =
    "The first line has the number of test cases t (1 ≤ t ≤ 99). Each test case is a string s (1 ≤ |s| ≤ 9) of lowercase letters.";
  expect(formatOf(input, "2 / ab / c", "Turn s into a string t.")).toBe('t:1..99 / s:"a-z"[t][1..9]');
});

test("the story may be alone in giving an alphabet", () => {
  const input = "The only line has a string s (1 ≤ |s| ≤ 9).";
  expect(formatOf(input, "ab", "You are given a string s consisting of lowercase letters.")).toBe(
    's:"a-z"[1..9]',
  );
});
