/** Each named cause, and beside it a bug that looks the same and must not get that name. */
import { describe, expect, test } from "vitest";
import { defineProblem } from "../../../judge/problem/define-problem.js";
import type { Printable } from "../../../judge/problem/print-answer.js";
import { has, sandbox } from "../../../testing/sandbox.js";
import { huntUpToTheCause } from "../../../testing/up-to-the-cause.js";

// biome-ignore lint/suspicious/noExplicitAny: each format has its own fields
type Solve = (input: Record<string, any>) => Printable;

const MODULUS = 1_000_000_007n;
const PAIR = "a:0..1e18 b:0..1e18";
const TESTS = "t:1..100\nrepeat t\n  n:1..100\n  a:1..100[n]";
const product: Solve = ({ a, b }) => (BigInt(a) * BigInt(b)) % MODULUS;
const kinds: Solve = ({ a }) => a.map((list: number[]) => new Set(list).size);
const root = (value: bigint, guess = value): bigint =>
  guess * guess <= value ? guess : root(value, (guess + value / guess) / 2n);
const parity: Solve = ({ n }) => (n % 2 ? "Yes" : "No");

test.each<[string | undefined, string, Solve, Solve]>([
  ["modulo", PAIR, ({ a, b }) => (a + b) % MODULUS, ({ a, b }) => (a % MODULUS) + (b % MODULUS)],
  [
    "modulo",
    PAIR,
    ({ a, b }) => ((BigInt(a - b) % 10007n) + 10007n) % 10007n,
    ({ a, b }) => BigInt(a - b) % 10007n,
  ],
  ["modulo", "a:0..1e9 m:1..1e9", ({ a, m }) => (3 * a) % m, ({ a, m }) => 3 * (a % m)],
  [undefined, PAIR, ({ a }) => a % 1000n, ({ a }) => (a % 1000n) + (a % 3n ? 0n : 7n)],
  ["int64-overflow", PAIR, product, ({ a, b }) => BigInt.asIntN(64, BigInt(a * b)) % MODULUS],
  [
    "int32-overflow",
    "a:1..1e9 b:1..1e9",
    ({ a, b }) => (BigInt(a) * BigInt(b)) % 1009n,
    ({ a, b }) => Math.imul(a, b) % 1009,
  ],
  ["int32-overflow", "k:0..60", ({ k }) => 1n << BigInt(k), ({ k }) => 1 << k],
  ["int32-overflow", "n:1..1e5\na:1..1[n]", ({ n }) => (n * (n - 1)) / 2, ({ n }) => Math.imul(n, n - 1) / 2],
  ["float-precision", "n:1..1e18", ({ n }) => root(n), ({ n }) => Math.floor(Math.sqrt(Number(n)))],
  [
    "stale-state",
    TESTS,
    kinds,
    ({ a }) => a.map((_: unknown, test: number) => new Set(a.slice(0, test + 1).flat()).size),
  ],
  [undefined, TESTS, kinds, (input) => (kinds(input) as number[]).join("")],
  [undefined, TESTS, kinds, (input) => (kinds(input) as number[]).toReversed()],
  [
    undefined,
    "n:2..1e5 q:1..9\nrepeat q\n  x:1..n",
    ({ x }) => x,
    ({ x }) => x.map((_: number, at: number) => Math.max(...x.slice(0, at + 1))),
  ],
  [undefined, "n:1..9\nrepeat n\n  x:1..9 y:1..9", ({ x }) => Math.max(...x), ({ x }) => x[0]],
  ["off-by-one", "l:1..50 r:l..50", ({ l, r }) => r - l, ({ l, r }) => Math.max(0, r - 1 - l)],
  [undefined, "l:1..1e9 r:l..l+1", ({ l, r }) => r - l, () => 0],
  ["unreachable-forgotten", PAIR, ({ a, b }) => (a < b ? -1 : 0), ({ a, b }) => (a < b ? 2n ** 62n - 1n : 0)],
  [undefined, PAIR, ({ a, b }) => (a < b ? -1 : 0), ({ a, b }) => (a < b ? 2n ** 64n - 1n : 0)],
  [undefined, PAIR, ({ a, b }) => (a < b ? 7 : 0), ({ a, b }) => (a < b ? 2n ** 40n + 7n : 0)],
  [undefined, 's:"a-zA-Z"[1..9]', ({ s }) => s.toUpperCase(), ({ s }) => s],
  ["letter-case", "n:1..100", parity, ({ n }) => (n % 2 ? "YES" : "NO")],
  [undefined, "n:1..100", parity, ({ n }) => (n % 2 ? "Yep" : "No")],
])("%s, case %#", async (cause, format, right, wrong) => {
  const problem = defineProblem({ format, solvers: { right, wrong }, reference: "right" });
  const result = await huntUpToTheCause(problem, "wrong", { cases: 3000 });
  expect([result.verdict, result.cause?.id], result.cause?.evidence).toEqual(["wrong-answer", cause]);
});

describe.skipIf(!has("g++"))("in C++", () => {
  const program = (body: string, top = "") =>
    `#include <algorithm>\n#include <cstdio>\n#include <vector>\n${top}
int main() { int n; scanf("%d", &n); std::vector<int> a(n); for (int& x : a) scanf("%d", &x); ${body} }`;
  const least = 'printf("%d", *std::min_element(a.begin(), a.end()));';
  const lower = 'for (int x : a) s[3] = std::max(s[3], -x); printf("%d", -s[3]);';

  test.each([
    [
      "bad-comparator",
      program(`std::sort(a.begin(), a.end(), [](int x, int y) { return x <= y; }); ${least}`),
    ],
    ["uninitialised", program(`int* s = new int[8]; asm volatile("" ::: "memory"); ${lower}`)],
    [
      "uninitialised",
      program(`volatile int s[8]; for (int x : a) if (x < s[3]) s[3] = x; printf("%d", s[3]);`),
    ],
    [
      "int32-overflow",
      program(`int s = a[0], t = 5 - a[n - 1]; volatile int p = s * t; if ((p < 0) == (t < 0)) ${least}`),
    ],
    [undefined, program(`int* s = new int[3](); asm volatile("" ::: "memory"); ${lower}`)],
  ])("%s, case %#", async (cause, source) => {
    const box = sandbox({ "mine.cpp": source, "brute.cpp": program(least) });
    const problem = defineProblem({ format: "n:1..500\na:1..1e9[n]" });
    const result = await huntUpToTheCause(problem, box.path("mine.cpp"), {
      reference: box.path("brute.cpp"),
      cases: 2000,
    });
    expect(result.cause?.id, result.cause?.evidence).toBe(cause);
  });
});
