/** A forked run must do just what a process of its own does. */

import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";
import { DEFAULT_LIMITS } from "../statement.js";
import { ProgramRunner } from "./program-runner.js";
import { ShellPool } from "./run/shell-pool.js";

const JAVA = (body: string, members = "") =>
  `import java.io.*; import java.util.*;
public class Main { ${members} public static void main(String[] args) throws Exception { ${body} } }`;
const CPP = (body: string, top = "") =>
  `#include <iostream>\n#include <cstdlib>\n#include <unistd.h>\n${top}\nint main() { ${body} }`;

const PROGRAMS = {
  "static-state.cpp": CPP(
    `std::ios::sync_with_stdio(false); std::cout << ++runs << first.value; atexit([] { std::cout << "!"; }); exit(first.value % 2);`,
    "int runs; struct First { int value; First() { std::cin >> value; } } first;",
  ),
  "raw-descriptors.c": `#include <unistd.h>\n#include <sys/stat.h>
int main(void) { struct stat s; char b[99]; fstat(0, &s); return write(1, b, read(0, b, s.st_size)) < 0; }`,
  "own-names.c": `#include <stdio.h>\nint read(void) { int x; scanf("%d", &x); return x; } int open, kill;
int main(void) { printf("%d", read() + open++ + kill); }`,
  "static-state.rs": `use std::sync::atomic::{AtomicI32, Ordering};\nstatic RUNS: AtomicI32 = AtomicI32::new(0);
fn main() { print!("{} {}", RUNS.fetch_add(1, Ordering::SeqCst), std::io::read_to_string(std::io::stdin()).unwrap()); std::process::exit(3); }`,
  "leaves-a-file.py": `import os\nprint(os.listdir("."))\nopen("left", "w").write(input())`,
  "module-state.py": `import atexit, math, sys, threading
math.runs = getattr(math, "runs", 0) + 1
atexit.register(print, "bye", __name__)
threading.Thread(target=lambda: print(math.runs, open(0).read())).start()
sys.exit(3)`,
  "unclosed.py": `out = open(1, "w")\nout.write(input())`,
  "own-stream.py": `import os, sys
class Out:
    write = lambda self, text: setattr(self, "text", text.encode())
    flush = lambda self: os.write(1, vars(self).pop("text", b""))
sys.stdout = Out()
sys.stdout.write(input())`,
  "Static.java": JAVA(
    `try { System.out.println(++runs + " " + in.nextInt()); System.exit(2); } finally { System.out.println("never"); }`,
    "static int runs; static Scanner in = new Scanner(System.in);",
  ),
  "Threaded.java": JAVA(`new Thread(null, () -> {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
    out.println(new Scanner(new FileInputStream(FileDescriptor.in)).next()); out.close(); }, "", 1 << 26).start();`),
};
const TOOLS = { cpp: "g++", c: "gcc", py: "python3", java: "javac", rs: "rustc" };

describe("a forked run", () => {
  for (const [name, source] of Object.entries(PROGRAMS)) {
    const tool = TOOLS[name.split(".")[1] as keyof typeof TOOLS];
    test.skipIf(!has(tool, tool !== "rustc"))(`of ${name} ends as an ordinary one does`, async () => {
      const shells = new ShellPool({ workers: 1, allowsForkServers: true });
      try {
        const runner = await ProgramRunner.build(shells, sandbox({ [name]: source }).path(name), {
          limits: DEFAULT_LIMITS,
        });
        const ending = async (text: string, isOrdinary?: boolean) => {
          const {
            status,
            stdout,
            isForked = false,
          } = await runner.execute({ text, isOrdinary }, {}, "worker");
          return { status, stdout: String(stdout), isForked };
        };
        // The first two failures of a kind are run both ways.
        for (const text of ["123457\n", "1\n", "12\n"]) await ending(text);
        expect(await ending("7\n")).toEqual({ ...(await ending("7\n", true)), isForked: true });
        expect(shells.hasForkDiffered).toBe(false);
      } finally {
        shells.close();
      }
    });
  }
});

describe.skipIf(!has("python3"))("a hunt with fork servers", () => {
  const files = { "p.format": "n:1..1e9\n", "echo.py": "print(input())" };
  const hunted = (source: string, ...args: string[]) =>
    sandbox({ ...files, "mine.py": source }).json(
      "hunt",
      "p.format",
      "mine.py",
      "--ref",
      "echo.py",
      "--seed",
      "1",
      "--no-explain",
      ...args,
    );

  test("does not blame a program that fails only when it is forked", async () => {
    const result = await hunted(
      `import sys\nprint(input(), "warm" * ("fork_server" in sys.orig_argv[2]))`,
      "--cases",
      "30",
    );
    expect(result).toMatchObject({
      verdict: "pass",
      cases: 30,
      warnings: expect.arrayContaining([expect.stringContaining("fork server")]),
    });
  });

  test("does not blame a reference that fails only when it is forked, on samples that run at once", async () => {
    const samples = [1, 2, 3, 4].flatMap((n) => ["in", "out"].map((end) => [`tests/${n}.${end}`, `${n}\n`]));
    const box = sandbox({
      ...Object.fromEntries(samples),
      "problem.format": files["p.format"],
      "mine.py": "print(input())",
      "brute.py": "import sys\nassert not sys._getframe().f_back\nprint(input())",
    });
    expect(await box.json("hunt", "mine.py", "--cases", "8")).toMatchObject({ verdict: "pass" });
  });

  test("does not pass a program that is right only when it is forked", async () => {
    const source = `import sys\nprint(int(input()) + ("fork_server" not in sys.orig_argv[2]))`;
    expect(await hunted(source, "--cases", "10")).toMatchObject({
      verdict: "wrong-answer",
      counterexample: { input: "1\n" },
    });
  });

  test.skipIf(spawnSync("python3", ["-c", "import numpy"]).status !== 0)(
    "seeds numpy afresh for each run",
    async () => {
      const shells = new ShellPool({ workers: 1, allowsForkServers: true });
      const path = sandbox({ "mine.py": "import numpy.random\nprint(numpy.random.random())" }).path(
        "mine.py",
      );
      const runner = await ProgramRunner.build(shells, path, { limits: DEFAULT_LIMITS });
      const [first, second] = [await runner.run({ text: "" }), await runner.run({ text: "" })];
      shells.close();
      expect([first.isForked, second.isForked, first.output.equals(second.output)]).toEqual([
        true,
        true,
        false,
      ]);
    },
  );

  test("gives an endless loop the verdict that it would get anyway", async () => {
    const source = "n = int(input())\nwhile n == 2: pass\nprint(n)";
    expect(await hunted(source, "--time-limit", "0.1", "--range", "n=1..3")).toMatchObject({
      verdict: "time-limit",
      counterexample: { input: "2\n" },
    });
  });

  test.each(["SIGINT", "SIGKILL"] as const)("leaves no server behind after %s", async (signal) => {
    const box = sandbox({ ...files, "mine.py": "print(int(input()))" });
    const servers = () => spawnSync("pgrep", ["-f", `fork_server.py ${box.scratch}`]).stdout.length;
    const { child, ended } = box.start(["hunt", "p.format", "mine.py", "--ref", "echo.py"]);
    await expect.poll(servers, { timeout: 10_000 }).toBeGreaterThan(0);
    child.kill(signal);
    await ended;
    await expect.poll(servers, { timeout: 10_000 }).toBe(0);
  });
});
