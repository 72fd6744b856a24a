import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadRun } from "../../bench/runs/run-file.js";
import { entryOf, runOf } from "../../testing/runs.js";
import { ROOT, sandbox } from "../../testing/sandbox.js";

const BENCH = ["bench", "life", "--size", "9", "--solver", "bits", "--shape", "random", "--rounds", "1"];
const reference = (name: string) => readFileSync(join(ROOT, "results/reference", name), "utf8");

test.each([
  [[...BENCH, "--out", "mine"], "int main() {}"],
  [[...BENCH, "--out", "mine"], '{"format":1}'],
  [[...BENCH, "--markdown", "mine"], "int main() {}"],
  [[...BENCH, "--markdown", "mine"], `${reference("tables.md")}\n## My notes\n`],
  [["bench", "--baseline", "mine", "--out", "./mine"], JSON.stringify(runOf(entryOf("bits", 1)))],
  [["report", "--out", "mine"], "<!doctype html><title>Mine</title>"],
  [["report", "mine", "--out", "link"], JSON.stringify(runOf(entryOf("bits", 1)))],
  [["report", "--charts", "."], "<svg></svg>", "versus-port.svg"],
])("%j leaves the user's file alone, and does no work", async (args, content, name = "mine") => {
  const box = sandbox({ [name]: content });
  symlinkSync(name, box.path("link"));
  expect(await box.run(...args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("will not"),
  });
  expect(readFileSync(box.path(name), "utf8")).toBe(content);
  expect(readdirSync(box.folder).sort()).toEqual(["link", name]);
});

test("an earlier output, or an empty file, is replaced through its link and keeps its mode", async () => {
  const box = sandbox({ "run.json": reference("run.json"), "t.md": reference("tables.md"), "page.html": "" });
  box.write("charts/throughput-life.svg", reference("charts/throughput-life.svg"));
  chmodSync(box.path("run.json"), 0o600);
  symlinkSync("run.json", box.path("link"));
  symlinkSync("not-yet.md", box.path("dangling"));
  for (const markdown of ["t.md", "t.md", "dangling"])
    expect((await box.run(...BENCH, "--out", "link", "--markdown", markdown)).status).toBe(0);
  for (const _ of [1, 2])
    expect((await box.run("report", "link", "--out", "page.html", "--charts", "charts")).status).toBe(0);

  expect(["link", "dangling"].map((name) => lstatSync(box.path(name)).isSymbolicLink())).toEqual([
    true,
    true,
  ]);
  expect(statSync(box.path("run.json")).mode & 0o777).toBe(0o600);
  expect(loadRun(box.path("run.json")).rounds).toBe(1);
  expect(readFileSync(box.path("not-yet.md"), "utf8")).toContain("| ✓ bits |");
});

test("a device is fine", async () => {
  expect((await sandbox().run(...BENCH, "--markdown", "/dev/stdout", "--out", "/dev/null")).stdout).toContain(
    "| ✓ bits |",
  );
});
