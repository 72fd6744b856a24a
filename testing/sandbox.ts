import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "..");
export const MAIN = join(ROOT, "dist/cli/main.cjs");

export const example = (path: string) => join(ROOT, "examples", path);

/** CI must not pass by skipping, so there a missing tool fails its test. */
export function has(tool: string, isRequiredInCi = true) {
  return (
    (isRequiredInCi && Boolean(process.env.CI)) || spawnSync("sh", ["-c", `command -v ${tool}`]).status === 0
  );
}

/** A folder with these files, in which to run the built command as a user would. */
export function sandbox(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sandbox-"));
  const scratch = mkdtempSync(join(tmpdir(), "scratch-"));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode: 0o755 });
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const start = (args: string[], { stdin = "" as string | Uint8Array, env = {} } = {}) => {
    const { npm_command: _, ...inherited } = process.env;
    const child = spawn(process.execPath, [MAIN, ...args], {
      cwd: folder,
      env: { ...inherited, TMPDIR: scratch, ...env },
    });
    child.stdin.on("error", () => {}).end(stdin);
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => {
      output.stdout += text;
    });
    child.stderr.setEncoding("utf8").on("data", (text) => {
      output.stderr += text;
    });
    const ended = new Promise<typeof output & { status: number | null }>((done) =>
      child.on("close", (status) => done({ ...output, status })),
    );
    return { child, ended };
  };
  const run = (...args: string[]) => start(args).ended;
  const json = async (...args: string[]) => {
    const { stdout, stderr, status } = await run(...args, "--json");
    if (!stdout) throw new Error(`exit ${status}: ${stderr}`);
    return { ...JSON.parse(stdout), status };
  };
  return { folder, scratch, path, write, start, run, json };
}

/** A hunt of slow programs has few small cases between the larger ones, so these get through every size soonest. */
export const TO_THE_LARGEST = { profile: "case:256", cases: 300 };
export const FLAGS_TO_THE_LARGEST = ["--profile", "case:256", "--cases", "300"];
