import { expect, test } from "vitest";
import { defineProblem } from "../judge/problem/define-problem.js";
import { entryOf, runOf } from "../testing/runs.js";
import { bench } from "./bench.js";
import { toMarkdown } from "./tables/markdown.js";
import { runTables } from "./tables/summary.js";

test("only right answers are ranked, and whatever overruns or throws is named", async () => {
  type Input = { a: number[] };
  const solvers = {
    right: ({ a }: Input) => Math.max(...a),
    sorter: ({ a }: Input) => a.sort((x, y) => y - x)[0],
    wrong: ({ a }: Input) => Math.min(...a),
    endless() {
      for (;;);
    },
    thrower: () => JSON.parse(""),
  };
  const problem = defineProblem({ format: "a:1..1e9[100]", solvers, reference: "right" });
  const { workloads } = await bench(problem, { rounds: 1, budgetSeconds: 3, shapes: ["ends"] });
  expect(workloads[0].entries.map(({ result }) => result.state)).toEqual([
    "timed",
    "timed",
    "wrong",
    "over-budget",
    "failed",
  ]);
});

test("the ratios are never against a solver that is wrong on another workload", async () => {
  type Input = { a: number[] };
  const solvers = {
    first: ({ a }: Input) => a[0],
    largest: ({ a }: Input) => Math.max(...a),
    reference: ({ a }: Input) => Math.max(...a),
  };
  const shapes = { falling: () => "2 1\n", rising: () => "1 2\n" };
  const problem = defineProblem({ format: "a:1..9[2]", solvers, shapes, reference: "reference" });
  const options = { rounds: 1, solvers: ["first", "largest"], shapes: Object.keys(shapes) };
  const { workloads } = await bench(problem, options);
  expect(workloads.map(({ yardstick }) => yardstick)).toEqual(["largest", "largest"]);
});

test("few samples show a range, and enough show an interval", () => {
  const rowsOf = (rounds: number) =>
    runTables(runOf(entryOf("bits", 1, { rounds }), entryOf("queue", 20, { rounds })))[0];
  expect(rowsOf(1).rows[0].cells).toContain("1 sample");
  expect([rowsOf(3).headings[2], rowsOf(3).rows[0].cells.at(-1)]).toEqual(["range", "20.0×"]);
  expect([rowsOf(9).headings[2], rowsOf(9).rows[0].cells[2]]).toEqual(["95%", "0.980–1.03"]);
});

test("a name stays text in Markdown", () => {
  const markdown = toMarkdown([], runTables(runOf(entryOf("a|<b>*[c](d)\n.cpp", 1))));
  expect(markdown).toContain("| ✓ a\\|\\<b\\>\\*\\[c\\](d) .cpp |");
});
