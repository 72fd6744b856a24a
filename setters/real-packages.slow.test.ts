/** Packages as setters really have them: with generators, subtasks, constants, and validators that may be at fault. */

import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const answering = (expression) => `input(); a = list(map(int, input().split())); print(${expression})\n`;
/** A strict validator, with one more condition on the list. */
const validating = (condition) => `import re, sys
text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\\d*\\n(0|-?[1-9]\\d*)( (0|-?[1-9]\\d*))*\\n", text)
n, *a = map(int, text.split())
sys.exit(42 if n == len(a) <= 200 and max(map(abs, a)) <= 1000 and ${condition} else 43)
`;
const BARE = {
  "problem.yaml": "name: Largest\n",
  "data/sample/1.in": "2\n1 5\n",
  "data/sample/1.ans": "5\n",
  "data/secret/1.in": "3\n7 2 4\n",
  "data/secret/1.ans": "7\n",
  "submissions/accepted/model.py": answering("max(a)"),
};
const FORMAT = { "problem.format": "n:1..200\na:-1000..1000[n]\n" };
const checking = (condition) => ({
  "problem.yaml": "name: Largest\nvalidation: custom\n",
  "output_validators/v/v.py": `import sys\nout, jury = sys.stdin.read(), open(sys.argv[2]).read()\nsys.exit(42 if ${condition} else 43)`,
});
const inputsIn = (box, folder) =>
  readdirSync(box.path(folder))
    .filter((name) => /^zz-.*\.in$/.test(name))
    .map((name) =>
      readFileSync(box.path(`${folder}/${name}`), "utf8")
        .trim()
        .split(/\s+/)
        .map(Number),
    );
const withPython = describe.skipIf(!has("python3")).concurrent;

withPython("strengthen", () => {
  test("varies the tests under the validator, with no format", async () => {
    const box = sandbox({
      ...BARE,
      "input_validators/v.py": validating("len(set(a)) == n"),
      "submissions/wrong_answer/ends.py": answering("max(a[0], a[-1])"),
    });
    const result = await box.json("strengthen", "--seed", "1", "--time", "40");
    expect(result).toMatchObject({
      status: 0,
      survivedBefore: ["wrong_answer/ends.py"],
      verification: { invalid: [] },
    });
    for (const [n, ...a] of inputsIn(box, "data/secret")) expect(new Set(a).size).toBe(n);
    expect(result.answers.reduce((sum, { count }) => sum + count, 0)).toBe(result.verification.tests);
  });

  test("varies nothing under a validator that takes junk", async () => {
    const box = sandbox({ ...BARE, "input_validators/v.py": "exit(42)" });
    expect(await box.json("strengthen", "--seed", "1")).toMatchObject({
      conclusion: "inconclusive",
      added: [],
    });
  });

  test.each([
    ["the smallest test", "2"],
    ["every test", "23"],
  ])("does not take a lax validator for a strict one because it refuses %s", async (_, counts) => {
    const box = sandbox({
      ...BARE,
      "input_validators/v.py": `exit(43 if input() in list("${counts}") else 42)`,
      "submissions/wrong_answer/ends.py": answering("max(a[0], a[-1])"),
    });
    expect(await box.json("strengthen", "--seed", "1", "--time", "10")).toMatchObject({
      added: [],
      dissents: [],
    });
  });

  test("takes a test from a generator that it is given, and names one that fails", async () => {
    const box = sandbox({
      ...BARE,
      "make.py": "import sys\nprint(3); print(-int(sys.argv[1]), -5, -9)",
      "gen.py": "1 / 0",
      "submissions/wrong_answer/zero.py": answering("max(0, *a)"),
    });
    const { added, warnings } = await box.json(
      "strengthen",
      "--seed",
      "1",
      "--time",
      "20",
      "--gen",
      "make.py 7 {seed}",
    );
    expect(added[0]).toEqual({
      name: "data/secret/zz-kills-zero.in",
      purpose: expect.stringContaining("make.py 7"),
    });
    expect(warnings.join()).toContain("gen.py failed");
  });

  test("gives each subtask the tests that its own flags accept", async () => {
    const box = sandbox({
      ...FORMAT,
      ...Object.fromEntries(
        Object.entries(BARE).map(([name, text]) => [name.replace("secret", "secret/small"), text]),
      ),
      "input_validators/v.py": validating("n <= int([*sys.argv, 200][1])"),
      "data/secret/small/testdata.yaml": "input_validator_flags: {name: v, flags: '20'}\n",
      "data/secret/all/1.in": "1\n4\n",
      "data/secret/all/1.ans": "4\n",
    });
    expect(await box.json("strengthen", "--seed", "1", "--time", "40")).toMatchObject({
      verification: { invalid: [] },
    });
    const largestIn = (group) => Math.max(...inputsIn(box, `data/secret/${group}`).map(([n]) => n));
    expect([largestIn("small"), largestIn("all")]).toEqual([20, 200]);
  });

  test("blames no submission where the answer files are notes, and nor does a hunt", async () => {
    const box = sandbox({
      ...BARE,
      ...FORMAT,
      ...checking("out.split() == jury.split()[1:]"),
      "data/sample/1.ans": "best 5\n",
      "data/secret/1.ans": "best 7\n",
      "mine.py": answering("sorted(a)[-1]"),
    });
    expect(await box.json("strengthen")).toMatchObject({
      conclusion: "inconclusive",
      added: [],
      dissents: [],
    });
    expect(await box.run("hunt", "mine.py")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("notes"),
    });
  });
});

withPython("verify", () => {
  const warningsOf = async (files) => (await sandbox({ ...BARE, ...files }).json("verify")).warnings;

  test("finds no fault with strict validators", async () => {
    expect(
      await warningsOf({
        "input_validators/v.py": validating("True"),
        ...checking("out.split() == jury.split()"),
      }),
    ).toEqual([]);
  });

  test.each([
    [
      { "input_validators/v.py": "input(); list(map(int, input().split())); exit(42)" },
      /refuses junk after the end, or a space/,
    ],
    [checking("out == jury"), /a space at the end of each line/],
    [checking("all(x == y for x, y in zip(out.split(), jury.split()))"), /accepts an empty output/],
    [
      { "data/secret/2.in": BARE["data/secret/1.in"], "data/secret/2.ans": "7\n" },
      /1\.in, data\/secret\/2\.in are the same/,
    ],
    [{ "data/secret/2.ans": "7\n" }, /lacks some of its tests: data\/secret\/2\.in/],
  ])("names a bug of the package's own (%#)", async (files, warning) => {
    expect(await warningsOf(files)).toEqual([expect.stringMatching(warning)]);
  });

  test("fails where an invalid input is accepted, and reads each as it was saved", async () => {
    const box = sandbox({
      ...BARE,
      "problem.yaml": "problem_format_version: 2025-09\nconstants:\n  most: {value: 9, tex: nine}\n",
      "input_validators/v.py": `${validating("max(a) <= {{most}}")}`.replace(
        "sys.stdin.read()",
        "sys.stdin.buffer.read().decode()",
      ),
      "data/invalid_input/crlf.in": "1\r\n1\r\n",
      "data/invalid_input/fine.in": "1\n9\n",
      "data/invalid_input/large.in": "1\n10\n",
    });
    expect(await box.json("verify")).toMatchObject({
      status: 1,
      invalid: [],
      notRefused: ["data/invalid_input/fine.in"],
    });
  });

  test("runs a Checktestdata script where that is installed", async () => {
    const box = sandbox({
      ...BARE,
      "input_validators/v.ctd": "^[0-9 ]$\n^1 5$\n",
      "bin/checktestdata": '#!/bin/sh\n! grep -qvf "$1"\n',
    });
    chmodSync(box.path("bin/checktestdata"), 0o755);
    const { stdout } = await box.start(["verify", "--json"], {
      env: { PATH: `${box.path("bin")}:${process.env.PATH}` },
    }).ended;
    expect(JSON.parse(stdout).invalid).toMatchObject([{ test: "data/secret/1.in" }]);
  });

  test.skipIf(!has("pypy3", false))("runs Kattis's Python under PyPy", async () => {
    const box = sandbox({
      ...BARE,
      "submissions/accepted/model.py": `import sys\nassert sys.implementation.name == "pypy"\n${answering("max(a)")}`,
    });
    expect(await box.json("verify")).toMatchObject({ conclusion: "passed" });
  });

  test("asks for no limit that the rules exclude", async () => {
    const box = sandbox({
      ...BARE,
      "problem.format": "n:2..3\na:1..9[n] distinct\nwhere a[i] != 9 for i in 1..n\n",
    });
    expect((await box.json("verify")).unreached).toEqual([]);
  });
});

withPython("Polygon", () => {
  const polygon = (assets, files) =>
    sandbox({
      "problem.xml": `<problem><judging><testset name="tests"><input-path-pattern>t/%d</input-path-pattern><answer-path-pattern>t/%d.a</answer-path-pattern>
        <tests><test group="small"/></tests></testset></judging><assets>${assets}
        <solutions><solution tag="main"><source path="a.py"/></solution><solution tag="wrong-answer"><source path="b.py"/></solution>
        <solution tag="accepted"><source path="old.py" type="python.2"/></solution></solutions></assets></problem>`,
      "t/1": "4\n",
      "t/1.a": "8\n",
      "a.py": "print(2 * int(input()))",
      "b.py": "print(3 * int(input()))",
      "old.py": "print 8",
      ...files,
    }).json("verify");

  test("a validator gets its group, and only the jury's own points are an acceptance", async () => {
    const result = await polygon(
      '<checker><source path="c.py"/></checker><validators><validator><source path="v.py"/></validator></validators>',
      {
        "c.py":
          'import sys\nown, jury = (open(name).read().split() for name in sys.argv[2:4])\nprint("points", 50 if own == jury else 20, file=sys.stderr)\nsys.exit(7)',
        "v.py": 'import sys\nassert sys.argv[1:] == ["--testset", "tests", "--group", "small"]',
      },
    );
    expect(result).toMatchObject({
      conclusion: "passed",
      invalid: [],
      unsupported: expect.arrayContaining(["programs in Python 2: old.py"]),
    });
  });

  test("a package whose interactor is missing is not judged by its checker alone", async () => {
    const assets =
      '<checker><source path="c.py"/></checker><interactor><source path="talk.pas"/></interactor>';
    await expect(polygon(assets, { "c.py": "pass" })).rejects.toThrow("cannot run the package's interactor");
  });

  test("an interactor gets the answer file, and may leave the checker idle", async () => {
    const result = await polygon(
      '<checker><source path="c.py"/></checker><interactor><source path="talk.py"/></interactor>',
      {
        "c.py": "pass",
        "talk.py":
          "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nsys.exit(int(input()) != int(open(sys.argv[3]).read()))",
      },
    );
    expect(result).toMatchObject({ conclusion: "passed" });
  });
});

test.skipIf(!has("python3"))("pack writes what DOMjudge needs, and no litter", async () => {
  const box = sandbox({
    "problem.format": "n:1..1e6\n",
    "statement.md": "# Lines\nPrint them.\n",
    "data/secret/1.in": "500000\n",
    "submissions/accepted/model.py": 'print("1000000000\\n" * int(input()), end="")',
    "submissions/accepted/model.py~": "",
  });
  expect(await box.run("pack", "--out", "p.zip")).toMatchObject({ status: 0 });
  const files = unzipSync(readFileSync(box.path("p.zip")));
  expect(Object.keys(files).filter((name) => name.startsWith("submissions"))).toEqual([
    "submissions/",
    "submissions/accepted/",
    "submissions/accepted/model.py",
  ]);
  expect(Buffer.from(files["problem.txt"]).toString()).toContain("Print them.");
  expect(Buffer.from(files["problem.yaml"]).toString()).toContain("output: 11");
});
