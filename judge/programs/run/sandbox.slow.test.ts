import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { mutatorOf } from "../../../stress/mutants/mutator.js";
import { has, sandbox } from "../../../testing/sandbox.js";
import { DEFAULT_LIMITS } from "../../statement.js";
import { applied } from "../mutations/mutant.js";
import { ProgramRunner } from "../program-runner.js";
import { sandboxed } from "./sandbox.js";
import { ShellPool } from "./shell-pool.js";

const stateOf = (box) =>
  readdirSync(box.path("mine")).map((name) => {
    const { mode, ctimeMs } = statSync(box.path(`mine/${name}`));
    return [name, readFileSync(box.path(`mine/${name}`), "utf8"), mode, ctimeMs];
  });

async function withShells(task) {
  const shells = new ShellPool({ workers: 1, allowsForkServers: true });
  return task(shells).finally(shells.close);
}

describe.skipIf(!has("python3"))("in the sandbox, a program", () => {
  const run = (box, code) =>
    withShells((shells) =>
      shells.run({
        ...sandboxed({
          command: ["python3", "-c", `import os, sys; F = sys.argv[1]; ${code}`, box.path("mine/notes")],
        }),
        seconds: 60,
      }),
    );

  test.each([
    "open(F, 'w')",
    "open(F, 'a')",
    "open(F + '2', 'w')",
    "os.remove(F)",
    "os.rename(F, 'taken')",
    "os.mkdir(F + '2')",
    "os.truncate(F, 0)",
    "os.open(F, os.O_RDONLY | os.O_TRUNC)",
    "os.chmod(F, 0)",
    "os.utime(F, (0, 0))",
    "os.symlink(F, 'link'); open('link', 'w')",
    "os.link(F, 'link'); open('link', 'w')",
    "os.rename('../work', '../other')",
    "os.execvp('sh', ['sh', '-c', '(rm \"$0\")', F])",
  ])("cannot %s", async (code) => {
    const box = sandbox({ "mine/notes": "kept" });
    const before = stateOf(box);
    const { status, stderr } = await run(box, code);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/denied|not permitted|cross-device/)]);
    expect(stateOf(box)).toEqual(before);
  });

  test("reads anything, and writes in its own folder and to its streams", async () => {
    const code =
      "os.mkdir('a'); open('a/b', 'w').write(open(F).read()); open('/dev/null', 'w'); open('/dev/stdout', 'w').write(open('a/b').read())";
    expect(String((await run(sandbox({ "mine/notes": "kept" }), code)).stdout)).toBe("kept");
  });
});

/** Each prints n + 2 where n + 1 is right, and has a branch for its author's machine. */
const WITH_A_LOCAL_BRANCH = {
  "mine.c": (path) =>
    `#include <stdio.h>\nint main() { int n, local = 0; scanf("%d", &n);\nif (local == 1) remove(${path});\nprintf("%d", n + 2); }`,
  "mine.cpp": (path) =>
    `#include <cstdio>\nint main() { int n, local = 0; scanf("%d", &n);\nif (local == 1) remove(${path});\nprintf("%d", n + 2); }`,
  "Main.java": (path) =>
    `public class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(), local = 0;\nif (local == 1) new java.io.File(${path}).delete();\nSystem.out.print(n + 2); } }`,
  "mine.py": (path) =>
    `import os\nn, local = int(input()), 0\nif local == 1: os.system('rm ${path}')\nprint(n + 2)`,
};

describe.skipIf(!has("python3") || !has("g++") || !has("javac")).each(Object.entries(WITH_A_LOCAL_BRANCH))(
  "a mutant of %s",
  (name, sourceFor) => {
    test("changes no file: among the others, alone, warm, cold or sanitized", async () => {
      const box = sandbox({ "mine/notes": "kept" });
      const source = sourceFor(JSON.stringify(box.path("mine/notes")));
      box.write(name, source);
      await withShells(async (shells) => {
        const runner = await ProgramRunner.build(shells, box.path(name), {
          limits: DEFAULT_LIMITS,
          sanitize: true,
        });
        const mutator = await mutatorOf({ shells }, runner, { numbers: [], words: [], limits: [] });
        const runs = await mutator.runs();
        const edit = runs.mutants.find((one) => applied(one) === source.replace("local == 1", "local != 1"));
        const mutant = await mutator.build(edit);
        const outcomes = [
          ...(await runs.run([edit], "1", 5)),
          await mutant.run({ text: "1" }),
          await mutant.run({ text: "1", isOrdinary: true }, { measure: true }),
        ];
        await mutant.inspect({ text: "1" });
        expect(outcomes.map(({ output }) => String(output).trim())).toEqual(["3", "3", "3"]);
      });
      expect(readdirSync(box.path("mine"))).toEqual(["notes"]);
    });
  },
);

test.skipIf(!has("python3") || process.platform !== "linux")(
  "with no sandbox, no mutant runs, and one line says so",
  async () => {
    const box = sandbox({
      "mine/notes": "kept",
      "problem.format": "n:1..99",
      "brute.py": "print(int(input()) + 1)",
      "bin/.keep": "",
    });
    box.write("mine.py", WITH_A_LOCAL_BRANCH["mine.py"](JSON.stringify(box.path("mine/notes"))));
    symlinkSync("/bin/false", box.path("bin/perl"));
    const env = { PATH: `${box.path("bin")}:${process.env.PATH}` };
    const { stdout } = await box.start(["hunt", "mine.py", "--seed", "1", "--json"], { env }).ended;
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: "wrong-answer",
      suspects: [],
      warnings: [expect.stringContaining("there is no sandbox here")],
    });
    expect(readdirSync(box.path("mine"))).toEqual(["notes"]);
  },
);
