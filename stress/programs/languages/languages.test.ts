/** Right programs that need more than a plain compile and run. A false alarm on any of them costs a user. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SUM_FORMAT, SUM_INPUT, sumInC } from "../../../testing/programs.js";
import { has, sandbox } from "../../../testing/sandbox.js";

const SUM_IN_AWK = "#!/bin/sh\nawk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s }'\n";
/** Its last character ends in the byte of a backslash. */
const GBK_COMMENT = Buffer.from([0xc7, 0xf3, 0xba, 0xcd, 0x95, 0x5c]);
const withGbk = (comment: string, source: string) =>
  Buffer.concat([Buffer.from(comment), GBK_COMMENT, Buffer.from(`\n${source}`.replaceAll("\n", "\r\n"))]);

function replay(files: Record<string, string | Uint8Array>) {
  const box = sandbox({ "sum.format": SUM_FORMAT, "sum.in": SUM_INPUT, "sum.sh": SUM_IN_AWK, ...files });
  const args = [
    "hunt",
    "sum.format",
    Object.keys(files)[0],
    "--ref",
    "sum.sh",
    "--input",
    "sum.in",
    "--no-sanitize",
    "--time-limit",
    "20",
  ];
  return { ...box, args, hunt: (...flags: string[]) => box.json(...args, ...flags) };
}
const expectPass = async (files: Record<string, string | Uint8Array>, builtAs: string, ...flags: string[]) =>
  expect(await replay(files).hunt(...flags)).toMatchObject({
    verdict: "pass",
    status: 0,
    coverage: { unchecked: 0 },
    program: { builtAs },
  });

describe.skipIf(!has("gcc"))("C", () => {
  test.each([
    [
      "recursion past 8 MB of stack",
      sumInC(
        "dive(100000);",
        "int dive(int d) { volatile char pad[900]; pad[0] = 0; return d ? dive(d - 1) + pad[0] : 0; }",
      ),
    ],
    ["freopen unless ONLINE_JUDGE", sumInC('\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif')],
    ["a signed char", sumInC("char none = -1; if (none != -1) return 1;")],
    ["an x86 pragma", `#pragma GCC target("sse2")\n${sumInC()}`],
    ["timing on standard error", sumInC('fprintf(stderr, "0.01 s\\n");')],
    ["CRLF and spaces in its output", sumInC().replace('"%d\\n"', '" %d \\r\\n\\r\\n"')],
    ["GBK and CRLF in its source", withGbk("// ", `#define ZERO 0\n${sumInC("sum = ZERO;")}`)],
    ["UTF-16 source", Buffer.from(`\ufeff${sumInC()}`, "utf16le")],
  ])("%s", (_, source) => expectPass({ "mine.c": source }, "C17"));

  test("a file that it writes lands in a scratch folder", async () => {
    const box = replay({ "mine.c": sumInC('fclose(fopen("sum.in", "w"));') });
    expect((await box.hunt()).verdict).toBe("pass");
    expect(readFileSync(box.path("sum.in"), "utf8")).toBe(SUM_INPUT);
  });

  test("a path stays a path", () => expectPass({ "a b/'q' \"$(touch x)\" 求和;.c": sumInC() }, "C17"));

  test("the user's flags", () =>
    expectPass({ "mine.c": sumInC("sum = ZERO;") }, "C99", "--flags", "-std=c99 -DZERO=0"));

  test("a build is reused until its source, a header or a flag changes", async () => {
    const counting =
      '#!/bin/sh\ncase "$*" in *" -o "*) echo >> "$(dirname "$0")/builds";; esac\nexec gcc "$@"\n';
    const box = replay({
      "mine.c": sumInC("sum = START;", '#include "start.h"'),
      "start.h": "#define START 0",
      cc: counting,
    });
    const hunt = async (...flags: string[]) => {
      box.write("builds", "");
      const { status } = await box.start([...box.args, ...flags], { env: { CC: box.path("cc") } }).ended;
      return [status, readFileSync(box.path("builds"), "utf8") ? "built" : "reused"];
    };
    expect([await hunt(), await hunt(), await hunt("--flags", "-O1")]).toEqual([
      [0, "built"],
      [0, "reused"],
      [0, "built"],
    ]);
    box.write("start.h", "#define START 1");
    expect(await hunt()).toEqual([1, "built"]);
  });

  test("a compile error exits 2 in the compiler's own words", async () => {
    const box = replay({ "mine.c": sumInC("sum = missing;") });
    expect(await box.run(...box.args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^mine\.c:9:\d+: error: .*missing/m),
    });
  });
});

test("a missing toolchain exits 2, and is named", async () => {
  const box = replay({ "mine.c": sumInC() });
  const ended = await box.start(box.args, { env: { CC: "no-such-cc" } }).ended;
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringContaining("`no-such-cc` was not found") });
});

describe.skipIf(!has("g++"))("C++", () => {
  test.each([
    ["C++17", "structured bindings", sumInC("struct { int a, b; } pair{0, 0}; auto [a, b] = pair; sum = a;")],
    ["C++20", "a concept", sumInC("", "template <class T> concept Small = sizeof(T) < 9;")],
    [
      "C++14",
      "a global named visit",
      sumInC("visit[0] = 1;", "#include <variant>\nusing namespace std;\nint visit[9];"),
    ],
    [
      "C++17",
      "cin >> char*",
      sumInC("char word[9]; if (!stdin) std::cin >> (word + 1);", "#include <iostream>"),
    ],
  ])("builds as %s with %s", (standard, _, source) => expectPass({ "mine.cpp": source }, standard));
});

describe.skipIf(!has("python3"))("Python", () => {
  test("GBK source with a local module", () => {
    const source = withGbk("# coding: gbk\n# ", "from mine_too import total\ninput()\nprint(total(input()))");
    return expectPass(
      { "mine.py": source, "mine_too.py": "def total(line): return sum(map(int, line.split()))" },
      "Python",
    );
  });

  test("a syntax error exits 2", async () => {
    const box = replay({ "mine.py": "print(" });
    expect(await box.run(...box.args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("SyntaxError"),
    });
  });
});

describe.skipIf(!has("javac"))("Java", () => {
  test("a class of another name, in a package, in GBK, that recurses deeply and checks ONLINE_JUDGE", async () => {
    const source = `package contest.round1;
      /* public class Decoy { public static void main(String[] a) {} } */
      class Helper { static int dive(int d) { return d == 0 ? 0 : dive(d - 1) * 1; } }
      public final class Solution {
        public static void main(String[] args) {
          if (System.getProperty("ONLINE_JUDGE") == null) return;
          java.util.Scanner in = new java.util.Scanner(System.in);
          int sum = Helper.dive(500000);
          for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();
          System.out.println(sum);
        }
      }`;
    await expectPass({ "mine.java": withGbk("// ", source) }, "Java");
  });

  test("garbage, and the runtime itself, do not count as memory", async () => {
    const source = `class A { static int[] keep; public static void main(String[] a) {
      for (int i = 0; i < 3000; i++) keep = new int[50000]; System.out.println(7); } }`;
    await expectPass({ "a.java": source }, "Java", "--memory-limit", "32");
  });
});

test.skipIf(!has("rustc", false))("Rust that is only right with -O", () => {
  const source = `fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum = text.split_whitespace().skip(1).fold(u32::MAX, |sum, word| sum + word.parse::<u32>().unwrap());
    println!("{}", sum + 1); }`;
  return expectPass({ "my sum.rs": source }, "Rust 2021");
});

test.skipIf(!has("go", false))("Go", () => {
  const source =
    'package main\nimport "fmt"\nfunc main() { var n, v, s int; fmt.Scan(&n); for ; n > 0; n-- { fmt.Scan(&v); s += v }; fmt.Println(s) }';
  return expectPass({ "mine_test.go": source }, "Go");
});

describe("Node", () => {
  const sum =
    'console.log(read(0, "utf8").trim().split(/\\s+/).slice(1).reduce((a, b) => a + Number(b), 0));';
  const dive = "const dive = (d) => d && dive(d - 1) * 1; dive(200000);";

  test("CommonJS that recurses deeply, inside an ES module package", () => {
    const source = `const read = require("fs").readFileSync; sloppy = 1; ${dive} if (require.main === module) ${sum}`;
    return expectPass({ "mine.js": source, "package.json": '{"type":"module"}' }, "JavaScript");
  });

  test("UTF-16 source", () =>
    expectPass(
      { "mine.js": Buffer.from(`\ufeffconst read = require("fs").readFileSync; ${sum}`, "utf16le") },
      "JavaScript",
    ));

  test("TypeScript with an import and a top-level await", () =>
    expectPass(
      {
        "mine.ts": `import { read } from "./io"; await 0; ${sum}`,
        "io.ts": 'export { readFileSync as read } from "node:fs"; type T = 1;',
      },
      "TypeScript",
    ));
});

test("any executable", () => expectPass({ mine: SUM_IN_AWK }, "an executable"));
