import { describe, expect, test } from "vitest";
import { SUM_FORMAT, sumInC } from "../../testing/programs.js";
import { FLAGS_TO_THE_LARGEST, has, sandbox } from "../../testing/sandbox.js";

const BRUTE =
  'name = "cows"\nlines = open(name + ".in").read().split()\nprint(sum(map(int, lines[1:])), file=open(name + ".out", "w"))\n';
const FILES = 'freopen("cows.in", "r", stdin); freopen("cows.out", "w", stdout);';
const hunted = (before: string) =>
  sandbox({ "p.format": SUM_FORMAT, "mine.c": sumInC(before), "brute.py": BRUTE }).json(
    "hunt",
    "p.format",
    "mine.c",
    "--ref",
    "brute.py",
    ...FLAGS_TO_THE_LARGEST,
    "--no-sanitize",
    "--no-explain",
  );

describe.skipIf(!has("gcc") || !has("python3"))("programs that use named files", () => {
  test("are compared by what they write there, and are told so", async () => {
    expect(await hunted(FILES)).toMatchObject({
      verdict: "pass",
      compared: 300,
      warnings: [expect.stringContaining("wrote to cows.out")],
    });
    expect(await hunted(`${FILES} sum = 1;`)).toMatchObject({
      counterexample: { expected: "1\n", actual: "2\n" },
    });
  });

  test("get none where they look for a file only on their author's machine", async () => {
    expect(await hunted('if (fopen("input.txt", "r")) puts("debugging");')).toMatchObject({
      verdict: "pass",
      warnings: [],
    });
  });
});
