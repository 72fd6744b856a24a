import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../foundation/random.js";
import { generateWorkload } from "../generators/cases/workloads.js";
import { exactSolvers, type Problem } from "../judge/problem/problem.js";
import { flu, infection, life } from "./catalog.js";

const FAST = ["queue", "ring", "bits"];
const answer = (problem: Problem, solver: string, text: string) =>
  problem.print(problem.solvers[solver].solve(problem.parse(text)));

test.each([
  [life, ["1 1 1", "0 0", "1 0 1", "0 0 0"]],
  [infection, ["10", "16"]],
  [flu, ["16"]],
] as const)("the statement's samples %#", (problem, answers) => {
  for (const solver of exactSolvers(problem)) {
    expect(problem.samples.map((text) => answer(problem, solver, text).trim().replaceAll("\n", " "))).toEqual(
      answers,
    );
  }
});

describe.each(FAST)("%s agrees with naive", (solver) => {
  const side = fc.oneof(fc.integer({ min: 1, max: 6 }), fc.constantFrom(15, 16, 17, 31, 32, 33, 64, 65));
  const time = fc.oneof(
    fc.bigInt(1n, 140n),
    fc.bigInt(1n, 2n ** 63n - 1n),
    fc.constantFrom(2n ** 32n, 8191n, 8192n, 2n ** 63n - 1n),
  );
  const grid = (rows: number, columns: number, cell: (row: number, column: number) => string | number) =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => cell(row, column)).join(""),
    ).join("\n");

  test("on life", () => {
    const queries = fc.array(fc.tuple(fc.nat(), fc.nat(), time), {
      minLength: 1,
      maxLength: 200,
      size: "max",
    });
    const property = fc.property(
      side,
      side,
      fc.array(fc.nat(), { maxLength: 30 }),
      queries,
      (n, m, defects, asked) => {
        const flipped = new Set(defects.map((cell) => cell % (n * m)));
        const cells = grid(n, m, (row, column) => (row + column + Number(flipped.has(row * m + column))) % 2);
        const text = `${n} ${m} ${asked.length}\n${cells}\n${asked.map(([i, j, p]) => `${1 + (i % n)} ${1 + (j % m)} ${p - 1n}`).join("\n")}`;
        expect(answer(life, solver, text)).toBe(answer(life, "naive", text));
      },
    );
    fc.assert(property, { seed: 4, numRuns: 200 });
  });

  test("on infection", () => {
    const pattern = fc.array(fc.constantFrom(..."......##"), { minLength: 1, maxLength: 50 });
    const property = fc.property(
      side,
      pattern,
      fc.array(fc.nat(), { maxLength: 4 }),
      time,
      (n, rooms, ill, day) => {
        const room = (cell: number) =>
          ill.some((other) => other % (n * n) === cell) ? "@" : rooms[cell % rooms.length];
        const text = `${n} ${day}\n${grid(n, n, (row, column) => room(row * n + column))}`;
        expect(answer(infection, solver, text)).toBe(answer(infection, "naive", text));
      },
    );
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

describe.each<Problem>([life, infection])("$name", (problem) => {
  test.each(Object.keys(problem.shapes))("solvers agree on %s, and leave the input as it was", (shape) => {
    const input = problem.adapt(
      generateWorkload(problem, problem.shapes[shape], { rows: 301, columns: 301 }, "1"),
    );
    const before = structuredClone(input);
    const [expected, ...others] = FAST.map((solver) => problem.print(problem.solvers[solver].solve(input)));
    expect(others).toEqual([expected, expected]);
    expect(Object.values(input as object).map(String)).toEqual(Object.values(before as object).map(String));
  });
});

test("bits finds every cell's distance, at every density and with the defects at any edge", () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 130 }), fc.constantFrom(1, 32, 64, 96, 97));
  const place = fc.oneof(fc.nat(), fc.constantFrom(0, -1));
  const defects = fc.array(fc.tuple(place, place), { minLength: 1, maxLength: 40 });
  const property = fc.property(
    side,
    side,
    defects,
    fc.constantFrom(0, 256),
    (rows, columns, places, lateAtFirst) => {
      const cells = new Uint8Array(rows * columns).map(
        (_, at) => (Math.floor(at / columns) + (at % columns)) & 1,
      );
      for (const [row, column] of places)
        cells[((row + rows) % rows) * columns + ((column + columns) % columns)] ^= 1;
      // Each cell is asked about a late step, and about one that may come before it flips. The first queries choose the method.
      const asked = Array.from(
        { length: lateAtFirst + 2 * cells.length },
        (_, query) => (query >> 1) % cells.length,
      );
      const input = {
        rows,
        columns,
        cells,
        queryRows: Int32Array.from(asked, (at) => 1 + Math.floor(at / columns)),
        queryColumns: Int32Array.from(asked, (at) => 1 + (at % columns)),
        querySteps: BigInt64Array.from(asked, (at, query) =>
          BigInt(query % 2 || query < lateAtFirst ? 1000 : (at * 7) % (rows + columns)),
        ),
      };
      expect(life.print(life.solvers.bits.solve(input))).toBe(life.print(life.solvers.ring.solve(input)));
    },
  );
  fc.assert(property, { seed: 6, numRuns: 150, examples: [[96, 96, [[0, 0]], 256]] });
});

test.each(["ring", "bits"])("%s reaches the far corner of the largest grid", (solver) => {
  const side = 4096;
  const cells = new Uint8Array(side * side).map((_, cell) => ((cell >> 12) + cell + Number(cell === 0)) & 1);
  // The far corner is 8189 steps from the nearest flipping cell.
  const querySteps = BigInt64Array.of(8189n, 8190n, 8191n, 8192n, 2n ** 63n - 2n);
  const corner = new Int32Array(5).fill(side);
  const input = { rows: side, columns: side, cells, queryRows: corner, queryColumns: corner, querySteps };
  expect([...life.solvers[solver].solve(input)]).toEqual([0, 1, 0, 1, 1]);

  const town = { side, cells: new Uint8Array(side * side).fill(1).with(0, 2), day: 8190n };
  expect(infection.solvers[solver].solve(town)).toBe(side * side - 1);
});

test("bits refuses a grid that its workspace cannot hold", () => {
  expect(() => infection.solvers.bits.solve({ side: 5000, cells: new Uint8Array(0), day: 1n })).toThrow(
    "past the limit",
  );
});

test("bits is right at every distance where speckled regions meet quiet ones", () => {
  const corner = fc.integer({ min: 97, max: 150 });
  const property = fc.property(
    corner,
    corner,
    fc.integer({ min: 20, max: 90 }),
    fc.nat(),
    (top, left, gap, seed) => {
      const random = new Random(String(seed));
      const [rows, columns] = [random.between(200, 260), random.between(200, 260)];
      const cells = Array.from({ length: rows }, (_, row) =>
        Array.from(
          { length: columns },
          (_, column) => (row + column + Number((row > top || column > left) && random.oneIn(gap))) % 2,
        ).join(""),
      );
      const queries = Array.from(
        { length: 5000 },
        () =>
          `${random.between(1, rows)} ${random.between(1, columns)} ${random.below(random.pick([12, 200]))}`,
      );
      const text = [`${rows} ${columns} ${queries.length}`, ...cells, ...queries].join("\n");
      expect(answer(life, "bits", text)).toBe(answer(life, "queue", text));
    },
  );
  fc.assert(property, { seed: 6, numRuns: 20 });
});
