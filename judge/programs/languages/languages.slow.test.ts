/** Right programs that need more than a plain compile and run. A false alarm on any of them costs a user. */

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SUM_FORMAT, SUM_INPUT, sumInC } from "../../../testing/programs.js";
import { has, sandbox } from "../../../testing/sandbox.js";
import { parse } from "../syntax/parse.js";
import { outlineJava } from "./java.js";
import { supportFile } from "./language.js";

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

describe.skipIf(!has("gcc")).concurrent("C", () => {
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
    expect(await hunt("--no-explain")).toEqual([1, "built"]);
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

describe.skipIf(!has("g++")).concurrent("C++", () => {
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

describe.skipIf(!has("python3")).concurrent("Python", () => {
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

describe.skipIf(!has("javac")).concurrent("Java", () => {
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

describe.skipIf(!has("g++")).concurrent("what goes into a C++ build", () => {
  test("a header that only the chosen standard includes, and a file in the flags, are never stale", async () => {
    const top = '#if __cplusplus >= 202002L\n#include "start.h"\n#endif\nint more();';
    const box = replay({ "mine.cpp": sumInC("sum = START;", top), "both.cpp": sumInC("sum = more();", top) });
    for (const start of [0, 1]) {
      box.write("start.h", `#define START ${start}`);
      expect((await box.hunt("--no-explain")).status).toBe(start);
      execFileSync("g++", ["-xc++", "-c", "-o", box.path("lib.o"), "-"], {
        input: `int more() { return ${start}; }`,
      });
      expect(
        (await box.json(...box.args.with(2, "both.cpp"), "--flags", "lib.o", "--no-explain")).status,
      ).toBe(start);
    }
  });

  test("a brute force gets the flags only if it needs them", async () => {
    const box = replay({
      "mine.cpp": sumInC("sum = ZERO;", "#include <zero.h>"),
      "include/zero.h": "#define ZERO 0",
      "brute.cpp": sumInC("sum = ZERO + ZERO;", "#include <zero.h>"),
      "fast.cpp": sumInC("\n#ifdef FAST\nsum = 1;\n#endif"),
    });
    expect((await box.json(...box.args.with(4, "brute.cpp"), "--flags", "-Iinclude")).status).toBe(0);
    expect(
      (
        await box.json(
          ...box.args.with(2, "fast.cpp").with(4, "fast.cpp"),
          "--flags",
          "-DFAST",
          "--no-explain",
        )
      ).status,
    ).toBe(1);
  });

  test("the stand-in for bits/stdc++.h has the headers of each standard", () => {
    for (const [standard, use] of [
      ["11", "std::regex r; std::valarray<int> v; std::forward_list<int> f;"],
      [
        "20",
        "std::optional<int> o; std::span<int> s; int b = std::popcount(1u); auto v = std::views::iota(1);",
      ],
    ]) {
      const input = `#include "${supportFile("include/bits/stdc++.h")}"\n${use}`;
      expect(
        spawnSync("g++", ["-xc++", `-std=c++${standard}`, "-fsyntax-only", "-"], { input, encoding: "utf8" })
          .stderr,
      ).toBe("");
    }
  });

  test.each([
    [
      "an index within a vector's capacity",
      "std::vector<int> v; v.reserve(9); v.resize(1); v[1] = 0;",
      [/out of bounds in a container/],
    ],
    [
      "a bad address after an overflow",
      "volatile int big = 2147483647; int *p = new int[1]; p[(big + 2) & 3] = 0;",
      [/signed integer overflow/, /heap-buffer-overflow/],
    ],
    [
      "no shift that C++20 defines",
      "volatile int minus = -1, three = 3; minus = (minus << 2) + (three << 31 > 0);",
      [],
    ],
  ])("the sanitizers report %s", async (_, code, messages) => {
    const box = replay({ "mine.cpp": sumInC(code, "#include <vector>") });
    const { sanitizer } = await box.json(
      ...box.args.filter((word) => word !== "--no-sanitize"),
      "--no-explain",
    );

    expect(sanitizer).toMatchObject(
      messages.map((message) => ({ where: "mine.cpp:9", message: expect.stringMatching(message) })),
    );
  });
});

describe.skipIf(!has("python3")).concurrent("choosing a Python", () => {
  test.each([
    ['print "7"', "looks like Python 2"],
    ["raw_input()", "looks like Python 2"],
    ["import no_such_module", "Install what it imports"],
  ])("`%s` could not run, which is no verdict", async (source, hint) => {
    const box = replay({ "mine.py": source });
    expect(await box.run(...box.args)).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
  });

  test.each([
    ["its first line", "#!/usr/bin/env pypy3\n", {}],
    ["$PYTHON", "", { PYTHON: "pypy3" }],
  ])("%s chooses PyPy", async (_, line, env) => {
    const pypy = '#!/bin/sh\nif [ "$1" = -c ]; then echo "$0"; else exec python3 "$@"; fi\n';
    const box = replay({ "mine.py": `${line}print(7)`, "bin/pypy3": pypy });
    const { stdout } = await box.start(box.args, {
      env: { ...env, PATH: `${box.path("bin")}:${process.env.PATH}` },
    }).ended;
    expect(stdout).toMatch(/^✓.*as PyPy/s);
  });

  test("a file may have the name of a module that it imports", () =>
    expectPass(
      { "a:b/random.py": "import random, seven\nprint(random.choice([seven.it]))", "a:b/seven.py": "it = 7" },
      "Python",
    ));

  test("its recursion limit gets advice for Python", async () => {
    const { cause } = await replay({ "mine.py": "f = lambda d: d and f(d - 1)\nf(5000)" }).hunt();
    expect(cause.mend).toContain("sys.setrecursionlimit");
  });
});

test("a Java source with no class is named as Java names it", async () => {
  const source = "public static class Pair { void main() {} }\nvoid main() { IO.println(7); }";
  expect(outlineJava(await parse("java", source))).toEqual({});
});

test.skipIf(!has("rustc", false))("RUST_BACKTRACE does not hide a panic", async () => {
  const box = replay({
    "mine.rs": 'fn main() { let v = vec![0]; println!("{}", v[std::env::args().count()]); }',
  });
  const { stdout } = await box.start(box.args, { env: { RUST_BACKTRACE: "full" } }).ended;
  expect(stdout).toMatch(/mine\.rs:1.*out-of-bounds/s);
});

describe.each([
  {
    tool: "kotlinc",
    file: "mine.kt",
    program: (body) =>
      `package a.b\nvar calls = 0\nfun main() { readLine(); val a = readLine()!!.trim().split(" ").map { it.toInt() }; ${body} }`,
    // Each forked run must start with fresh globals, and may end by exiting.
    right: "println(a.sum() + calls++); kotlin.system.exitProcess(0)",
    crash: "println(a[a.size])",
  },
  {
    tool: "mcs",
    file: "mine.cs",
    program: (body) =>
      `using System; using System.Linq; class P { static void Main() { Console.ReadLine(); var a = Console.ReadLine().Split().Select(int.Parse).ToArray(); ${body} } }`,
    right: "Console.WriteLine(new System.Numerics.BigInteger(a.Sum()));",
    crash: "Console.WriteLine(a[a.Length]);",
  },
])("$file", ({ tool, file, program, right, crash }) => {
  test.skipIf(!has(tool))("passes a hunt", async () => {
    const box = replay({ [file]: program(right), "small.format": "n:1..5\na:1..9[n]\n" });
    expect(
      await box.json("hunt", "small.format", file, "--ref", "sum.sh", "--cases", "12", "--time-limit", "20"),
    ).toMatchObject({
      verdict: "pass",
      isEarned: true,
      warnings: expect.not.arrayContaining([expect.stringContaining("fork server")]),
    });
  });

  test.skipIf(!has(tool))("has its runtime's error named", async () => {
    expect(await replay({ [file]: program(crash) }).hunt("--shrink-time", "0.1")).toMatchObject({
      verdict: "runtime-error",
      cause: { id: "out-of-bounds" },
    });
  });
});
