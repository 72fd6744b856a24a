import { describe, expect, test } from "vitest";
import { draftFrom } from "./draft.js";

const drawn = (constraints: string, diagram: string, sample: string, legend = "Solve it.") =>
  `Problem Statement\n${legend}\nConstraints\n${constraints}\nInput\nThe input has the following format:\n${diagram}\nOutput\nPrint the answer.\nSample Input 1\n${sample}\nSample Output 1\n1\n`.replaceAll(
    " / ",
    "\n",
  );
const told = (input: string, sample: string, output = "Print the answer.") =>
  `A. Task\nSolve it.\nInput\n${input}\nOutput\n${output}\nExample\nInput\n${sample}\nOutput\n1\n`.replaceAll(
    " / ",
    "\n",
  );
const formatOf = (statement: string) => draftFrom(statement).format?.trim().replaceAll("\n", " / ");

test("a flat copy is read as well once its exponents have been put back", () => {
  const input =
    "The first line contains an integer n (1≤n≤2⋅10^5).\nThe second line contains n integers a1,a2,…,an (−10^9≤ai≤10^9).";
  expect(formatOf(told(input, "2 / 4 5"))).toBe("n:1..2e5 / a:-1e9..1e9[n]");
});

describe("a drawn input", () => {
  test.each([
    ["1 ≤ K ≤ N ≤ 10^5", "K N", "2 3", "K:1..1e5 N:K..1e5"],
    ["1 ≤ N ≤ 9 / |A_i| ≤ 10^9", "N / A_0 A_1 … A_{N-1}", "2 / -4 5", "N:1..9 / A:-1e9..1e9[N]"],
    [
      "1 ≤ N ≤ 9 / 0 < T_1 < T_2 < … < T_N < 50",
      "N / T_1 … T_N",
      "2 / 4 5",
      "N:1..9 / T:1..49[N] sorted distinct",
    ],
    ["1 ≤ N ≤ 9 / P is a permutation of (1, 2, …, N).", "N / P_1 … P_N", "2 / 2 1", "N:1..9 / P:perm[N]"],
    ["1 ≤ N ≤ 9 / C_i ∈ { 0, 1 }", "N / C_1 … C_N", "2 / 0 1", "N:1..9 / C:0..1[N]"],
    ["2 ≤ N ≤ 9 / 1 ≤ P_i < i", "N / P_2 P_3 … P_N", "3 / 1 2", "N:2..9 / P:1..i[N-1] as i"],
    [
      "1 ≤ H, W ≤ 9 / S_{i,j} is # or ..",
      "H W / S_{1,1}…S_{1,W} / ⋮ / S_{H,1}…S_{H,W}",
      "2 2 / #. / ..",
      'H:1..9 W:1..9 / S:"#."[H][W]',
    ],
    [
      "S is a string of length between 1 and 50 (inclusive) consisting of 0 and 1. / 1 ≤ K ≤ 10^2",
      "S K",
      "0110 3",
      'S:"01"[1..50] K:1..100',
    ],
    [
      "2 ≤ N ≤ 9 / 1 ≤ u_i < v_i ≤ N / The given graph is a tree.",
      "N / u_1 v_1 / ⋮ / u_{N-1} v_{N-1}",
      "3 / 1 2 / 2 3",
      "N:2..9 / edges:tree[N] ascending",
    ],
    [
      "1 ≤ N ≤ 9 / 0 ≤ x_i, y_i ≤ 5 / (x_i, y_i) ≠ (x_j, y_j) if i ≠ j.",
      "N / x_1 y_1 / ⋮ / x_N y_N",
      "2 / 1 1 / 1 2",
      "N:1..9 / repeat N /   x:0..5 y:0..5 / where distinct(x,y)",
    ],
    [
      "1 ≤ Q ≤ 9 / 1 ≤ x ≤ 10^3",
      "Q / query_1 / ⋮ / query_Q / Each query has one of the following formats: / 1 x / 2",
      "2 / 1 5 / 2",
      "Q:1..9 / repeat Q /   one of /     1 x:1..1000 /     2",
    ],
    [
      "1 ≤ T, N ≤ 10^5 / 1 ≤ A_i ≤ 9 / The sum of N over all test cases is at most 2×10^5.",
      "T / case_1 / ⋮ / case_T / Each case has the following format: / N / A_1 … A_N",
      "2 / 1 / 4 / 2 / 5 6",
      "T:1..1e5 / repeat T /   N:1..1e5 /   A:1..9[N] / sum N <= 2e5",
    ],
    [
      "2 ≤ N ≤ 9 / 1 ≤ D_{i,j} ≤ 9",
      "N / D_{1,2} … D_{1,N} / ⋮ / D_{N-1,N}",
      "3 / 1 2 / 3",
      "N:2..9 / repeat N-1 as i /   D:1..9[N-i]",
    ],
  ])("with %s", (constraints, diagram, sample, format) => {
    expect(formatOf(drawn(constraints, diagram, sample))).toBe(format);
  });
});

describe("an input in prose", () => {
  test.each([
    [
      "The first line contains the number of test cases t (1 ≤ t ≤ 10^4). / Each test case starts with a line that contains an integer n (1 ≤ n ≤ 10^5). / The second line contains n integers a_1, a_2, …, a_n (0 ≤ a_i < 2^{30}) — the array. / It is guaranteed that the sum of n over all test cases does not exceed 10^5.",
      "2 / 1 / 7 / 2 / 8 9",
      "t:1..1e4 / repeat t tests /   n:1..1e5 /   a:0..2^30-1[n] / sum n <= 1e5",
    ],
    [
      "The first line contains two integers n and m (2 ≤ n ≤ 10^3, 1 ≤ m ≤ 10^3). Each of the next m lines contains three integers u, v and w (1 ≤ u, v ≤ n; 1 ≤ w ≤ 9). The graph is connected, and has no loops or multiple edges.",
      "3 2 / 1 2 5 / 2 3 4",
      "n:2..1000 m:1..1000 / edges:graph[n][m] connected w:1..9",
    ],
    [
      "The input contains three integers a, b and c (1 ≤ a, b, c ≤ 10^2), each on a line of its own.",
      "1 / 2 / 3",
      "a:1..100 / b:1..100 / c:1..100",
    ],
    [
      'The first line contains an integer n (1 ≤ n ≤ 10^2, n is even). The next n lines contain n characters each. Each character is either "." or "*".',
      "2 / .* / **",
      'n:1..100 / s:"*."[n][n] / where n%2 == 0',
    ],
  ])("%s", (input, sample, format) => {
    expect(formatOf(told(input, sample))).toBe(format);
  });
});

describe("what a draft leaves out is said", () => {
  test.each([
    ["a guarantee", "2 ≤ P ≤ 10^9 / P is lucky.", "P is lucky."],
    [
      "a condition",
      "1 ≤ P ≤ 10^9 / If P ≥ 10, then P is not a square.",
      "If P ≥ 10, then P is not a square.",
    ],
    ["a bound that a sample breaks", "1 ≤ P ≤ 10^0", "1 ≤ P ≤ 10^0"],
    ["a missing bound", "10^0 ≤ P", "the range of P is a guess from the samples"],
  ])("for %s", (_, constraints, line) => {
    const { notStated, format } = draftFrom(drawn(constraints, "P", "7"));
    expect(notStated).toContain(line);
    expect(format).toContain(`\n# not stated: ${line}\n`);
  });

  test("for a guarantee in the story", () => {
    const legend = "Find the sum. It is guaranteed that exactly one answer exists.";
    expect(draftFrom(drawn("1 ≤ N ≤ 10^2", "N", "7", legend)).notStated).toEqual([
      "It is guaranteed that exactly one answer exists.",
    ]);
  });
});

test("the limits and the ways to compare answers are read", () => {
  const output =
    "Print YES in any case, and the time. An absolute error of 10^{-6} is allowed. If there are several answers, print any.";
  const draft = draftFrom(
    `time limit per test3 seconds\nmemory limit per test512 megabytes\n${told("The line contains an integer n (1 ≤ n ≤ 10^2).", "3", output)}`,
  );
  expect(draft).toMatchObject({
    settings: ["time 3 s", "memory 512 MB", "tolerance 1e-6", "ignore case"],
    needsChecker: true,
  });
});

test("a note that accepts another answer asks for a checker, unless a tolerance explains it", () => {
  const needsChecker = (output: string, note = "The answer 2 is also accepted.") =>
    draftFrom(`${told("The line contains an integer n (1 ≤ n ≤ 10^2).", "3", output)}Note\n${note}\n`)
      .needsChecker;
  expect(needsChecker("Print a path.")).toBe(true);
  expect(needsChecker("Print a path.", "Here is another accepted output.")).toBe(true);
  expect(draftFrom(told("It has an integer n (1 ≤ n ≤ 9).", "3", "Construct a tour.")).needsChecker).toBe(
    true,
  );
  expect(needsChecker("Print it with an absolute error of 10^{-6}.")).toBe(false);
});

test("samples that all say no do not show that the answer is a plain one", () => {
  const statement = told("It has an integer n (1 ≤ n ≤ 9).", "3", "If such a tiling exists, print it.");
  expect(draftFrom(statement.replace(/1\n$/, "No\n")).needsChecker).toBe(true);
  expect(draftFrom(statement).needsChecker).toBe(false);
});

test("samples alone give the layout, with guesses for ranges", () => {
  const draft = draftFrom("", [{ input: "3 2\n5 1 40\n1 3\n2 2\n" }, { input: "1 1\n7\n1 1\n" }]);
  expect(draft.format).toMatch(
    /^a:1\.\.10 b:1\.\.10\nc:1\.\.100\[a\]\nrepeat b\n {2}d:1\.\.10 e:1\.\.10\n# not stated: the layout is a guess/,
  );
});

test("an interactive problem gets no format, and its dialogues are no samples", () => {
  expect(draftFrom(drawn("1 ≤ N ≤ 10^2", "N", "7", "This is an interactive task."))).toMatchObject({
    isInteractive: true,
    samples: [],
  });
});

test("a raised axis is part of a name, and no power", () => {
  const input =
    "The first line contains n (1 ≤ n ≤ 9). / Each of the next n lines contains two integers v_i^x and v_i^y (-5 ≤ v_i^x, v_i^y ≤ 5).";
  expect(formatOf(told(input, "2 / 1 -2 / 3 4"))).toBe("n:1..9 / repeat n /   vx:-5..5 vy:-5..5");
});

test("distinct edges of a directed graph are drafted as a graph", () => {
  const constraints =
    "2 ≤ N ≤ 9 / 0 ≤ M ≤ N(N-1) / 1 ≤ a_i, b_i ≤ N / a_i ≠ b_i / (a_i, b_i) ≠ (a_j, b_j) if i ≠ j.";
  const statement = drawn(
    constraints,
    "N M / a_1 b_1 / ⋮ / a_M b_M",
    "3 2 / 1 2 / 2 1",
    "There is a directed graph.",
  );
  expect(formatOf(statement)).toBe("N:2..9 M:0..N*(N-1) / edges:graph[N][M] directed");
});

test("a diagram that draws its block twice gets a draft", () => {
  const block = "K / p_1 / ⋮ / p_K";
  const statement = drawn("1 ≤ T, K, p_i ≤ 10^2", `T / ${block} / ${block} / ⋮`, "2 / 1 / 5 / 2 / 6 7");
  expect(draftFrom(statement).format).toBeDefined();
});

test("a subscript tells a list from the value that bounds it", () => {
  const input =
    "The first line contains integers h and n (1 ≤ h, n ≤ 10^2). / Each of the next n lines contains an integer h_i (1 ≤ h_i ≤ h).";
  expect(formatOf(told(input, "5 2 / 1 / 4"))).toBe("h:1..100 n:1..100 / repeat n /   h_2:1..h");
});

test("a bound for one kind of query holds for that kind", () => {
  const constraints =
    "1 ≤ Q ≤ 10^2 / In a query of type 1, 1 ≤ x ≤ 5. / For each query of the second kind, 7 ≤ x ≤ 9.";
  const diagram = "Q / query_1 / ⋮ / query_Q / Each query has one of the following formats: / 1 x / 2 x";
  expect(formatOf(drawn(constraints, diagram, "2 / 1 5 / 2 8"))).toBe(
    "Q:1..100 / repeat Q /   one of /     1 x:1..5 /     2 x:7..9",
  );
});

test.each([
  ["Print Yes or No (in any case).", ["ignore case"]],
  ["Print each letter in any case you like.", ["ignore case"]],
  ["Print Yes or No. In any case, print the cost too.", []],
  ["Print Yes or No, and in either case the cost.", []],
  ["Print a word of uppercase or lowercase letters.", []],
  ["The error must be at most 2.5 × 10^{-7}.", ["tolerance 2.5e-7"]],
  ["The error must be at most 5e-3.", ["tolerance 5e-3"]],
  ["It may differ from the true mass by at most 10^{-4}.", ["tolerance 1e-4"]],
  ["The error must be at most 0.005.", ["tolerance 0.005"]],
])("%s gives the settings %j", (output, settings) => {
  expect(draftFrom(told("It has an integer n (1 ≤ n ≤ 9).", "3", output)).settings).toEqual(settings);
});

test("a name that comes again has only its own constraints", () => {
  const input =
    "The first line contains n and q (1 ≤ n, q ≤ 10^2). / Each of the next n lines contains integers u_i and v_i (1 ≤ u_i < v_i ≤ 5). / Each of the next q lines contains integers u_i and v_i (1 ≤ u_i, v_i ≤ 9).";
  expect(formatOf(told(input, "1 1 / 1 2 / 2 3"))).toMatch(/repeat q \/ +u_2:1..9 v_2:1..9$/);
});

test("two comparisons in a row are no range", () => {
  expect(formatOf(drawn("1 ≤ a, b, c, d ≤ 10^2 / a ≤ c, b ≤ d", "a b c d", "1 2 3 4"))).toBe(
    "a:1..100 b:1..100 c:a..100 d:b..100",
  );
});

test.each([
  ["1 ≤ N ≤ 10^{30}", "N", "7", "N:1..1e30"],
  ["1 ≤ A_1, A_2, A_3 ≤ 10^2", "A_1 A_2 A_3", "1 2 3", "A:1..100[3]"],
  ["3 ≤ N ≤ 50 / 2 ≤ K / 2K-1 ≤ N", "N K", "3 2", "N:3..50 K:2..25 / where 2*K-1 <= N"],
  ["S is a 4-character string consisting of digits.", "S", "0123", 'S:"0-9"[4]'],
  ["1 ≤ N ≤ 200,100 ≤ M ≤ 1,000", "N M", "5 150", "N:1..200 M:100..1000"],
  [
    "1 ≤ N ≤ 9 / 0 ≤ C_i ≤ N / 1 ≤ P_{i,j} ≤ N",
    "N / C_1 P_{1,1} … P_{1,C_1} / ⋮ / C_N P_{N,1} … P_{N,C_N}",
    "3 / 0 / 2 1 3 / 0",
    "N:1..9 / repeat N /   C:0..N P:1..N[C]",
  ],
  [
    "1 ≤ N ≤ 9 / S_i is a string of length between 1 and 10^1 consisting of lowercase English letters.",
    "N / S_1 … S_N",
    "2 / ab c",
    'N:1..9 / S:"a-z"[N][1..10] inline',
  ],
])("%s is stated whole", (constraints, diagram, sample, format) => {
  expect(formatOf(drawn(constraints, diagram, sample))).toBe(format);
});

test("a limit that the statement does not give is said to be a default", () => {
  const { format, notStated } = draftFrom(drawn("N ≤ 10^3", "N", "7"));
  expect(notStated).toEqual([]);
  expect(format).toMatch(/^N:1..1000\n# N starts at 1 by default/);
});

test.each([
  ["Print a sequence such that no two neighbours are equal.", true, false],
  ["If it is impossible, print -1. Otherwise, print n numbers, which are the colours.", true, true],
  ["Print k (0 ≤ k ≤ 31). Then print the operations. You do not need to minimize k.", true, false],
  ["Print the lexicographically smallest sequence such that no two neighbours are equal.", false, true],
  ["Print NO if there exists no good array. Otherwise, print YES and the array.", true, true],
  ["Construct some good array.", true, false],
  ["Print the sum. Do not print any leading zeros.", false, false],
  ["Print the sum that you get if you add them in any order.", false, false],
  ["Print the numbers in any order.", true, false],
  ["Print the row. If there are several ways to fill it, choose any.", true, false],
  ["If the answer is `YES`, print n integers, the shades of the beads.", true, false],
  ["Print the row that you have constructed.", true, false],
  ["Print k. In the next line, print the indexes of the boxes.", true, false],
  ["Print n numbers, the degrees of the vertices.", false, false],
])("whether a checker is needed, and a reference with it: %s", (output, needsChecker, needsReference) => {
  const statement = told("The only line has an integer n (1 ≤ n ≤ 10^3).", "3", output).replace(
    /1\n$/,
    "1 2 1\n",
  );
  expect(draftFrom(statement)).toMatchObject({ needsChecker, needsReference });
});

test.each([
  ["The only line contains two integers — x (1 ≤ x ≤ 10^3) and k (0 ≤ k ≤ 9).", "5 0", "x:1..1000 k:0..9"],
  [
    "The only line contains two integers: n (1 ≤ n ≤ 10^3) — the width and x (1 ≤ x ≤ 9) — the height.",
    "5 1",
    "n:1..1000 x:1..9",
  ],
  [
    "The first line contains an integer h (2 ≤ h ≤ 10^3). The second line contains integers h_1, h_2 (0 ≤ h_1, h_2 < h).",
    "5 / 0 4",
    "h:2..1000 / h1:0..h-1 h2:0..h-1",
  ],
  [
    "The first line contains an integer n (1 ≤ n ≤ 10^3). This is followed by n integers x_1 to x_n (0 ≤ x_i ≤ 9).",
    "2 / 0 4",
    "n:1..1000 / x:0..9[n]",
  ],
  [
    "The first line contains an integer n (1 ≤ n ≤ 10^3). The second line contains integers r_1, r_2, …, r_n (0 ≤ r_i ≤ 9), r_i — the load.",
    "2 / 0 4",
    "n:1..1000 / r:0..9[n]",
  ],
  [
    "The only line contains two integers n and k (2 ≤ n ≤ 1000 000; 0 ≤ k ≤ \\frac{(n-1) n}{2}).",
    "3 2",
    "n:2..1e6 k:0..(n-1)*n/2",
  ],
  [
    "The first line contains n (1 ≤ n ≤ 10^3) — the length of the string. The second line contains a string s of lowercase letters.",
    "2 / ab",
    'n:1..1000 / s:"a-z"[n]',
  ],
  [
    "The first line contains n (2 ≤ n ≤ 10^3) — the size of the tree. Each of the next n-1 lines contains two integers a and b.",
    "3 / 1 2 / 3 1",
    "n:2..1000 / edges:tree[n]",
  ],
  [
    "The first line contains n and m (2 ≤ n, m ≤ 10^3). Each of the next m lines contains two integers u and v (1 ≤ u ≠ v ≤ n). There are no multiple edges, i.e. no pair is listed twice.",
    "3 2 / 1 2 / 3 1",
    "n:2..1000 m:2..1000 / edges:graph[n][m]",
  ],
  [
    "The first line contains n and m (1 ≤ n, m ≤ 10^3). Each of the following n lines contains m integers a_{i,1}, …, a_{i,m} (1 ≤ a_{i,j} ≤ 9). The integer a_{i,j} in the i-th line denotes a height.",
    "2 2 / 1 2 / 3 1",
    "n:1..1000 m:1..1000 / a:1..9[n][m]",
  ],
])("prose: %s", (input, sample, format) => {
  expect(formatOf(told(input, sample))).toBe(format);
});

test("lines that are only counted get their layout from the samples, and none of the statement's names", () => {
  const input =
    "The first line contains an integer n (1 ≤ n ≤ 10^3). The next n lines describe the boxes. It is guaranteed that 1 ≤ b_i < a_i ≤ 50.";
  const { format, notStated } = draftFrom(told(input, "3 / 2 1 / 4 3 / 5 1"));
  expect(format).toMatch(/^n:1..1000\nrepeat n\n {2}column1:\S+ column2:/);
  expect(notStated).toContainEqual(expect.stringContaining("b_i < a_i"));
});

test.each([
  ["1 ≤ A, B ≤ 10^3 / A+B is at most 16.", "A B", "1 2", "Solve it.", "where A+B <= 16"],
  [
    "1 ≤ N ≤ 10^3 / S consists of lowercase English letters.",
    "N / S",
    "2 / ab",
    "You are given a string S of length N.",
    'S:"a-z"[N]',
  ],
  [
    "2 ≤ N / S_i is a non-empty string of lowercase English letters. / ∑|S_i| ≤ 10^3",
    "N / S_1 / ⋮ / S_N",
    "2 / ab / c",
    "Solve it.",
    "N:2..1000",
  ],
  [
    "2 ≤ N ≤ 10^3 / 1 ≤ u_i, v_i ≤ N",
    "N / u_1 v_1 / ⋮ / u_{N-1} v_{N-1}",
    "3 / 1 2 / 1 3",
    "One can get from any town to any other.",
    "edges:tree[N]",
  ],
])("what follows from the rest: %s", (constraints, diagram, sample, legend, line) => {
  expect(draftFrom(drawn(constraints, diagram, sample, legend))).toMatchObject({
    format: expect.stringContaining(line),
    notStated: [],
  });
});

test("a binary tree is not taken for any tree", () => {
  const statement = drawn(
    "2 ≤ N ≤ 10^3 / 1 ≤ u_i, v_i ≤ N",
    "N / u_1 v_1 / ⋮ / u_{N-1} v_{N-1}",
    "3 / 1 2 / 1 3",
    "You are given a binary tree.",
  );
  expect(draftFrom(statement).notStated).toEqual(["You are given a binary tree."]);
});

test("values without names take none whose order is in doubt", () => {
  const input =
    "The first line contains n (1 ≤ n ≤ 10^3). The following n lines contain two integers each. It is guaranteed that 1 ≤ v_i ≤ 9 and 1 ≤ c_i ≤ 50.";
  expect(formatOf(told(input, "2 / 1 2 / 3 1"))).not.toContain("c:1..50 v:1..9");
});

test.each([
  ["A single integer 1 ≤ w ≤ 10^{30}, the weight.", "7", "w:1..1e30"],
  ["The only line contains two integers 1 ≤ n ≤ 10^2 and 0 ≤ m ≤ 50.", "2 3", "n:1..100 m:0..50"],
  [
    "The first line contains an integer q (1 ≤ q ≤ 10^2).\nThe second line contains q integers, where the i-th integer is the value of k (0 ≤ k ≤ 10^9).",
    "2\n0 1",
    "q:1..100 / k:0..1e9[q]",
  ],
  [
    "The first line contains an integer t (1 ≤ t ≤ 10^2), the number of test cases.\nEach test case contains two integers n and q (1 ≤ n, q ≤ 50).\nThe sum of n over all test cases does not exceed 60. The same holds for the sum of q.",
    "1\n2 3",
    "t:1..100 / repeat t tests /   n:1..50 q:1..50 / sum n <= 60 / sum q <= 60",
  ],
])("%s is read", (input, sample, format) => expect(formatOf(told(input, sample))).toBe(format));

test("a bound on c_i is none on an earlier c", () => {
  const input =
    "The first line contains two integers m and k (1 ≤ m, k ≤ 10^2).\nEach of the next m lines contains two integers c and d (1 ≤ c, d ≤ 90).\nEach of the next k lines contains two integers x (1 ≤ x ≤ 9), the lamp, and the price c_i (1 ≤ c_i ≤ 50).";
  expect(formatOf(told(input, "1 1\n1 2\n3 2"))).toContain("c:1..90");
});

test("edges that lead from a root are admitted to give each vertex one parent", () => {
  const input =
    "The first line contains an integer n (2 ≤ n ≤ 10^2).\nEach of the next n-1 lines contains two integers u and v (1 ≤ u, v ≤ n), a one-way street. The streets form a tree rooted at town 1.";
  expect(draftFrom(told(input, "3\n1 2\n1 3")).notStated).toContainEqual(
    expect.stringContaining("one parent"),
  );
});

test("a promise about the tests counts among the notes too", () => {
  const statement = `${told("The only line contains an integer n (1 ≤ n ≤ 10^2).", "3")}\nNote\nAll tests are chosen so that the walk ends.`;
  expect(draftFrom(statement).notStated).toEqual(["All tests are chosen so that the walk ends."]);
});

test.each([
  "时间限制：3s\n\n空间限制：512MB",
  "**时间限制**：$3\\texttt{s}$\n\n**空间限制**：$512\\texttt{MB}$",
  "时间限制：C/C++ 3秒，其他语言6秒\n空间限制：C/C++ 524288K，其他语言1048576K",
])("Luogu's headings, with %j at the end", (limits) => {
  const page = `## 输入格式\n\n第一行一个整数 $n$。\n\n## 输出格式\n\n一个整数。\n\n## 输入输出样例 #1\n\n### 输入 #1复制\n\n\`\`\`\n3\n\`\`\`\n\n### 输出 #1\n\n\`\`\`\n8\n\`\`\`\n\n## 说明/提示\n\n$1 \\le n \\le 100$。\n\n${limits}`;
  expect(draftFrom(page)).toMatchObject({
    samples: [{ input: "3\n", output: "8\n" }],
    format: "n:1..100\ntime 3 s\nmemory 512 MB\n",
  });
});
