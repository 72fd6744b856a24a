import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { has, sandbox } from "../../testing/sandbox.js";
import { hunt } from "../hunt/hunt.js";

const LIST = "n:1..100\na:-100..100[n]";

describe.skipIf(!has("python3"))("the edit that fixes a Python program", () => {
  const RIGHT =
    "n = int(input())\na = list(map(int, input().split()))\nlow = high = a[0]\nfor i in range(1, n):\n    low = min(low, a[i])\n    high = max(high, a[i])\nprint(high - low)\n";
  const suspectsWith = async (right: string, wrong: string) => {
    const box = sandbox({ "p.format": LIST, "brute.py": RIGHT, "mine.py": RIGHT.replace(right, wrong) });
    return (await box.json("hunt", "p.format", "mine.py", "--ref", "brute.py", "--seed", "1")).suspects;
  };

  test("is found, and shown with its line", async () => {
    const [right, wrong] = ["high = max(high, a[i])", "high = min(high, a[i])"];
    expect(await suspectsWith(right, wrong)).toMatchObject([{ line: 6, source: wrong, edited: right }]);
  });

  test.each([
    [
      "ends its own process",
      "import os\nn, *a = map(int, open(0).read().split())\nmain()\nos.sys.stdout.flush()\nos._exit(0)",
    ],
    [
      "holds a long table",
      `TABLE = [${"10, ".repeat(4000)}]\nn, *a = map(int, open(0).read().split())\nmain()`,
    ],
    ["closes its input", "n, *a = map(int, open(0).read().split())\nmain()"],
    [
      "starts a thread",
      "import threading\nn, *a = map(int, open(0).read().split())\nthreading.Thread(target=main).start()",
    ],
  ])("is found in a program that %s, past edits that loop for ever", async (_, start) => {
    const main =
      "import functools\n@functools.cache\ndef main():\n    i = 0\n    while i < n:\n        i += 1\n    print(max(a) + min(a))\n";
    const [first] = await suspectsWith(RIGHT, main + start);
    expect(first).toMatchObject({ line: 7, edited: "print(max(a) - min(a))" });
  });

  test("is not one that passes through what another edit has left in a module", async () => {
    const wrong =
      "import math\nif n < 1: math.shift = 0\nunused = n * 2\nprint(high - low + getattr(math, 'shift', 1) * (n > 2))";
    const suspects = await suspectsWith("print(high - low)", wrong);
    expect(suspects).not.toEqual([]);
    expect(suspects).not.toContainEqual(expect.objectContaining({ line: 9 }));
  });

  test("is not one that fixes only some of the failures", async () => {
    expect(await suspectsWith("print(high - low)", "print(abs(high) + abs(low))")).toEqual([]);
  });
});

const SPREAD = "input()\na = list(map(int, input().split()))\nprint(max(a) - min(a))";
const HUNT = ["--seed", "1", "--cases", "200"];
const boxOf = (file: string, source: string, format = LIST, brute = SPREAD) =>
  sandbox({ "problem.format": format, "brute.py": brute, [file]: source });

const IN_C = `#include <stdio.h>
int a[100];
int main(void) {
  int n, i, low = 100, high = -100;
  scanf("%d", &n);
  for (i = 0; i < n; i++) {
    scanf("%d", &a[i]);
    if (a[i] < low) low = a[i];
    if (a[i] > high) high = a[i];
  }
  printf("%d\\n", high - low);
}
`;

describe.skipIf(!has("gcc") || !has("python3")).concurrent("the edit that fixes a C program", () => {
  test.each([
    ["low = 100,", "low,", 4, expect.stringMatching(/low = \d+,/)],
    ["int a[100];", "int a[99];", 2, expect.stringMatching(/^int a\[10\d\];$/)],
    ['scanf("%d", &n);', 'scanf("%d", &n); printf("%d\\n", n);', 5, 'scanf("%d", &n);'],
  ])("turns back to %j from %j", async (right, wrong, line, edited) => {
    const box = boxOf("mine.c", IN_C.replace(right, wrong));
    const { suspects } = await box.json("hunt", "mine.c", "--seed", "1");
    expect(suspects[0]).toMatchObject({ line, edited });
  });

  test("silences a sanitizer on every input, in a program with an inline function", async () => {
    const source =
      '#include <stdio.h>\nint a[9];\ninline int twice(int x) { return 2 * x; }\nint main(void) {\n  int n, s = 0;\n  scanf("%d", &n);\n  if (n > 1) { volatile int unused = a[n - 3]; }\n  printf("%d", twice(n) + s);\n}\n';
    const { verdict, suspects } = await boxOf("mine.c", source, "n:1..11", "print(2 * int(input()))").json(
      "hunt",
      "mine.c",
      ...HUNT,
    );
    expect([verdict, suspects[0]?.line]).toEqual(["undefined-behaviour", 7]);
  });

  test("must be right on a sample that is beyond the brute force", async () => {
    const source =
      '#include <stdio.h>\nint main(void) {\n  long long n;\n  scanf("%lld", &n);\n  printf("%lld", n == 987654321987 ? 0 : n + 1);\n}\n';
    const box = boxOf("mine.c", source, "n:1..1e12", "n = int(input())\nwhile n > 1000: pass\nprint(n)");
    box.write("tests/1.in", "5\n");
    box.write("tests/1.out", "5\n");
    box.write("tests/2.in", "987654321987\n");
    box.write("tests/2.out", "987654321987\n");
    const { suspects } = await box.json("hunt", "mine.c", "--profile", "small:0@1000", ...HUNT);
    expect(suspects.map(({ edited }) => edited).join()).not.toContain("? 0 : n)");
  });

  test("widens what reads and prints a variable with it", async () => {
    const source =
      '#include <stdio.h>\nint main(void) {\n  int x;\n  scanf("%d", &x);\n  printf("%d", x + 1);\n}\n';
    const { suspects } = await boxOf("mine.c", source, "x:1..1e12", "print(int(input()) + 1)").json(
      "hunt",
      "mine.c",
      ...HUNT,
    );
    expect(suspects[0].diff).toMatchObject([
      { line: 3, added: ["  long long x;", '  scanf("%lld", &x);', '  printf("%lld", x + 1);'] },
    ]);
  });

  test("is drawn as a diff, after the saved file and before the next step, and a file with CRLF stays as it was", async () => {
    const source = IN_C.replace("high = a[i];", "high = a[n];").replaceAll("\n", "\r\n");
    const box = boxOf("mine.c", source);
    const { stdout } = await box.run("hunt", "mine.c", ...HUNT);
    expect(stdout).toMatch(
      /saved .*try +mine\.c:9\n +- if \(a\[i\] > high\) high = a\[n\];\n +\+ if \(a\[i\] > high\) high = a\[i\];\n +with this fix.*next/s,
    );
    expect(readFileSync(box.path("mine.c"), "utf8")).toBe(source);
  });

  test("is not shown for a wrong idea", async () => {
    const median = "input()\na = sorted(map(int, input().split()))\nprint(a[len(a) // 3] * 3)";
    const { suspects } = await boxOf("mine.c", IN_C, LIST, median).json("hunt", "mine.c", ...HUNT);
    expect(suspects.filter(({ edited }) => edited !== null)).toEqual([]);
  });
});

test.skipIf(!has("javac") || !has("python3"))(
  "a Java program is fixed, past edits that loop for ever or do not compile",
  async () => {
    const source = `import java.util.*;
public class Main {
  static int spread(List<Integer> a) {
    int low, at = 0;
    low = a.get(0);
    while (at < a.size() - 1) low = Math.min(low, a.get(at++));
    final int least = low;
    return a.stream().mapToInt(x -> x - least).max().getAsInt();
  }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    List<Integer> a = new ArrayList<>();
    for (int n = in.nextInt(); n > 0; n--) a.add(in.nextInt());
    System.out.println(spread(a));
  }
}`;
    const { suspects } = await boxOf("Main.java", source).json("hunt", "Main.java", ...HUNT);
    expect(suspects[0]).toMatchObject({ line: 6, edited: expect.stringContaining("at <= a.size() - 1") });
  },
);

test.skipIf(!has("python3"))(
  "the counterexample is heard of before its explanation, and Ctrl-C keeps what there is",
  async () => {
    const box = boxOf("mine.py", SPREAD.replace("max(a) -", "max(a) +"));
    const stop = new AbortController();
    const heard: boolean[] = [];
    const result = await hunt(defineProblem({ format: LIST }), box.path("mine.py"), {
      reference: box.path("brute.py"),
      seed: 1,
      signal: stop.signal,
      onFinding({ counterexample, when }) {
        heard.push(Boolean(counterexample && !when));
        if (when) stop.abort();
      },
    });
    expect([heard[0], heard.at(-1)]).toEqual([true, false]);
    expect(result).toMatchObject({
      verdict: "wrong-answer",
      when: { rule: null },
      suspects: [],
      warnings: [],
    });
  },
);

test.skipIf(!has("gcc"))("a remainder that goes negative gets its fix", async () => {
  const box = sandbox({
    "p.format": "a:-50..50 k:2..9",
    "brute.py": "a, k = map(int, input().split())\nprint(a % k + 1)",
    "mine.c":
      '#include <stdio.h>\nint main() {\n  int a, k;\n  scanf("%d %d", &a, &k);\n  printf("%d\\n", a % k + 1);\n}\n',
  });
  const { suspects } = await box.json("hunt", "p.format", "mine.c", "--ref", "brute.py", "--seed", "1");
  expect(suspects[0].edited).toContain("(a % k + k) % k + 1");
});

test.skipIf(!has("python3"))("a change that would crash at full size is not suggested", async () => {
  const box = sandbox({
    "p.format": 't:1..3\nrepeat t tests\n  n:2..2e5\n  s:"1"[n]\nsum n <= 2e5',
    "brute.py": 'print("1\\n" * int(input()))',
    "mine.py":
      "seen = [0] * 400005\nfor _ in range(int(input())):\n    n, s = int(input()), input()\n    for i in range(n << 1):\n        seen[i] = 0\n    seen[n + len(s)] += 1\n    print(seen[n + len(s)] ** 3)\n",
  });
  const words = ["p.format", "mine.py", "--ref", "brute.py", "--seed", "1", "--explain"];
  const edits = (await box.json("hunt", ...words)).suspects.map(({ edited }) => edited);
  expect(edits.length).toBeGreaterThan(0);
  expect(edits).not.toContain("for i in range(n << 2):");
});
