import { expect, test } from "vitest";
import { draftFrom } from "./draft.js";

const stated = (statement) =>
  draftFrom(statement)
    .format?.split("\n")
    .filter((line) => line && !line.startsWith("# the"))
    .join(" / ");
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;

const luogu = (hints) => `# 数糖果
## 题目描述
有 $n$ 袋糖果，求总数。
## 输入格式
第一行包含两个正整数 $n,k$，分别表示袋数和人数。

第二行包含 $n$ 个整数 $a_1,a_2,\\dots,a_n$。
## 输出格式
输出一个整数。
## 样例 #1
### 样例输入 #1
${fenced("2 1\n3 4")}
### 样例输出 #1
${fenced("7")}
## 提示
${hints}`;

test("of Luogu's limits, those of all the tests are taken", () => {
  const hints =
    "对于 $30\\%$ 的数据，$n \\le 10$。\n\n对于 $100\\%$ 的数据，$1 \\le k \\le n \\le 10^5$，$0 \\le a_i \\le 10^9$，保证 $a_i$ 互不相同。";
  expect(stated(luogu(hints))).toBe("n:1..1e5 k:1..n / a:0..1e9[n] distinct");
});

test("subtasks under headings that are not understood narrow nothing in silence", () => {
  const hints =
    "甲：\n\n$1 \\le k \\le n \\le 5$，$0 \\le a_i \\le 9$\n\n乙：\n\n$1 \\le k \\le n \\le 500$，$0 \\le a_i \\le 99$";
  expect(draftFrom(luogu(hints)).notStated).toContain("the range of n is a guess from the samples");
});

test("a Chinese guarantee that is not understood is quoted as it was written", () => {
  const hints = "对于 $100\\%$ 的数据，$1 \\le k \\le n \\le 10^5$，$0 \\le a_i \\le 10^9$。保证糖果能平分。";
  expect(draftFrom(luogu(hints)).notStated).toEqual(["保证糖果能平分"]);
});

test("Japanese gives its samples, its layout and its formulas", () => {
  const statement = `### 問題文\n和を求めてください。\n### 制約\n- $1 \\leq N \\leq 100$\n- $1 \\leq A_i \\leq 10^9$\n- 入力はすべて整数\n### 入力\n入力は以下の形式で標準入力から与えられる。\n\n$N$\n$A_1$ $\\ldots$ $A_N$\n### 出力\n答えを出力せよ。\n### 入力例 1\n${fenced("2\n3 4")}\n### 出力例 1\n${fenced("7")}`;
  expect(stated(statement)).toBe("N:1..100 / A:1..1e9[N]");
  expect(draftFrom(statement).samples).toEqual([{ input: "2\n3 4\n", output: "7\n" }]);
});

test("in a copy from Kattis, the layout tells where a sample's answer starts", () => {
  const statement =
    "Boxes\nAdd them.\nInput\nThe first line contains an integer n (1 ≤ n ≤ 10^3). The second line contains n integers a_i (0 ≤ a_i ≤ 9).\nOutput\nOutput the sum.\nSample Input 1\tSample Output 1\n2\n3 4\n\n7\n";
  expect(draftFrom(statement).samples).toMatchObject([{ input: "2\n3 4\n", output: "7\n" }]);
});

test("USACO's numbered lines, with the bounds in the story", () => {
  const statement =
    "Hay\nThere are N bales (1 ≤ N ≤ 10^3), and bale i weighs W_i (1 ≤ W_i ≤ 50).\nINPUT FORMAT:\n* Line 1: A single integer: N\n* Lines 2..N+1: Line i+1 contains a single integer: W_i\nSAMPLE INPUT:\n2\n3\n4\nOUTPUT FORMAT:\n* Line 1: The sum.\nSAMPLE OUTPUT:\n7\n";
  expect(stated(statement)).toBe("N:1..1000 / repeat N /   W:1..50");
});

test("an interactive problem's hidden input is taken from its hacks", () => {
  const statement =
    "Guess\nThis is an interactive problem.\nInteraction\nAsk questions.\nHacks\nThe only line should contain two integers n and x (1 ≤ x ≤ n ≤ 10^9).\nExample\nInput\n5\n<\nOutput\n? 3\n";
  expect(stated(statement)).toBe("n:1..1e9 x:1..n");
  expect(draftFrom(statement)).toMatchObject({ isInteractive: true, samples: [] });
});

test("Luogu's limits may follow the notes on the samples, with no heading between", () => {
  const hints =
    "### 样例解释\n\n$3 + 4 \\le 7$。\n\n对于 $100\\%$ 的数据，$1 \\le k \\le n \\le 10^5$，$0 \\le a_i \\le 9$。";
  expect(stated(luogu(hints))).toBe("n:1..1e5 k:1..n / a:0..9[n]");
});

test.each([
  ["一个正偶数 $n$。", "4", "n:1..99 / where n%2 == 0"],
  ["输入一个素数 $n$。", "5", "n:1..99 / where prime(n)"],
  ["共一行，有两个用空格隔开的整数：$n,m$。", "4 5", "n:1..99 m:1..99"],
  [
    "第一行两个整数 $n,m$。\n\n接下来一个 $n$ 行 $m$ 列的矩阵，每个元素均在 $0$ 到 $7$ 之间。",
    "2 3\n1 2 3\n4 5 6",
    "n:1..99 m:1..99 / a:0..7[n][m]",
  ],
])("in Chinese, %s", (input, sample, format) => {
  const samples = [sample, "见附件中的 2.in"].map(
    (text) => `### 样例输入\n${fenced(text)}\n### 样例输出\n${fenced("1")}`,
  );
  const limits = `$1 \\le ${input.includes("m") ? "n,m" : "n"} \\le 99$`;
  expect(
    stated(`## 题目描述\n求答案。\n## 输入格式\n${input}\n${samples.join("\n")}\n## 提示\n${limits}`),
  ).toBe(format);
});
