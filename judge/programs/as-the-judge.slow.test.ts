/** Where a judge's machine differs from this one, and where this one is a Mac. */

import { describe, expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

const SAMPLE = { "tests/1.in": "3\n", "tests/1.out": "6\n" };

describe.skipIf(!has("python3")).concurrent("PyPy", () => {
  const MOCK = '#!/bin/sh\nif [ "$1" = -c ]; then echo "$0"; else QUICK=1 exec python3 "$@"; fi\n';
  const SLOW_IN_CPYTHON = 'import os\nwhile "QUICK" not in os.environ: pass\nprint(2 * int(input()))\n';
  const tested = async (source, pypy, files = {}) => {
    const box = sandbox({ ...SAMPLE, ...files, "a.py": source, "bin/pypy3": pypy });
    const env = { PATH: `${box.path("bin")}:${process.env.PATH}` };
    const { stdout, stderr } = await box.start(["test", "a.py", "--time-limit", "0.3", "--json"], { env })
      .ended;
    return stdout ? JSON.parse(stdout) : stderr;
  };

  test("a program that keeps the limit there alone is inconclusive", async () => {
    expect(await tested(SLOW_IN_CPYTHON, MOCK)).toMatchObject({
      conclusion: "inconclusive",
      warnings: [expect.stringContaining("but not under PyPy")],
    });
  });

  test.each([
    ["is wrong there", SLOW_IN_CPYTHON.replace("2 *", "3 *"), MOCK, { verdict: "wrong-answer" }],
    [
      "is too slow there too",
      "while True: pass",
      MOCK,
      { detail: expect.stringContaining("Under PyPy: still running") },
    ],
    [
      "cannot be tried there",
      SLOW_IN_CPYTHON,
      "#!/bin/sh\nexit 127",
      { detail: expect.stringContaining("may differ") },
    ],
  ])("one that %s fails", async (_, source, pypy, result) => {
    expect(await tested(source, pypy)).toMatchObject({ conclusion: "failed", tests: [result] });
  });

  test("a curve of growth is all of one runtime", async () => {
    const box = sandbox({
      "problem.format": "n:1..1e5\na:1..9[n]\ntime 0.3 s\n",
      "a.py": `import os, time\nn = int(input())\nwhile n > 60000 or n > 20000 and "QUICK" not in os.environ: pass\nwhile time.process_time() < n / 5e4 * ("QUICK" not in os.environ): pass\n`,
      "bin/pypy3": MOCK,
    });
    const env = { PATH: `${box.path("bin")}:${process.env.PATH}` };
    const { stdout } = await box.start(["slowest", "a.py", "--seed", "1", "--json"], { env }).ended;
    const beyond = JSON.parse(stdout).growth.points.filter(({ size }) => size > 20000);
    expect(beyond).toMatchObject([{ isStopped: true }]);
  });

  test("a package's submission is judged as it is", async () => {
    const files = { "problem.yaml": "name: A\n" };
    expect((await tested(SLOW_IN_CPYTHON, MOCK, files)).tests[0].verdict).toBe("time-limit");
  });

  test("importing pypyjit chooses it", async () => {
    const optional = `try:\n    import pypyjit\nexcept ImportError: pass\n${SLOW_IN_CPYTHON}`;
    expect(await tested(optional, MOCK)).toMatchObject({ conclusion: "passed" });
    expect(await tested("import sys, pypyjit", "#!/bin/sh\nexit 127")).toContain("Install pypy3");
  });
});

describe.skipIf(!has("gcc")).concurrent("a 32-bit long", () => {
  test.each([
    ["codeforces.com", "3000000000", "failed"],
    ["codeforces.com", "3", "passed"],
    ["atcoder.jp", "3000000000", "passed"],
  ])("on %s, with the value %s, is %s", async (site, value, conclusion) => {
    const box = sandbox({
      "problem.format": `# problem: A. Echo, https://${site}/a\ntime 1 s\n`,
      "tests/1.in": value,
      "tests/1.out": value,
      "a.c": '#include <stdio.h>\nint main() { long n; scanf("%ld", &n); printf("%ld", n); }',
    });
    expect(await box.json("test", "a.c")).toMatchObject({ conclusion });
  });
});

test.skipIf(!has("gcc") || !has("python3"))(
  "a hunt shrinks a 32-bit long to where it starts, and names its line",
  async () => {
    const box = sandbox({
      "problem.format": "# problem: A, https://codeforces.com/a\nn:1..1e9\n",
      "brute.py": "print(4 * int(input()))",
      "a.c":
        '#include <stdio.h>\nint main() { int n; scanf("%d", &n);\nlong all = n;\nprintf("%lld", 1LL * (4 * all)); }',
    });
    expect(await box.json("hunt", "a.c", "--seed", "1", "--flags", "-fwrapv")).toMatchObject({
      counterexample: { input: `${2 ** 29}\n` },
      cause: { id: "32-bit-long", mend: expect.stringContaining("line 3") },
      suspects: [],
    });
  },
);

describe.concurrent("a library", () => {
  const ATCODERS = '#include <cstdio>\n#include <atcoder/six>\nint main() { printf("%d", SIX); }';

  test.skipIf(!has("g++"))("AtCoder's is found above the problem's folder", async () => {
    const library = { "ac-library/atcoder/all": "", "ac-library/atcoder/six": "#define SIX 6" };
    const box = sandbox({ ...library, "abc/a/1.in": "", "abc/a/1.out": "6", "abc/a/a.cpp": ATCODERS });
    expect(await box.json("test", "abc/a/a.cpp")).toMatchObject({ conclusion: "passed" });
  });

  test.for([
    ["g++", "a.cpp", ATCODERS, "git clone https://github.com/atcoder/ac-library"],
    ["rustc", "a.rs", "use proconio::input;\nfn main() {}", "cargo build --release"],
  ])("one that %s lacks gets a next step", async ([tool, file, source, step], { skip }) => {
    skip(!has(tool, tool === "g++"));
    expect((await sandbox({ ...SAMPLE, [file]: source }).run("test", file)).stderr).toContain(step);
  });
});

describe.skipIf(!has("clang++")).concurrent("with clang, libc++ and a linker like Apple's", () => {
  const APPLE = `#!/bin/sh
[ "$1" != --version ] || exec echo "Apple clang version 17.0.0"
for word; do case $word in -static|-Wl,--gc-sections) exit 1 ;; esac; done
exec clang++ -stdlib=libc++ "$@"`;
  const onMac = (source, ...words) => {
    const box = sandbox({
      ...SAMPLE,
      "problem.format": "n:1..9\n",
      "brute.py": "print(2 * int(input()))",
      "a.cpp": `#include <bits/stdc++.h>\n${source}`,
      apple: APPLE,
      "mac.cjs": 'Object.defineProperty(process, "platform", { value: "freebsd" })',
    });
    // Off Linux, `ps` watches the runs.
    const env = { CXX: box.path("apple"), NODE_OPTIONS: `--require ${box.path("mac.cjs")}` };
    return box.start([...words, "a.cpp"], { env }).ended;
  };
  const doubling = (more) => `int main() {\nint n; std::cin >> n;\n${more}\nstd::cout << 2 * n;\n}`;

  test("a hunt finds a bug, and its fix", async () => {
    const { stdout } = await onMac(doubling("if (n > 6) n = 6;").replace("6", "8"), "hunt", "--seed", "1");
    expect(stdout).toMatch(/wrong answer.*try +a\.cpp:4/s);
  });

  test("a loop is stopped", async () => {
    const { stdout } = await onMac(
      doubling("for (volatile int on = 1; on;);"),
      "test",
      "--time-limit",
      "0.2",
    );
    expect(stdout).toContain("still running after 0.4 s");
  });

  test("run names the line of a bad index", async () => {
    const { stderr } = await onMac(doubling("std::vector<int> a(n); n += a[n];"), "run");
    expect(stderr).toMatch(/where +a\.cpp:4/);
  });

  test("code that needs GCC is told so", async () => {
    const { stderr } = await onMac(doubling("std::bitset<9>(n)._Find_first();"), "test");
    expect(stderr).toContain("brew install gcc");
  });
});

test("native Windows is told to use WSL", async () => {
  const box = sandbox({
    ...SAMPLE,
    "a.py": "",
    "win.cjs": 'Object.defineProperty(process, "platform", { value: "win32" })',
  });
  const ended = await box.start(["test", "a.py"], {
    env: { NODE_OPTIONS: `--require ${box.path("win.cjs")}` },
  }).ended;
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringContaining("WSL") });
});
