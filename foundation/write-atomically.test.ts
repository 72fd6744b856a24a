import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, sandbox } from "../testing/sandbox.js";

test("a write that runs out of room half way leaves the old file whole", () => {
  const box = sandbox({ kept: "old" });
  const script = `import(${JSON.stringify(join(ROOT, "dist/foundation/write-atomically.js"))}).then((module) => module.writeAtomically("kept", "x".repeat(1e6)))`;
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "-e", script], {
    cwd: box.folder,
    encoding: "utf8",
  });
  expect(stderr).toContain("cannot write kept");
  expect([readdirSync(box.folder), readFileSync(box.path("kept"), "utf8")]).toEqual([["kept"], "old"]);
});
