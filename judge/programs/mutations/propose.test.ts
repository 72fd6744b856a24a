import { expect, test } from "vitest";
import { languageOf } from "../languages/all.js";
import { parse } from "../syntax/parse.js";
import { Code } from "./code.js";
import { applied } from "./mutant.js";
import { proposeMutants } from "./propose.js";

const AROUND = {
  c: (body) =>
    `#define MOD 1000007\nint a[50], n, m;\nint main() {\n  int i, s;\n  for (i = 0; i < n; i++) m += a[i];\n  ${body}\n}\n`,
  cpp: (body) =>
    `#define F(i, n) for (int i = 0; i < n; i++)\n#define rg register\nstruct P { int x, y; } p;\nint main() {\n  int n, s; cin >> n >> s;\n  ${body}\n}\n`,
  java: (body) =>
    `class A {\n  static void f(int[] a, int n, int s) {\n    ${body}\n  }\n  public static void main(String[] w) { f(null, 0, 0); }\n}\n`,
  py: (body) => `a = [1]\nlow = high = a[0]\nfor i in a:\n    high += i\n${body}\n`,
};

async function mutantsOf(ending: string, source: string) {
  const { grammar, mutating } = languageOf(`mine.${ending}`);
  const vocabulary = { numbers: [998244353n], words: ["Yes"], limits: [1000n] };
  return proposeMutants(new Code(await parse(grammar, source), mutating.dialect, vocabulary)).map(applied);
}

test.each([
  ["c", "if (n < m) s = 1;", "if (n <= m) s = 1;"],
  ["c", "s = a[n];", "s = a[n - 1];"],
  ["c", "s = n * m;", "s = (long long) n * m;"],
  ["c", "n %= MOD; s = n * m;", "n %= MOD; s = (n * m) % MOD;"],
  ["c", "s = n + m % 7;", "s = (n + m) % 7;"],
  ["c", "s = 998344353;", "s = 998244353;"],
  ["c", 'puts("YES");', 'puts("Yes");'],
  ["c", 'printf("n is %d", n);', 'printf("%d", n);'],
  ["c", "if (a[i]) s++;", "if (i < n && a[i]) s++;"],
  ["c", "if (n) s = 1;\n  if (m) s = 2;", "if (n) s = 1;\n  else if (m) s = 2;"],
  ["c", 'if (n) {\n    puts("0");\n  }', 'if (n) {\n    puts("0");\n    return 0;\n  }'],
  ["c", "while (n) {\n    n--;\n    s++;\n  }", "while (n) {\n    n--;\n  }\n  s++;"],
  ["c", "s = 0;\n  while (n) {\n    n--;\n  }", "while (n) {\n    s = 0;\n    n--;\n  }"],
  ["c", "int b[20], c[20];", "int b[1005], c[1005];"],
  ["cpp", "F(i, n) s += i;", "F(i, n + 1) s += i;"],
  ["cpp", "F(i, n) { s = min(s, i); }", "F(i, n) { s = max(s, i); }"],
  ["cpp", "rg int k = n; s = k;", "rg int k = s; s = k;"],
  ["cpp", "vector<int> v(n);", "vector<int> v(n + 1);"],
  ["cpp", "vector<int> v(n);", "vector<long long> v(n);"],
  ["cpp", "cout << p.x;", "cout << p.y;"],
  ["cpp", 'cout << s << "!";', "cout << s;"],
  ["java", "int t = in.nextInt();", "long t = in.nextLong();"],
  ["java", "s = 1 << n;", "s = (long) 1 << n;"],
  ["java", "if (a[n] > 0 && s > 0) s--;", "if (a[n] > 0) s--;"],
  ["java", "s = a[n] + a[n];", "s = a[s] + a[s];"],
  ["py", "    low = min(high, i)", "    low = min(low, i)"],
  ["py", "    low = i", "    low = min(low, i)"],
  ["py", "low = min(low, i)", "    low = min(low, i)"],
  ["py", "    print(low)", "print(low)"],
  ["py", "    low += 1", "    low += i"],
  ["py", "    if low > i: low -= 1", "    while low > i: low -= 1"],
  ["py", "    low = a[i - 1]", "    low = a[i] - 1"],
  ["py", "print(high - low)", "print(abs(high - low))"],
])("in .%s, %j may become %j", async (ending, wrong, right) => {
  expect(await mutantsOf(ending, AROUND[ending](wrong))).toContain(AROUND[ending](right));
});

test("a template that is never used is left alone", async () => {
  const unused = "struct Tree { int sum(int at) { return at + 1; } };\nint power(int x) { return x * 2; }\n";
  const mutants = await mutantsOf(
    "cpp",
    `${unused}int twice(int x) { return x * 3; }\nint main() { return twice(2); }`,
  );
  expect(mutants).toContainEqual(expect.stringContaining("return x * 2; }\nint main"));
  expect(mutants.filter((mutant) => !mutant.startsWith(unused))).toEqual([]);
});

test.each([
  [
    "a table",
    "c",
    `int t[50][50] = {${Array.from({ length: 50 }, (_, row) => `{${Array.from({ length: 50 }, (_, at) => 1e8 + 50 * row + at)}}`)}};\nint main() { return t[1][2]; }`,
  ],
  ["a tuple", "py", `t = (${Array.from({ length: 500 }, (_, at) => 1e8 + at)})\nprint(t[1])`],
])("%s of values gets no mutants", async (_, ending, source) => {
  expect((await mutantsOf(ending, source)).length).toBeLessThan(100);
});

test.each([
  ["java", "int t = Integer.valueOf(w) + String.valueOf(n).length();"],
  ["c", `s = ${Array.from({ length: 400 }, (_, at) => `n == ${at}`).join(" || ")};`],
])("odd code in .%s has mutants too", async (ending, body) => {
  expect(await mutantsOf(ending, AROUND[ending](body))).not.toEqual([]);
});
