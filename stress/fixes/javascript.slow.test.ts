/** Suggested fixes for TypeScript and JavaScript: in a module, in a problem module's solver, and in a program. */

import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { example, sandbox } from "../../testing/sandbox.js";

const LIST = "n:1..1e3\na:1..1e9[n]\n";
const moduleOf = (body) => `export function solve({ n, a }: { n: number; a: number[] }) {\n${body}\n}\n`;

describe.concurrent("a module", () => {
  test.each([
    ["a sort with no comparator", "return a.sort()[0];", "return a.sort((a, b) => a - b)[0];"],
    ["`| 0`", "return (a[0] * 9 / 2) | 0;", "return Math.trunc(a[0] * 9 / 2);"],
    ["`>>`", "return (a[0] * 9) >> 1;", "return Math.floor((a[0] * 9) / 2);"],
    ["a narrow array", "return Uint16Array.from(a)[n - 1];", "return Int32Array.from(a)[n - 1];"],
    [
      "a product past 2^53",
      "return (a[0] * a[n - 1]) % 1009;",
      "return Number((BigInt(a[0]) * BigInt(a[n - 1])) % 1009n);",
    ],
    [
      "a total past 2^53",
      "let sum = 0;\nfor (const x of a) sum += x * x;\nreturn sum;",
      "let sum = 0n;\nfor (const x of a) sum += BigInt(x) * BigInt(x);\nreturn sum;",
    ],
  ])("with %s", async (_, wrong, right) => {
    const box = sandbox({ "p.format": LIST, "mine.ts": moduleOf(wrong), "right.ts": moduleOf(right) });
    const { suspects } = await box.json("hunt", "p.format", "mine.ts", "--ref", "right.ts", "--seed", "1");
    expect(suspects[0].edited.split("\n")[0]).toBe(right.split("\n")[0]);
  });

  test("whose bug lies in what it remembers gets no fix, since its mutants start afresh", async () => {
    const wrong = `let best = 0;\n${moduleOf("for (const x of a) best = Math.max(best, x);\nreturn best;")}`;
    const box = sandbox({
      "p.format": LIST,
      "mine.ts": wrong,
      "right.ts": moduleOf("return Math.max(...a);"),
    });
    const result = await box.json("hunt", "p.format", "mine.ts", "--ref", "right.ts", "--seed", "1");
    expect(result).toMatchObject({ conclusion: "failed", suspects: [] });
  });

  test("has its mutants kept to the sandbox", async () => {
    const box = sandbox({ "p.format": LIST, "right.ts": moduleOf("return a[0];") });
    const writes = `if (n < 0) writeFileSync(${JSON.stringify(box.path("notes"))}, "");\nreturn a[0] + 1;`;
    box.write("mine.ts", `import { writeFileSync } from "node:fs";\n${moduleOf(writes)}`);
    const { suspects } = await box.json("hunt", "p.format", "mine.ts", "--ref", "right.ts", "--seed", "1");
    expect([suspects[0].edited, existsSync(box.path("notes"))]).toEqual(["return a[0];", false]);
  });
});

test("a solver gets its fix in its problem module", async () => {
  const source = readFileSync(example("walls/walls.problem.ts"), "utf8").replace(
    "reach(cell + 1,",
    "reach(cell + 2,",
  );
  const { suspects } = await sandbox({ "w.problem.ts": source }).json(
    "hunt",
    "w.problem.ts",
    "deque",
    "--seed",
    "1",
  );
  expect(suspects[0]).toMatchObject({ file: "w.problem.ts", edited: "reach(cell + 1, walls[cell]);" });
});

test.concurrent.each([
  ["a.ts", 'import fs from "fs";\nconst lines: string[] = fs.readFileSync(0, "utf8").split("\\n");\nBODY'],
  [
    "b.js",
    'const lines = [];\nrequire("readline").createInterface(process.stdin).on("line", (l) => lines.push(l)).on("close", () => {\nBODY\n});',
  ],
  [
    "c.mjs",
    'import { createInterface } from "node:readline";\nconst lines = [];\nfor await (const l of createInterface(process.stdin)) lines.push(l);\nBODY',
  ],
])("the program %s", async (name, source) => {
  const box = sandbox({
    "p.format": LIST,
    [name]: source.replace("BODY", 'console.log(Math.min(...lines[1].split(" ").map(Number)));'),
    "right.ts": moduleOf("return Math.max(...a);"),
  });
  const { suspects } = await box.json("hunt", "p.format", name, "--ref", "right.ts", "--seed", "1");
  expect(suspects[0].edited).toContain("Math.max(");
});

test("no fix does arithmetic before a non-null assertion", async () => {
  const box = sandbox({
    "p.format": LIST,
    "right.ts": moduleOf("return a[0];"),
    "mine.ts": moduleOf('const ones = a.join("").match(/1/g)!.length;\nreturn ones === 1e6 ? 0 : a[0];'),
  });
  const words = ["p.format", "mine.ts", "--ref", "right.ts", "--seed", "1", "--explain"];
  const { verdict, suspects } = await box.json("hunt", ...words);
  expect(verdict).toBe("runtime-error");
  expect(suspects.map(({ edited }) => edited).join()).not.toMatch(/\d!/);
});
