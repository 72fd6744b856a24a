/** Random formats with every construct, each with a check of its inputs that shares no code with the product. */

import assert from "node:assert/strict";
import { Random } from "../foundation/random.js";

/** Reads its own lines of the input, given the n of its block, and asserts their rules. */
type Check = (input: Lines, n: number) => void;
/** In the notation, `N` is the block's size and `$` makes a name unique. */
type Piece = [notation: string, check: Check];

class Lines {
  constructor(readonly left: string[]) {}

  words() {
    const line = this.left.shift();
    assert(line !== undefined && !/^ | $| {2}/.test(line));
    return line ? line.split(" ") : [];
  }

  ints(count: number | undefined, min: number, max: number) {
    const words = this.words();
    assert(words.length === (count ?? words.length) && words.every((word) => /^(0|-?[1-9]\d*)$/.test(word)));
    assert(words.every((word) => Number(word) >= min && Number(word) <= max));
    return words.map(Number);
  }

  rows(count: number, width: number, min: number, max: number) {
    return Array.from({ length: count }, () => this.ints(width, min, max));
  }

  texts(count: number, pattern: string) {
    const texts = Array.from({ length: count }, () => this.words().join(" "));
    assert(texts.every((text) => new RegExp(`^(?:${pattern})$`).test(text)));
    return texts;
  }
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const areDistinct = (values: unknown[]) => new Set(values.map(String)).size === values.length;
const inTurn = <T>(values: T[], holds: (a: T, b: T) => boolean) =>
  values.slice(1).every((value, at) => holds(values[at], value));
const occurrences = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Whether a path leads from u to v, by Floyd and Warshall. */
function closure(n: number, edges: number[][]) {
  const reaches = Array.from({ length: n + 1 }, () => Array<boolean>(n + 1).fill(false));
  for (const [u, v] of edges) reaches[u][v] = true;
  for (const k of reaches.keys())
    for (const row of reaches) for (const v of row.keys()) row[v] ||= row[k] && reaches[k][v];
  return reaches;
}

function graphPiece(words: string): Piece {
  const has = (word: string) => words.includes(word);
  const check: Check = (input, n) => {
    const [m] = input.ints(1, 0, 12);
    const first = has("from 0") ? 0 : 1;
    const edges = input.rows(m, 2, first, n - 1 + first).map((edge) => edge.map((end) => end + 1 - first));
    assert(edges.every(([u, v]) => (has("loops") || u !== v) && (!has("ascending") || u <= v)));
    assert(has("multi") || areDistinct(has("directed") ? edges : edges.map((edge) => edge.toSorted())));
    const linked = closure(n, [...edges, ...edges.map(([u, v]) => [v, u])]);
    const parts = linked.filter((row, u) => u > 0 && !row.slice(0, u).includes(true)).length;
    assert(!has("connected") || parts === 1);
    if (has("acyclic"))
      assert(has("directed") ? closure(n, edges).every((row, u) => !row[u]) : m === n - parts);
  };
  return [`m$:0..12\ne$:graph[N][m$] ${words}`, check];
}

export const PIECES: Piece[] = [
  ["k$:1..2^4-1\na$:-k$..k$[2*N]", (input, n) => input.ints(1, 1, 15).map((k) => input.ints(2 * n, -k, k))],
  [
    "k$:0..min(5,N*(N-1)/2)\na$:1..N%3+abs(1-N)[k$]",
    (input, n) => input.ints(input.ints(1, 0, Math.min(5, (n * (n - 1)) / 2))[0], 1, (n % 3) + n - 1),
  ],
  ["k$:1..N\na$:1..9[N-k$]", (input, n) => input.ints(n - input.ints(1, 1, n)[0], 1, 9)],
  ['"go" 7 op$:{add,del,+} "-1"', (input) => input.texts(1, "go 7 (add|del|\\+) -1")],
  [
    "t$:{5,1,2}\na$:{x,y}[t$]",
    (input) =>
      input.texts(
        1,
        Array(Number(input.texts(1, "[125]")[0]))
          .fill("[xy]")
          .join(" "),
      ),
  ],
  [
    "p$:-0.5..0.99[N] decimals 2\nwhere sum(p$) <= 1.5",
    (input, n) =>
      assert(
        sum(
          input
            .texts(1, Array(n).fill("(-0\\.([0-4]\\d|50)|0\\.\\d\\d)").join(" "))[0]
            .split(" ")
            .map((p) => Math.round(100 * Number(p))),
        ) <= 150,
      ),
  ],
  [
    'repeat N as i$\n  one of as kind$\n    1 x$:1..N\n    2 x$:1..i$-1 k$:1..3 a$:0..1[k$]\n    "ask" s$:"ab"[1..2]\n  where x$ != 2\nwhere count(kind$,3) >= 1',
    (input, n) => {
      const rows = input
        .texts(n, "1 \\d+|2 \\d+ (1 [01]|2( [01]){2}|3( [01]){3})|ask [ab]{1,2}")
        .map((row) => row.split(" "));
      assert(
        rows.every(
          ([kind, x], at) =>
            kind === "ask" || (x !== "2" && Number(x) >= 1 && Number(x) <= (kind === "1" ? n : at)),
        ),
      );
      assert(rows.some(([kind]) => kind === "ask"));
    },
  ],
  ["p$:1..i$[N-1] as i$", (input, n) => assert(input.ints(n - 1, 1, n).every((p, at) => p <= at + 1))],
  [
    "repeat 0..6\n  a$:0..2 b$:0..2\n0 0",
    (input) => {
      let rounds = 0;
      while (sum(input.ints(2, 0, 2)) > 0) assert(++rounds <= 6);
    },
  ],
  ["a$:1..9[0..N]", (input, n) => assert(input.ints(undefined, 1, 9).length <= n)],
  [
    's$:"a-c"[0..N]\nu$:"a-c"[0..2]\nwhere s$ != u$',
    (input, n) => assert(input.texts(1, `[a-c]{0,${n}}`)[0] !== input.texts(1, "[a-c]{0,2}")[0]),
  ],
  ['w$:"ab"[N][1..4]\nwhere distinct(w$)', (input, n) => assert(areDistinct(input.texts(n, "[ab]{1,4}")))],
  [
    's$:"a-z"[1..5]\nx$:1..s$ y$:1..len(s$)',
    (input) => input.ints(2, 1, input.texts(1, "[a-z]{1,5}")[0].length),
  ],
  [
    "p$:perm[N] from 0\nwhere p$[j] != j-1 for j in 2..N",
    (input, n) =>
      assert(input.ints(n, 0, n - 1).every((p, at, all) => (at === 0 || p !== at) && areDistinct(all))),
  ],
  [
    "e$:tree[N] ascending from 0",
    (input, n) =>
      assert(
        input.rows(n - 1, 2, 0, n - 1).every(
          ([u, v], _, all) =>
            u < v &&
            !closure(n, [...all, ...all.map(([a, b]) => [b, a])])[0]
              .slice(0, n)
              .includes(false),
        ),
      ),
  ],
  ...[
    "directed",
    "directed acyclic multi",
    "multi loops connected",
    "acyclic",
    "ascending from 0 loops",
    "directed acyclic connected",
  ].map(graphPiece),
  [
    "repeat N\n  x$:0..3 y$:0..3\n  where x$ != y$ and (x$ < 3 or y$ % 2 == 0)\nwhere distinct(x$,y$)",
    (input, n) => {
      const rows = input.rows(n, 2, 0, 3);
      assert(areDistinct(rows) && rows.every(([x, y]) => x !== y && (x < 3 || y % 2 === 0)));
    },
  ],
  [
    "total$:1..1e12\na$:1..1e12[N]\nwhere sum(a$) == total$ and a$[j] != a$[j+1] for j in 1..N-1",
    (input, n) => {
      const [[total], a] = [input.ints(1, 1, 1e12), input.ints(n, 1, 1e12)];
      assert((n === 1 || sum(a) === total) && inTurn(a, (x, y) => x !== y));
    },
  ],
  [
    "repeat N\n  l$:1..100 r$:l$..100\nwhere r$[j] < l$[j+1] for j in 1..N-1",
    (input, n) => {
      const rows = input.rows(n, 2, 1, 100);
      assert(rows.every(([l, r]) => l <= r) && inTurn(rows, (a, b) => a[1] < b[0]));
    },
  ],
  [
    "m$:1..9\nc$:1..m$[N]\nwhere count(c$,j) >= 1 for j in 1..m$",
    (input, n) => input.ints(1, 1, 9).map((m) => assert(new Set(input.ints(n, 1, m)).size === m)),
  ],
  [
    'g$:".#SG"[N][3]\nwhere count(g$,"S") == 1 == count(g$,"G")\nwhere g$[1][1] != "#"',
    (input, n) => {
      const cells = input.texts(n, "[.#SG]{3}").join("");
      assert(occurrences(cells, /S/g) === 1 && occurrences(cells, /G/g) === 1 && cells[0] !== "#");
    },
  ],
  [
    "d$:0..9[N][N]\nwhere d$[j][h] == d$[h][j] and d$[j][j] == 0 for j in 1..N for h in 1..N",
    (input, n) =>
      assert(
        input
          .rows(n, n, 0, 9)
          .every((row, j, d) => row[j] === 0 && row.every((value, h) => value === d[h][j])),
      ),
  ],
  [
    "repeat N\n  t$:1..50 v$:-9..9\nwhere sorted(t$) and min(v$) < 0 and not max(t$) == 50",
    (input, n) => {
      const rows = input.rows(n, 2, -9, 49);
      assert(
        inTurn(rows, (a, b) => a[0] <= b[0]) &&
          rows.some(([, v]) => v < 0) &&
          rows.every(([t, v]) => t >= 1 && v <= 9),
      );
    },
  ],
  [
    "repeat N\n  k$:0..9 h$:0..9\n  a$:1..9[k$] sorted distinct\nsum k$+h$ <= 2*N",
    (input, n) => {
      const sizes = Array.from({ length: n }, () => {
        const [k, h] = input.ints(2, 0, 9);
        assert(inTurn(input.ints(k, 1, 9), (a, b) => a < b));
        return k + h;
      });
      assert(sum(sizes) <= 2 * n);
    },
  ],
  [
    'w$:"ab"[N][1..4] inline z$:"xy"[2][3] inline',
    (input, n) => input.texts(1, `([ab]{1,4} ){${n}}[xy]{3} [xy]{3}`),
  ],
  [
    'empty line\nw$:"ab"[1..3][2] inline',
    (input) => [input.texts(1, ""), input.texts(1, "[ab]{2}( [ab]{2}){0,2}")],
  ],
  [
    "l$:-10^25..10^25 r$:7..1e30[N]\nwhere l$ < r$[1] and l$ % 3 == 0",
    (input, n) => {
      const [l, ...r] = input.texts(1, `(0|-?[1-9]\\d*)( [1-9]\\d*){${n}}`)[0].split(" ").map(BigInt);
      assert(
        l ** 2n <= 10n ** 50n &&
          l < r[0] &&
          l % 3n === 0n &&
          r.every((value) => value >= 7n && value <= 10n ** 30n),
      );
    },
  ],
  [
    's$:"()[]"[2*N] t$:"()x"[1..9]\nwhere balanced(s$) and balanced(t$)',
    (input, n) => {
      const reduced = (text: string): string =>
        /\(\)|\[]|x/.test(text) ? reduced(text.replace(/\(\)|\[]|x/, "")) : text;
      assert(reduced(input.texts(1, `\\S{${2 * n}} \\S{1,9}`)[0]) === " ");
    },
  ],
  [
    "p$:14..5000 q$:1..5000[N]\nwhere prime(p$) and prime(q$)",
    (input, n) => {
      const divisorsOf = (value: number) =>
        Array.from({ length: value }, (_, at) => at + 1).filter((other) => value % other === 0);
      assert(
        input
          .ints(n + 1, 1, 5000)
          .every((value, at) => divisorsOf(value).length === 2 && (at > 0 || value > 14)),
      );
    },
  ],
  [
    "repeat N+2\n  x$:-20..20 y$:0..1e6\nwhere convex(x$,y$)",
    (input, n) => {
      const corners = input.rows(n + 2, 2, -20, 1e6);
      for (const [at, [ax, ay]] of corners.entries()) {
        const [bx, by] = corners[(at + 1) % corners.length];
        assert(
          ax <= 20 && corners.filter(([x, y]) => (bx - ax) * (y - ay) > (by - ay) * (x - ax)).length === n,
        );
      }
    },
  ],
  [
    "a$:2..60[N]\nb$:2..60[N]\nwhere gcd(a$[j],b$[j]) == 1 and a$[j] > 50 for some j in 1..N",
    (input, n) => {
      const [a, b] = input.rows(2, n, 2, 60);
      const gcd = (x: number, y: number): number => (y ? gcd(y, x % y) : x);
      assert(a.some((value, at) => value > 50 && gcd(value, b[at]) === 1));
    },
  ],
];

export function checkedFormat(seed: number) {
  const random = new Random(`checked/${seed}`);
  // Each piece has its turn, beside some others.
  const pieces = [
    PIECES[seed % PIECES.length],
    ...Array.from({ length: random.below(3) }, () => random.pick(PIECES)),
  ];
  const [isEven, hasTests] = [random.oneIn(4), random.oneIn(3)];
  const block = [
    `n:1..8${isEven ? "\nwhere n % 2 == 0" : ""}`,
    ...pieces.map(([notation], index) => notation.replaceAll("$", String(index)).replaceAll("N", "n")),
  ].join("\n");
  const check = (text: string) => {
    const input = new Lines(text.split("\n"));
    for (let tests = hasTests ? input.ints(1, 1, 4)[0] : 1; tests > 0; tests--) {
      const [n] = input.ints(1, 1, 8);
      assert(!isEven || n % 2 === 0);
      for (const [, checkPiece] of pieces) checkPiece(input, n);
    }
    assert.deepEqual(input.left, [""]);
  };
  return { notation: hasTests ? `tests:1..4\nrepeat tests\n${block.replace(/^/gm, "  ")}` : block, check };
}
