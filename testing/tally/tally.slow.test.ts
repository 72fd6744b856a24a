import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { has, ROOT, sandbox } from "../sandbox.js";

const tally = (box: { folder: string }, ...args: string[]) =>
  spawnSync(process.execPath, [join(ROOT, "dist/testing/tally/main.js"), ...args], {
    cwd: box.folder,
    encoding: "utf8",
  });

test.skipIf(!has("python3"))("a tally counts catches and blame, and two are told apart", () => {
  const box = sandbox();
  const copy = (name: string) =>
    cpSync(join(ROOT, "testing/problems/leap-year"), box.path(`${name}/leap-year`), { recursive: true });
  for (const name of ["sound", "swapped"]) copy(name);
  box.write("swapped/leap-year/right.py", readFileSync(box.path("sound/leap-year/wrong.py")));
  box.write("swapped/leap-year/wrong.py", "print(1 // 0)");
  expect(tally(box, "sound", "--no-right", "--out", "before.json").stdout).toMatch(/^caught +1$/m);
  tally(box, "swapped", "--out", "after.json");

  const { stdout } = tally(box, "compare", "before.json", "after.json");
  expect(stdout).toMatch(/^the buggy line shown +1 +0$/m);
  expect(stdout).toMatch(/^right program failed +0 +1$/m);
  expect(stdout).toMatch(/^leap-year +after +caught on a sample$/m);
  expect(readdirSync(box.path("sound/leap-year"))).not.toContain("problem.format");
});

test("a problem that lacks a file is refused before any is run", () => {
  const box = sandbox({ "all/one/statement.txt": "", "all/one/wrong.py": "" });
  expect(tally(box, "all")).toMatchObject({ status: 2, stderr: expect.stringContaining("has no right.*") });
});
