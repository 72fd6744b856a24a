import { expect, test } from "vitest";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import { Scope } from "../../format/scope.js";
import { valuesOf } from "../../format/table.js";
import { maxOf } from "../../format/values/ranges.js";
import { repairedCase } from "../../generators/case.js";
import { generateCase, planCase } from "../../generators/cases/sequence.js";
import { dropSlice } from "../../generators/edits/drop-slice.js";
import { feasibilityOf } from "../../generators/feasibility.js";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { life } from "../../solvers/catalog.js";
import { randomFormat } from "../../testing/random-formats.js";
import { dropSlices } from "./drop-slices.js";
import { lowerValues } from "./lower-values.js";
import { shrink } from "./shrink.js";

async function shrunk<Input>(notation: string, text: string, fails: (input: Input) => boolean) {
  const { format, adapt } = defineProblem<Input>({ format: notation });
  const { table } = await shrink(format, readInput(format, text), async (candidate) =>
    fails(adapt(candidate.table)),
  );
  return printInput(format, table).trim().replaceAll("\n", " / ");
}

test("does not stall on parity", async () => {
  expect(await shrunk<{ p: bigint }>("p:1..1e18", "738473847384738472", ({ p }) => p % 2n === 0n)).toBe("2");
  const isOddAndLarge = ({ p }: { p: bigint }) => p % 2n === 1n && p > 123456789012n;
  expect(await shrunk("p:1..1e18", "738473847384738471", isOddAndLarge)).toBe("123456789013");
});

test("trades many small values for few large ones", async () => {
  const overflows = ({ a }: { a: number[] }) => a.reduce((x, y) => x + y) >= 2 ** 31;
  expect(await shrunk("n:1..99\na:-1e9..1e9[n]", `30 ${"80000000 ".repeat(30)}`, overflows)).toMatch(
    /^3 \/ /,
  );
});

test("lowers equal values together", async () => {
  expect(
    await shrunk<{ a: number[] }>(
      "n:1..9\na:1..1e9[n]",
      "4 77 912345 5 912345",
      ({ a }) => new Set(a).size < a.length,
    ),
  ).toBe("2 / 1 1");
});

test("lowers equal values of different names together", async () => {
  const hasK = ({ k, a }: { k: number; a: number[] }) => a.includes(k);
  expect(await shrunk("n:1..9 k:1..1e9\na:1..1e9[n]", "2 912345 77 912345", hasK)).toBe("1 1 / 1");
});

test("isolates one test among many", async () => {
  const text = `40 ${"3 abc ".repeat(25)} 6 xxqzqx ${"2 zz ".repeat(14)}`;
  const format = 't:1..99\nrepeat t\n n:1..9\n s:"a-z"[n]\nsum n <= 200';
  expect(await shrunk<{ s: string[] }>(format, text, ({ s }) => s.some((word) => word.includes("qz")))).toBe(
    "1 / 2 / qz",
  );
});

test("keeps a permutation one, and a tree one", async () => {
  const hasFall = ({ p }: { p: number[] }) =>
    p.some((value, at) => value > p[at + 1] && p[at + 1] > p[at + 2]);
  expect(await shrunk("n:1..9\np:perm[n]", "8 1 2 7 5 3 4 6 8", hasFall)).toBe("3 / 3 2 1");
  const hasFork = ({ e }: { e: number[][] }) =>
    e.flat().some((vertex, _, ends) => ends.filter((end) => end === vertex).length > 2);
  expect(await shrunk("n:1..9\ne:tree[n]", "8 1 2 2 3 3 4 3 5 5 6 6 7 7 8", hasFork)).toMatch(/^4 \/ /);
});

test("indices follow deletions", () => {
  const input = readInput(life.format, "3 2 2\n00\n01\n11\n3 2 9\n1 1 8\n");
  const withoutRow = dropSlice(life.format, input, { size: life.format.integers[0], from: 1, count: 1 });
  expect(printInput(life.format, withoutRow)).toBe("2 2 2\n00\n11\n2 2 9\n1 1 8\n");
});

test("stops when told, and keeps the best so far", async () => {
  let tried = 0;
  const start = readInput(life.format, life.samples[2]);
  const { table, isComplete } = await shrink(
    life.format,
    start,
    async () => ++tried > 0,
    () => tried > 0,
  );
  expect([isComplete, life.adapt(table).rows, life.adapt(table).columns]).toEqual([false, 1, 5]);
});

test("for random formats, the passes' edits keep an input valid, and it shrinks to the least that fails", async () => {
  let [edits, invalid] = [0, 0];
  for (let seed = 0; seed < 80; seed++) {
    const { format, shapes } = defineProblem({ format: randomFormat(seed) });
    const start = generateCase({ format, shapes }, seed, planCase({ format, shapes }, 31));
    // The passes themselves, since `shrink` hands on only what the reader accepts.
    for (const pass of [dropSlices, lowerValues]) {
      const candidates = pass({ format, best: start, effort: 4 });
      for (let next = candidates.next(false); !next.done; next = candidates.next(false)) {
        edits++;
        if (!repairedCase(format, next.value)) invalid++;
      }
    }
    const [size] = format.integers;
    const threshold = valuesOf(start, size)[0] - 1n;
    const { table } = await shrink(
      format,
      start,
      async (candidate) => valuesOf(candidate.table, size)[0] >= threshold,
    );
    const smallest = feasibilityOf(format).range(size, new Scope(format.ranges)).min;
    expect(valuesOf(table, size), randomFormat(seed)).toEqual([maxOf(threshold, smallest)]);
  }
  // An edit may disconnect a graph, for instance, and the reader then turns it away.
  expect(invalid / edits).toBeLessThan(0.1);
});

test("a few numbers that fail only together come down to the first such input", async () => {
  const fails = ({ n, k, s }) => ["8 5 27", "4 3 8"].includes(`${n} ${k} ${s}`);
  expect(await shrunk("n:1..99 k:1..n s:1..999", "8 5 27", fails)).toBe("4 3 8");
});
