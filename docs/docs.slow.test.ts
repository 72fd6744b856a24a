/** The docs' own examples, run as they are printed. */

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { printInput } from "../format/io/print.js";
import { generateWorkload } from "../generators/cases/workloads.js";
import { defineProblem } from "../judge/problem/define-problem.js";
import { has, MAIN, ROOT, sandbox } from "../testing/sandbox.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** The commands of a page and the changes that it has the reader make, in order. */
function stepsOf(page) {
  return [...read(page).matchAll(/^```(console|\w+ file=(\S+))\n(.*?)^```/gms)].flatMap(([, , file, text]) =>
    file
      ? { file, text }
      : [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({
          command,
          shown,
        })),
  );
}

/** A diff of one line, or a function that takes the place of a skeleton's own. */
function changed(source, text) {
  const [, removed, added] = /^-(.*)\n\+(.*)\n$/.exec(text) ?? [];
  return removed ? source.replace(removed, added) : source.replace(/^def \w+\(.*\n(?: .*\n)+/m, text);
}

/** Where the clock has a say, only the marks and the words that follow them must be as shown. */
const IS_TIMED = /\d s\b| ms /;
const marksIn = (output) => output.match(/^[✓✗?–] \D\S*|^[✓✗?–](?= \d)/gm)?.sort();

/** A slower machine tries fewer inputs, and adds fewer to a package. */
const withoutCounts = (output) =>
  output.replace(/\s+/g, " ").replace(/[\d,]+(?= (?:of|further|inputs|tests|cases)\b)/g, "N");

test.skipIf(!has("g++") || !has("python3")).each(PAGES.filter((page) => stepsOf(page).length > 0))(
  "%s can be followed from top to bottom",
  (page) => {
    const box = sandbox({ "bin/gridbench": `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n` });
    cpSync(join(ROOT, "examples"), box.path("examples"), {
      recursive: true,
      filter: (path) => basename(path) !== "results",
    });
    const env = { ...process.env, npm_command: "", PATH: box.path("bin") + delimiter + process.env.PATH };
    let cwd = box.folder;
    for (const { command, shown, file, text } of stepsOf(page)) {
      if (file) writeFileSync(join(cwd, file), changed(readFileSync(join(cwd, file), "utf8"), text));
      else {
        const { stdout, stderr } = spawnSync("bash", ["-c", `{ ${command}; } 2>&1 </dev/null; pwd >&2`], {
          cwd,
          env,
          encoding: "utf8",
        });
        cwd = stderr.trim();
        if (IS_TIMED.test(shown)) expect(marksIn(stdout), `${command}\n${stdout}`).toEqual(marksIn(shown));
        else expect(withoutCounts(stdout), command).toBe(withoutCounts(shown));
      }
    }
  },
  600_000,
);

test.each([
  ["sum", "cause     int32-overflow"],
  ["runs", "when      not distinct(s)"],
  ["paths", "cause     small-infinity"],
])("the example %s is shown with its own format, and is explained", (name, explanation) => {
  expect(read("docs/examples.md")).toContain(read(`examples/${name}/${name}.format`));
  expect(stepsOf("docs/examples.md").find(({ command }) => command.includes(name)).shown).toContain(
    explanation,
  );
});

test.skipIf(!has("g++") || !has("python3"))("the JSON that scripts are shown is a hunt's", async () => {
  const names = ["problem.format", "tests/1.in", "tests/1.out", "mine.cpp", "brute.py"];
  const box = sandbox(Object.fromEntries(names.map((name) => [name, read(`examples/stock/${name}`)])));
  const shown = JSON.parse(/```json\n(.*?)```/s.exec(read("docs/scripts.md"))[1]);
  expect(await box.json("hunt", "mine.cpp", "--seed", "1")).toMatchObject(shown);
});

test.each([...PAGES, "CHANGELOG.md"])("the prose of %s is wrapped at 100 columns", (page) => {
  const prose = read(page).replace(/^```.*?^```/gms, "");
  expect(prose.match(/^(?![|!]).{101,}/gm)).toBeNull();
});

test("the README's problem module is checked, and its bug is found", async () => {
  const box = sandbox({ "largest.problem.ts": /```ts\n(.*?)```/s.exec(read("README.md"))[1] });
  expect(await box.json("check", "largest.problem.ts", "--seed", "1")).toMatchObject({
    problems: [{ disagreement: { solver: "sorted" } }],
  });
});

test("the library's examples compile and run", () => {
  const [solve, hunt, bench] = [...read("docs/library.md").matchAll(/```ts\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const box = sandbox({
    "package.json": '{"type":"module"}',
    "solve.ts": solve,
    "hunt.test.ts": hunt,
    "bench.ts": bench,
    "node_modules/.keep": "",
  });
  symlinkSync(ROOT, box.path("node_modules/gridbench"));
  symlinkSync(join(ROOT, "node_modules/vitest"), box.path("node_modules/vitest"));
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: box.folder, encoding: "utf8" });

  run(
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "solve.ts",
    "hunt.test.ts",
    "bench.ts",
  );
  expect(run(process.execPath, "solve.js")).toBe("1\n\n");
  expect(run(process.execPath, "bench.js")).toContain("The 2 marked ✓ agree");
  const report = run(
    join(ROOT, "node_modules/.bin/vitest"),
    "run",
    "hunt.test.ts",
    "--reporter=json",
    "--testTimeout=100000",
  );
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 2 });
});

test.each([...PAGES, "CHANGELOG.md"])("the links in %s lead somewhere", (page) => {
  const anchorsOf = (path) =>
    read(path)
      .match(/(?<=^#+ ).*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const isBroken = ([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  };
  expect(
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(isBroken).map(([link]) => link),
  ).toEqual([]);
});

const COOKBOOK = [
  ...read("docs/formats.md")
    .split("## Cookbook")[1]
    .split("\n## ")[0]
    .matchAll(/^\| (.*) \| (`.*`) \|$/gm),
];

test.each(COOKBOOK.map(([, sentence, cell]) => [sentence, cell]))(
  "the cookbook's line for %s generates and reads back",
  (_, cell) => {
    const lines = [...cell.matchAll(/(>*) ?`([^`]*)`/g)].map(
      ([, depth, line]) => "  ".repeat(depth.length) + line,
    );
    const problem = defineProblem({ format: lines.join("\n") });
    const input = generateWorkload(problem, problem.shapes.random, { rows: 30, columns: 30 }, "1");
    expect(problem.parse(printInput(problem.format, input))).toEqual(problem.adapt(input));
  },
);

describe.skipIf(!has("python3"))("a worked helper finds a bug, and passes a right program", () => {
  const longest = `
n, a = int(input()), list(map(int, input().split()))
best = []
for i in range(n):
    best.append(max((b for b in best if a[b[-1]] < a[i]), key=len, default=[]) + [i])
picked = max(best, key=len)
print(len(picked))
`;
  const bisect = `
lo, hi = 1, int(input())
while lo < hi:
    print("?", (lo + hi) // 2, flush=True)
    lo, hi = (lo, (lo + hi) // 2) if input() == "1" else ((lo + hi) // 2 + 1, hi)
print("!", lo)
`;
  test.each([
    ["checker", `${longest}print(*[i + 1 for i in picked])`, ["] < a[", "] <= a["], { "brute.py": longest }],
    ["interactor", bisect, ["lo < hi", "lo + 1 < hi"], {}],
  ])("the %s", async (role, right, [good, bad], others) => {
    const [, format, filled] =
      /```\n(.*?)```.*?```python\n(.*?)```/s.exec(read("docs/helpers.md").split(`## A worked ${role}`)[1]) ??
      [];
    const box = sandbox({
      ...others,
      "problem.format": format,
      "right.py": right,
      "wrong.py": right.replace(good, bad),
    });
    const hunt = (file) => box.json("hunt", file, "--seed", "1", "--cases", "60", "--no-explain");
    await box.run("new", `${role}.py`);
    await expect(hunt("right.py")).rejects.toThrow(/exit 2.*not filled in/s);
    box.write(`${role}.py`, changed(readFileSync(box.path(`${role}.py`), "utf8"), filled));
    expect(await hunt("right.py")).toMatchObject({ verdict: "pass", isEarned: true });
    expect(await hunt("wrong.py")).toMatchObject({ verdict: "wrong-answer" });
  });
});
