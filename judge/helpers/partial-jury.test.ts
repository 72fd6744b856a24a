import { describe, expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

const CHECKER = `import sys
tests, out, jury = (iter(map(int, open(name).read().split())) for name in sys.argv[1:])
for _ in range(next(tests)):
    n, possible, first = next(tests), next(jury) != -1, next(out)
    if possible != (first != -1) or possible and (first < 2 or first + next(out, 0) != n): sys.exit(1)
`;
const answering = (answer: string) =>
  `for _ in range(int(input())):\n    n = int(input())\n    print(${answer})`;
const folderWith = (files: Record<string, string>) =>
  sandbox({
    "problem.format": "t:1..2\nrepeat t\n  n:1..9\n",
    "tests/1.in": "1\n9\n",
    "tests/1.out": "4 5\n",
    "checker.py": CHECKER,
    "mine.py": answering("*([2, n - 2] if n > 4 else [-1])"),
    ...files,
  });

describe
  .skipIf(!has("python3"))
  .concurrent("a checker that asks the jury only whether there is an answer", () => {
    test("takes a brute force that says no more, in a word of its own", async () => {
      const box = folderWith({ "brute.py": answering("1 if n > 3 else -1") });
      expect(await box.json("hunt", "mine.py", "--seed", "1", "--no-explain")).toMatchObject({
        verdict: "wrong-answer",
        counterexample: { input: "1\n4\n" },
      });
    });

    test("is inconclusive without one", async () => {
      const box = folderWith({ "problem.format": "t:1..1\nrepeat t\n  n:1..9\n" });
      expect(await box.json("hunt", "mine.py", "--seed", "1")).toMatchObject({
        verdict: "pass",
        isEarned: false,
        warnings: [expect.stringContaining("new brute.py")],
      });
    });

    test("is said to have had no reference in a replay too", async () => {
      const box = folderWith({ "own.txt": "1\n7\n" });
      const { warnings } = await box.json("hunt", "mine.py", "--input", "own.txt");
      expect(warnings).toEqual([expect.stringContaining("with no brute force")]);
    });

    test("is not set against a reference that is not there", async () => {
      const box = folderWith({ "tests/1.in": "2\n9\n1\n", "tests/1.out": "4 5\n-1\n" });
      expect((await box.run("test", "mine.py")).stderr).toContain("rejects the sample's own answer");
    });
  });
