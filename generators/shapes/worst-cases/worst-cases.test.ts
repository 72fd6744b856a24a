import { describe, expect, test } from "vitest";
import { printInput } from "../../../format/io/print.js";
import { defineProblem } from "../../../judge/problem/define-problem.js";
import { generateWorkload } from "../../cases/workloads.js";
import { highlyCompositeUpTo } from "../../values/highly-composite.js";

const N = 3000;
// biome-ignore lint/suspicious/noExplicitAny: each format has its own fields
type Values = Record<string, any>;

/** Read back from its text, so it is valid too. */
function made(format: string, shape: string): Values {
  const problem = defineProblem<Values>({ format });
  return problem.parse(
    printInput(problem.format, generateWorkload(problem, problem.shapes[shape], undefined, "1")),
  );
}

/** Each of these counts the steps of the code that a shape is meant to defeat. */
function quicksort(pivotOf: (a: number[], from: number, to: number) => number) {
  return ({ a }: Values) => {
    let steps = 0;
    for (const parts = [[0, a.length - 1]]; parts.length > 0; ) {
      const [from, to] = parts.pop() ?? [];
      if (from >= to) continue;
      const pivot = pivotOf(a, from, to);
      let [left, right] = [from, to];
      while (left <= right) {
        while (a[left] < pivot) left++;
        while (a[right] > pivot) right--;
        if (left <= right) [a[left++], a[right--]] = [a[right], a[left]];
      }
      steps += to - from;
      parts.push([from, right], [left, to]);
    }
    return steps;
  };
}

function chainedHashing({ a }: Values) {
  const chains = new Map<number, Set<number>>();
  return a.reduce((steps: number, key: number) => {
    const chain = (chains.get(key % 5087) ?? new Set()).add(key);
    chains.set(key % 5087, chain);
    return steps + chain.size;
  }, 0);
}

function dictProbes({ a }: Values) {
  const slots = new Array(4096);
  let steps = 0;
  for (const key of a) {
    let [slot, perturb] = [key % 4096, key];
    for (; slots[slot] !== undefined && slots[slot] !== key; steps++) {
      perturb >>= 5;
      slot = (5 * slot + 1 + perturb) % 4096;
    }
    slots[slot] = key;
  }
  return steps;
}

function unionFind({ n, edges }: Values) {
  const parent = Array.from({ length: n + 1 }, (_, vertex) => vertex);
  let steps = 0;
  const find = (start: number) => {
    let vertex = start;
    for (; parent[vertex] !== vertex; steps++) vertex = parent[vertex];
    return vertex;
  };
  for (const [u, v] of edges) parent[find(u)] = find(v);
  return steps;
}

function shortestPaths(takesNearest: boolean) {
  return ({ n, edges, w }: Values) => {
    const next = Array.from({ length: n + 1 }, (): number[][] => []);
    for (const [at, [u, v]] of edges.entries()) {
      next[u].push([v, w[at]]);
      next[v].push([u, w[at]]);
    }
    const distances = new Array(n + 1).fill(Number.POSITIVE_INFINITY).with(1, 0);
    const waiting = new Set([1]);
    let steps = 0;
    for (const queue = [[1, 0]]; queue.length > 0; ) {
      const first = takesNearest
        ? queue.reduce((best, entry, at) => (entry[1] < queue[best][1] ? at : best), 0)
        : 0;
      const [[u]] = queue.splice(first, 1);
      waiting.delete(u);
      steps += next[u].length;
      for (const [v, weight] of next[u]) {
        if (distances[u] + weight >= distances[v]) continue;
        distances[v] = distances[u] + weight;
        if (takesNearest || !waiting.has(v)) queue.push([v, distances[v]]);
        waiting.add(v);
      }
    }
    return steps;
  };
}

const LIST = `n:1..${N}\na:1..1e9[n]`;
const GRAPH = `n:2..${N} m:1..${2 * N}\nedges:graph[n][m] connected w:1..1e9`;

describe("a worst case takes twenty times the steps of a random input", () => {
  test.each<[string, string, (input: Values) => number]>([
    ["quicksort-middle", LIST, quicksort((a, from, to) => a[(from + to) >> 1])],
    ["quicksort-middle", `n:1..${N}\na:perm[n]`, quicksort((a, from, to) => a[(from + to) >> 1])],
    [
      "quicksort-median",
      LIST,
      quicksort((a, from, to) => [a[from], a[(from + to + 1) >> 1], a[to]].sort((x, y) => x - y)[1]),
    ],
    ["hash-collisions", "n:1..5000\na:1..1e9[n]", chainedHashing],
    ["dict-collisions", LIST, dictProbes],

    ["stale-entries", GRAPH, shortestPaths(true)],
    ["many-relaxations", GRAPH.replace(`${N} m:1..${2 * N}`, "1000 m:1..2000"), shortestPaths(false)],
  ])("%s", (shape, format, stepsOf) => {
    expect(stepsOf(made(format, shape))).toBeGreaterThan(20 * stepsOf(made(format, "random")));
  });
});

test("a union-find with no compression walks a quarter of all pairs", () => {
  expect(unionFind(made(`n:2..${N}\nedges:tree[n]`, "deep-union-find"))).toBeGreaterThan(N ** 2 / 4);
});

test("the words are Fibonacci's and Thue and Morse's", () => {
  expect(made('s:"ab"[1..2000]', "fibonacci").s).toMatch(/^abaababaabaab/);
  expect(made('s:"ab"[1..2000]', "thue-morse").s).toMatch(/^abbabaabbaababba/);
});

test("the number with the most divisors is found", () => {
  expect([1n, 100n, 10n ** 9n, 10n ** 18n].map(highlyCompositeUpTo)).toEqual([
    1n,
    60n,
    735134400n,
    897612484786617600n,
  ]);
});

test("edges that no graph rule binds get the graphs' worst cases too", () => {
  const { u, v } = made(`n:2..${N} m:1..${N}\nrepeat m\n  u:1..n v:1..n`, "deep-union-find");
  expect([u.slice(0, 3), v.slice(0, 3)]).toEqual([
    [1, 1, 1],
    [2, 3, 4],
  ]);
});

test("naive matching compares a quarter of all pairs", () => {
  const { s, p } = made(`n:1..${N} m:1..n\ns:"a-z"[n]\np:"a-z"[m]`, "many-matches");
  expect([s, p]).toEqual(["a".repeat(N), "a".repeat(N / 2)]);
});

test("a kind of query may come before an edge's ends", () => {
  const { t, u, v } = made(`n:2..${N} q:1..${N}\nrepeat q\n  t:0..1 u:1..n v:1..n`, "deep-union-find");
  expect([new Set(t), u.slice(0, 3), v.slice(0, 3)]).toEqual([new Set([0, 1]), [1, 1, 1], [2, 3, 4]]);
});

test("a union-find's queries may be alternatives", () => {
  const format = `n:2..${N} q:1..${N}\nrepeat q\n  one of\n    1 u:1..n v:1..n\n    2 x:1..1e9`;
  expect(made(format, "deep-union-find").v.slice(0, 3)).toEqual([2, 3, 4]);
});

test("a range is no edge, and a weight is no kind of query", () => {
  const format = `n:2..${N}\nrepeat n\n  l:1..n r:l..n x:1..n\nrepeat n\n  w:1..1e9 u:1..n v:1..n`;
  const { r, w, v } = made(format, "deep-union-find");
  expect([r[0], w[0], v[0]]).toEqual([N, 1e9, 2]);
});

test("the pattern is the shorter string, though it comes first", () => {
  const { s, p } = made(`m:1..${N} n:m..${N}\np:"a-z"[m]\ns:"a-z"[n]`, "many-matches");
  expect([p.length, s.length]).toEqual([N / 2, N]);
});

test.each(["deep-union-find", "stale-entries", "many-relaxations"])(
  "%s takes no time for vertices that no edge can reach",
  (shape) => {
    const { v } = made(`n:1e17..1e18 m:1..${N}\nrepeat m\n  u:1..n v:1..n w:1..1e9`, shape);
    expect(Math.max(...v.map(Number))).toBeLessThanOrEqual(N + 1);
  },
);

test.each(["tree[n]", "graph[n][n-1] directed multi"])(
  "far-apart puts s and t at the ends of a %s",
  (graph) => {
    const problem = defineProblem({ format: `n:2..${N}\ne:${graph}\ns:1..n t:1..n` });
    for (const seed of ["1", "2", "3", "4"]) {
      const text = printInput(
        problem.format,
        generateWorkload(problem, problem.shapes["far-apart"], undefined, seed),
      );
      const [, ...edges] = text
        .trim()
        .split("\n")
        .map((line) => line.split(" "));
      const [s, t] = edges.pop();
      const ways = graph.includes("directed") ? edges : [...edges, ...edges.map(([u, v]) => [v, u])];
      const distances = new Map([[s, 0]]);
      for (const [at, distance] of distances)
        for (const [u, v] of ways) if (u === at && !distances.has(v)) distances.set(v, distance + 1);
      expect(distances.get(t)).toBe(N - 1);
    }
  },
);
