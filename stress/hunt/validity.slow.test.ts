/** Only an input that is given, or proved to be valid, counts. And a ✓ needs more than the lack of a failure. */

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

const python = (body: string) => `import sys\ninput()\na = list(map(int, input().split()))\n${body}\n`;
const LIST = "n:1..6\na:1..9[n]\n";
const UNSTATED = `${LIST}# not stated: The values are as the story says.\n`;
const sample = (input: string, answer: string) => ({ "tests/1.in": input, "tests/1.out": answer });
const HUNT = ["hunt", "mine.py", "--seed", "1", "--cases", "120"];
const SUMS = { "brute.py": python("print(sum(a))"), "mine.py": python("print(sum(x % 7 for x in a))") };

describe.skipIf(!has("python3")).concurrent("an input that is only assumed to be valid", () => {
  test("gives an explained failure, which its replay turns into a verdict", async () => {
    const box = sandbox({ ...SUMS, "problem.format": UNSTATED });
    const found = await box.json(...HUNT);
    expect(found).toMatchObject({ verdict: "unconfirmed", status: 2, counterexample: { input: "1\n7\n" } });
    expect(found.notStated).toEqual(["The values are as the story says."]);
    expect(found.when.rule).toMatch(/^max\(a\) (?:> 6|>= 7)$/);
    expect(await box.json(...found.replay.split(" ").slice(1), "--no-explain")).toMatchObject({
      verdict: "wrong-answer",
      status: 1,
    });
  });

  test("is classed afresh when it has been saved", async () => {
    const box = sandbox({ ...SUMS, "problem.format": LIST });
    await box.run(...HUNT, "--no-explain");
    expect((await box.run("test", "mine.py")).status).toBe(1);
    box.write("problem.format", UNSTATED);
    expect(await box.json("test", "mine.py")).toMatchObject({
      status: 2,
      tests: [{ verdict: "unconfirmed" }],
    });
  });

  test("is left out once it has been saved as unconfirmed, until its doubt is settled", async () => {
    const box = sandbox({ ...SUMS, "problem.format": UNSTATED, ...sample("1\n1\n", "1\n") });
    await box.run(...HUNT, "--no-explain");
    expect((await box.run("test", "mine.py")).status).toBe(0);
    box.write("problem.format", LIST);
    expect((await box.run("test", "mine.py")).status).toBe(1);
  });

  test("is proved by a validator", async () => {
    const box = sandbox({ ...SUMS, "problem.format": UNSTATED, "validator.py": python("assert 8 not in a") });
    expect((await box.json(...HUNT, "--no-explain")).verdict).toBe("wrong-answer");
  });

  test("stands beside a failing sample, and not in its place", async () => {
    const box = sandbox({ ...SUMS, "problem.format": UNSTATED, ...sample("4\n2 9 4 8\n", "23\n") });
    const { verdict, counterexample, smaller, saved } = await box.json(...HUNT, "--no-explain");
    expect([verdict, counterexample.input]).toEqual(["wrong-answer", "4\n2 9 4 8\n"]);
    expect(smaller.input.length).toBeLessThan(counterexample.input.length);
    expect(readFileSync(box.path(saved.path), "utf8")).toBe(counterexample.input);
  });

  test("keeps what holds in every sample, where it can", async () => {
    const mine = python("print(sum(a) + (len(set(a)) < len(a) or len(a) == 4))");
    const box = sandbox({
      ...SUMS,
      "mine.py": mine,
      "problem.format": UNSTATED,
      ...sample("3\n2 9 5\n", "16\n"),
    });
    const [size, ...values] = (await box.json(...HUNT, "--no-explain")).counterexample.input
      .trim()
      .split(/\s/);
    expect([size, new Set(values).size]).toEqual(["4", 4]);
  });

  test("is left out when the reference crashes on it", async () => {
    const files = {
      "brute.py": python("assert a[0] > 1\nprint(sum(a))"),
      "mine.py": python("print(sum(a) * (a[0] > 1))"),
    };
    const { verdict, warnings } = await sandbox({ ...files, "problem.format": UNSTATED }).json(...HUNT);
    expect([verdict, warnings.join()]).toEqual(["pass", expect.stringContaining("brute.py crashed on")]);
    expect((await sandbox({ ...files, "problem.format": LIST }).run(...HUNT)).status).toBe(2);
  });
});

describe.skipIf(!has("python3")).concurrent("where a checker is needed and there is none", () => {
  const files = {
    "problem.format": `${LIST}# not stated: a checker is needed\n`,
    "brute.py": python("print(a[0])"),
  };

  test.each([
    ["print(a[-1])", "unconfirmed"],
    ["print(a[0] + 0 // (len(a) - 2))", "runtime-error"],
  ])("%s is %s", async (body, verdict) => {
    expect((await sandbox({ ...files, "mine.py": python(body) }).json(...HUNT, "--no-explain")).verdict).toBe(
      verdict,
    );
  });
});

describe.skipIf(!has("python3")).concurrent("a pass", () => {
  const right = { "problem.format": LIST, "mine.py": python("print(sum(a[::-1]))") };
  const compared = { ...right, "brute.py": SUMS["brute.py"] };

  test.each([
    ["against another program", "✓", compared],
    [
      "within guessed ranges",
      "–",
      { ...compared, "problem.format": `${LIST}# not stated: the range of a is a guess from the samples\n` },
    ],
    ["on the samples' answers alone", "–", { ...right, ...sample("1\n5\n", "5\n") }],
  ])("%s is marked %s", async (_, mark, files) => {
    const { status, stdout } = await sandbox(files).run(...HUNT, "--no-explain");
    expect([status, stdout[0]]).toEqual([0, mark]);
  });

  test("has no ✓ where nearly every large input was skipped", async () => {
    const brute = python("sys.exit(77) if len(a) > 20 else print(sum(a))");
    const box = sandbox({ ...right, "problem.format": "n:1..500\na:1..9[n]\n", "brute.py": brute });
    const { status, stdout } = await box.run(
      "hunt",
      "mine.py",
      "--no-explain",
      "--profile",
      "case:256",
      "--cases",
      "300",
    );
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^– .*largest inputs were skipped/s)]);
  });

  test("goes by the jury's answer, and not by an output left beside it", async () => {
    const files = { "data/sample/1.in": "1\n9\n", "data/sample/1.ans": "9\n", "data/sample/1.out": "2\n" };
    expect((await sandbox({ ...files, "mine.py": SUMS["mine.py"] }).run("test", "mine.py")).status).toBe(1);
  });

  test("is not owed to one hash seed", async () => {
    const files = {
      "problem.format": "x:1..3\n",
      "brute.py": 'print("a")',
      "mine.py": 'print(list({"a", "b"})[0] if input() == "2" else "a")',
    };
    const other = {
      ...files,
      "brute.py": 'print("b")',
      "mine.py": files["mine.py"].replace('else "a"', 'else "b"'),
    };
    for (const some of [files, other])
      expect((await sandbox(some).json(...HUNT, "--no-explain")).counterexample.input).toBe("2\n");
  });
});

describe.skipIf(!has("python3")).concurrent("what is not so is not said", () => {
  const files = {
    "problem.format": LIST,
    ...sample("1\n8\n", "8\n"),
    "tests/2.in": "1\n1\n",
    "tests/2.out": "1\n",
  };

  test("of a program whose timing varies after its wrong answer", async () => {
    const mine = python("import time\nprint(sum(a) + 1, time.time())");
    expect((await sandbox({ ...files, ...SUMS, "mine.py": mine }).json(...HUNT)).cause?.id).not.toBe(
      "nondeterministic",
    );
  });

  test("of a reference that is too slow to print", async () => {
    const box = sandbox({ ...files, ...SUMS, "brute.py": "while True: pass" });
    expect((await box.json(...HUNT, "--no-explain", "--shrink-time", "0.1")).verdict).toBe("wrong-answer");
  });
});

test.skipIf(!has("python3"))("a brute force that chooses k of n is kept to a small n", async () => {
  const box = sandbox({
    "problem.format": "n:1..2e5 k:1..n",
    "brute.py":
      "from itertools import combinations\nn, k = map(int, input().split())\nprint(max(map(sum, combinations(range(n), k))))",
    "mine.py": "n, k = map(int, input().split())\nprint(k * (2 * n - k - 1) // 2)",
  });
  const { profile } = await box.json("hunt", "mine.py", "--seed", "1", "--cases", "60");
  expect(Number(/small:0@(\d+)/.exec(profile)?.[1])).toBeLessThanOrEqual(25);
});
