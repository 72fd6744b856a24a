import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

const packageOf = (condition) =>
  sandbox({
    "problem.yaml": "name: Products\n",
    "problem.format": "n:1..2000\nrepeat n\n  x:2..1e4 y:2..1e4 z:2..1e7\n",
    "data/sample/1.in": "1\n37 41 1517\n",
    "data/sample/1.ans": "1\n",
    "submissions/accepted/a.py": `n = int(input())
rows = [[*map(int, input().split())] for _ in range(n)]
print(n if ${condition} and all(x * y == z > 999 for x, y, z in rows) else "impossible")`,
  });

test
  .skipIf(!has("python3"))
  .concurrent("strengthen grows a test whose answer is not the common one", async () => {
    const box = packageOf("True");
    const { added } = await box.json("strengthen", "--seed", "1", "--time", "60");
    const { name } = added.find((one) => one.name.includes("rare-answer"));
    expect(readFileSync(box.path(name.replace(".in", ".ans")), "utf8")).toBe("2000\n");
  });

test.skipIf(!has("python3")).concurrent("where it cannot, it says so, and gives no ✓", async () => {
  const { conclusion, warnings } = await packageOf("n < 9").json("strengthen", "--seed", "1", "--time", "30");
  expect([conclusion, warnings]).toEqual([
    "inconclusive",
    expect.arrayContaining([expect.stringContaining("just `impossible`")]),
  ]);
});
