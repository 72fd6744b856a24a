import { describe, expect, test } from "vitest";
import { type Draft, draftFrom } from "../draft.js";

const fenced = (text: string): string => `\`\`\`\n${text.replaceAll(" / ", "\n")}\n\`\`\``;
const draftOf = (input: string, sample: string, hints: string, story = "求答案。"): Draft =>
  draftFrom(
    `## 题目描述\n${story}\n## 输入格式\n${input}\n### 样例输入\n${fenced(sample)}\n### 样例输出\n${fenced("1")}\n## 提示\n${hints}`,
  );
const linesOf = ({ format }: Draft): string | undefined => format?.trim().replace(/\n */g, " / ");

const LIST = ["第一行一个整数 $n$。\n\n第二行 $n$ 个整数，表示每袋糖果的重量。", "3 / 1 2 3"] as const;
const EDGES = [
  "第一行两个整数 $n,m$。\n\n接下来 $m$ 行，每行两个整数 $u,v$，表示一条边。",
  "3 2 / 1 2 / 2 3",
] as const;
const SIZES = "$1 \\le n,m \\le 99$";

describe("a bound in words", () => {
  test.each([
    ["每个数的绝对值不超过 $50$", "-50..50"],
    ["序列中的元素均在 $[0,7]$ 之间", "0..7"],
    ["每袋糖果的重量为不超过 $8$ 的正整数", "1..8"],
    ["$0 \\le$ 重量 $\\le 6$", "0..6"],
    ["$a_i \\in [0,2^{10})$", "0..2^10-1"],
    ["$1 \\le ai \\le 9$", "1..9"],
    ["$a_i$ 在 `int` 范围内", "-2^31..2^31-1"],
  ])("%s", (words, range) => {
    const hints = `对于 $100\\%$ 的数据，$1 \\le n \\le 99$，${words}。`;
    expect(linesOf(draftOf(...LIST, hints))).toBe(`n:1..99 / a:${range}[n]`);
  });

  test("on something else is admitted", () => {
    const hints = "对于 $100\\%$ 的数据，$1 \\le n \\le 99$，答案不超过 $50$。";
    expect(draftOf(...LIST, hints).notStated).toContain("the range of a is a guess from the samples");
  });
});

test.each([
  [
    "本题有多组数据，第一行一个整数 $n$。\n\n接下来 $n$ 行，每行一个整数 $m$。",
    "2 / 4 / 5",
    "n:1..99 / repeat n / m:1..99",
  ],
  [
    "第一行两个整数 $n,m$。\n\n第 $2$ 到第 $n+1$ 行，每行 $m$ 个 $0$ 到 $5$ 之间的整数。",
    "2 2 / 1 2 / 3 4",
    "n:1..99 m:1..99 / a:0..5[n][m]",
  ],
  [
    "第一行两个整数 $n,m$。\n\n第二行一个长度为 $n$ 的由小写字母组成的字符串。",
    "2 5 / ab",
    'n:1..99 m:1..99 / s:"a-z"[n]',
  ],
  [
    "第一行两个整数 $n,m$。\n\n接下来 $n$ 行，每行一个长度为 $m$ 的字符串，'x'表示糖，'o'表示空。",
    "2 3 / xox / ooo",
    'n:1..99 m:1..99 / s:"ox"[n][m]',
  ],
  [
    "一行两个整数 $n,m$，保证 $n,m$ 都是 $3$ 的倍数。",
    "3 6",
    "n:1..99 m:1..99 / where n%3 == 0 / where m%3 == 0",
  ],
])("%s", (input, sample, format) => {
  expect(linesOf(draftOf(input, sample, SIZES))).toBe(format);
});

test.each(["糖果的重量各不相同", "没有两袋糖果的重量相同"])("a story's %s is admitted", (story) => {
  const hints = "$1 \\le n \\le 99$，$1 \\le a_i \\le 9$";
  expect(draftOf(...LIST, hints, `${story}。`).notStated).toEqual([story]);
});

test("kinds of query that are told by a condition", () => {
  const input =
    "第一行一个整数 $n$。\n\n接下来 $n$ 行，每行先有一个整数 $op$。\n\n若 $op=1$，则后面有一个整数 $x$，表示放入。\n\n若 $op=2$，则表示取出。";
  const hints = "$1 \\le n \\le 99$，$1 \\le x \\le 9$，$op \\in \\{1,2\\}$";
  expect(linesOf(draftOf(input, "2 / 1 5 / 2", hints))).toBe("n:1..99 / repeat n / one of / 1 x:1..9 / 2");
});

describe("what a story says of its graph", () => {
  test.each([
    ["有 $n$ 个点。", "repeat m / u:1..n v:1..n"],
    ["小明画了一张 $n$ 个点的简单无向连通图。", "edges:graph[n][m] connected"],
    ["任意两个村子都能互相到达。", "edges:graph[n][m] connected multi loops"],
    ["水管是单向的，其中不会有环。", "edges:graph[n][m] directed acyclic multi"],
    ["请加一些边，使得任意两点都连通。", "repeat m / u:1..n v:1..n"],
  ])("%s", (story, edges) => {
    expect(linesOf(draftOf(...EDGES, SIZES, story))).toBe(`n:1..99 m:1..99 / ${edges}`);
  });

  test.each(["两个村子之间最多有一条小路", "给定一棵仙人掌", "假设路的总数不会少于村子数的一半"])(
    "%s is admitted",
    (story) => {
      expect(draftOf(...EDGES, SIZES, `${story}。`).notStated).toEqual([story]);
    },
  );

  test("what the solver must ensure is no guarantee", () => {
    expect(draftOf(...EDGES, SIZES, "为了保证安全，小明要巡逻。").notStated).toEqual([]);
  });
});

describe("with no limits for all the tests", () => {
  const pair = ["一行两个整数 $n,m$。", "3 4"] as const;
  const listed = (...limits: string[]): string =>
    limits.map((limit, at) => `- 子任务 ${at + 1}（10 分）：${limit}`).join("\n");

  test.each([
    listed("$1 \\le n,m \\le 9$，$n=m$", "$1 \\le n \\le 99$，$1 \\le m \\le 50$"),
    "|编号|$1 \\le n \\le$|$1 \\le m \\le$|性质|\n|-|-|-|-|\n|1|9|9|A|\n|2|99|50|无|",
  ])("a subtask that holds the others gives them", (hints) => {
    expect(linesOf(draftOf(...pair, hints))).toBe("n:1..99 m:1..50");
  });

  test.each([
    listed("$1 \\le n \\le 9$，$1 \\le m \\le 500$", "$1 \\le n \\le 99$，$1 \\le m \\le 50$"),
    listed("$1 \\le n,m \\le 9$", "$1 \\le n,m \\le 99$", "没有别的要求"),
    listed("$1 \\le n,m \\le 9$", "$1 \\le n,m \\le 99$，糖果很甜"),
  ])("no other subtask does", (hints) => {
    expect(draftOf(...pair, hints).notStated).toContain("the range of n is a guess from the samples");
  });
});

test.each([
  ["统计区间 $[a,b]$ 中的奇数。", "$1 \\le a,b \\le 99$", 1],
  ["统计区间 $[a,b]$ 中的奇数。", "$1 \\le a \\le b \\le 99$", 0],
  ["小猫住在两个不同的房间 $a$ 和 $b$ 里。", "$1 \\le a,b \\le 99$", 1],
  ["小猫住在房间 $a$ 和 $b$ 里。", "$1 \\le a,b \\le 99$", 0],
])("a pair that only the story relates is admitted: %s with %s", (story, limits, gaps) => {
  const { notStated } = draftOf("一行两个整数 $a,b$。", "1 2", `对于 $100\\%$ 的数据，${limits}。`, story);
  expect(notStated).toHaveLength(gaps);
});
