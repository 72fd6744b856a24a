import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { SUM_FORMAT, SUM_INPUT, sumInC } from "../../../testing/programs.js";
import { has, sandbox } from "../../../testing/sandbox.js";

function unruly(before: string, top = "") {
  const box = sandbox({
    "sum.format": SUM_FORMAT,
    "sum.in": SUM_INPUT,
    "mine.c": sumInC(before, top),
    "right.c": sumInC(),
  });
  const args = ["hunt", "sum.format", "mine.c", "--ref", "right.c", "--no-sanitize"];
  const replay = [...args, "--input", "sum.in", "--shrink-time", "0.01", "--no-explain"];
  const survivors = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(box.scratch));
  const expectNoProcess = () => vi.waitFor(() => expect(survivors()).toEqual([]), { timeout: 20_000 });
  const expectNothingLeft = async () => {
    await expectNoProcess();
    expect(readdirSync(box.scratch)).toEqual([]);
  };
  return { ...box, args, replay, expectNoProcess, expectNothingLeft };
}

describe.skipIf(!has("gcc")).concurrent("an unruly program", () => {
  test.each([
    [
      "loops for ever",
      "for (volatile int i = 0;;) i = 1;",
      "time-limit",
      /^still running after 0\.[46] s/,
      ["--time-limit", "0.2"],
    ],
    [
      "sleeps, deaf to signals",
      "for (int s = 1; s < 32; s++) signal(s, SIG_IGN); for (;;) pause();",
      "time-limit",
      "still running",
      ["--time-limit", "0.2"],
    ],
    [
      "prints for ever",
      "static char b[65536]; for (;;) write(1, b, sizeof b);",
      "output-limit",
      "wrote over 64 MB",
      ["--time-limit", "20"],
    ],
    [
      "floods standard error",
      "static char b[65536]; for (;;) write(2, b, sizeof b);",
      "output-limit",
      "wrote over 64 MB",
      ["--time-limit", "20"],
    ],
    [
      "eats memory",
      "for (;;) keep = memset(malloc(1 << 20), 1, 1 << 20);",
      "memory-limit",
      "still growing",
      ["--memory-limit", "16", "--time-limit", "20"],
    ],
    [
      "uses too much memory",
      "keep = memset(malloc(40 << 20), 1, 40 << 20);",
      "memory-limit",
      /^used 4[01] MB/,
      ["--memory-limit", "16"],
    ],
    ["crashes", "raise(SIGSEGV);", "runtime-error", "killed by SIGSEGV", []],
    ["exits with 3", "return 3;", "runtime-error", "exit status 3", []],
    ["kills its own group", "kill(0, SIGKILL);", "runtime-error", "killed by SIGKILL", []],
  ])("%s", async (_, code, verdict, detail, flags) => {
    const box = unruly(code, "#include <signal.h>\nvoid *volatile keep;");
    expect(await box.json(...box.replay, ...flags)).toMatchObject({
      status: 1,
      verdict,
      counterexample: { detail: expect.stringMatching(detail) },
    });
    await box.expectNothingLeft();
  });

  test.each([
    ["leaves children behind", "if (!fork()) for (;;) pause();"],
    ...(process.platform === "linux"
      ? [["leaves a daemon behind", "if (!fork()) { setsid(); for (;;) pause(); }"]]
      : []),
    ["reads to the end of its input", "while (getchar() != EOF); rewind(stdin);"],
    ["prints more than a pipe holds", 'printf("%200000s", "");'],
  ])("%s, and passes", async (_, code) => {
    const box = unruly(code);
    expect(await box.json(...box.args, "--cases", "20", "--no-explain")).toMatchObject({
      verdict: "pass",
      cases: 20,
    });
    await box.expectNothingLeft();
  });

  test("is blamed for memory that it holds on a small case alone", async () => {
    const hold =
      "if (getchar() == '3') { keep = memset(malloc(40 << 20), 1, 40 << 20); usleep(400000); } rewind(stdin);";
    const box = unruly(hold, "void *volatile keep;");
    const result = await box.json(
      ...box.args,
      "--seed",
      "1",
      "--cases",
      "30",
      "--memory-limit",
      "16",
      "--shrink-time",
      "0.01",
    );
    expect(result.verdict).toBe("memory-limit");
  });

  test("may ignore a large input", async () => {
    const box = sandbox({ "big.format": "a:1..1e9[1e5]", "mine.c": "int main(void) { return 0; }" });
    expect((await box.json("hunt", "big.format", "mine.c", "--cases", "2", "--no-sanitize")).verdict).toBe(
      "pass",
    );
  });

  test("is slow once, and is not blamed, since it is run again alone", async () => {
    const box = unruly("");
    const ran = JSON.stringify(box.path("ran"));
    box.write("mine.c", sumInC(`if (access(${ran}, F_OK)) { fclose(fopen(${ran}, "w")); pause(); }`));
    expect((await box.json(...box.replay, "--jobs", "1", "--time-limit", "0.5")).verdict).toBe("pass");
  });

  test("fails an assert, which is no memory error", async () => {
    const box = unruly('assert(!"index out of bounds");');
    const result = await box.json("hunt", "sum.format", "mine.c", "--seed", "1");
    expect(result).toMatchObject({
      verdict: "runtime-error",
      cause: null,
      counterexample: { detail: "killed by SIGABRT" },
    });
    expect(result.counterexample.stderr).toMatch(/ mine\.c:9.*Assertion/);
    expect(
      (await box.json("hunt", "sum.format", "mine.c", "--seed", "1", "--no-explain")).counterexample,
    ).toEqual(result.counterexample);
  });

  test.each([
    ["output", 'printf("\\033[2J\\302\\233 1m\\a");'],
    ["standard error", 'fputs("\\033]0;title\\a", stderr); return 1;'],
  ])("cannot drive the terminal through its %s", async (_, code) => {
    const box = unruly(code);
    const [plain, json] = [await box.run(...box.replay), await box.run(...box.replay, "--json")];
    expect(plain.stdout).toContain("\\x1b");
    expect((plain.stdout + json.stdout).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  });

  async function whenItHangs(code: string, signal: NodeJS.Signals, ...flags: string[]) {
    const box = unruly("");
    const hang = `{ fclose(fopen("${box.path("hanging")}", "w")); for (;;) pause(); }`;
    box.write("mine.c", sumInC(code.replace("HANG", hang)));
    const { child, ended } = box.start([...box.args, "--time-limit", "100", "--json", ...flags]);
    await vi.waitFor(() => expect(existsSync(box.path("hanging"))).toBe(true), { timeout: 60_000 });
    child.kill(signal);
    return { box, ...(await ended) };
  }

  test("is ended by Ctrl-C", async () => {
    const { box, status } = await whenItHangs("HANG", "SIGINT");
    expect(status).toBe(130);
    await box.expectNothingLeft();
  });

  test("is ended even when gridbench is killed outright", async () => {
    await (await whenItHangs("HANG", "SIGKILL")).box.expectNoProcess();
  });

  test("Ctrl-C while shrinking keeps the best so far", async () => {
    const { box, status, stdout } = await whenItHangs(
      "sum = 1; if (getchar() == '1') HANG rewind(stdin);",
      "SIGINT",
      "--input",
      "sum.in",
    );
    expect([status, JSON.parse(stdout).counterexample]).toMatchObject([
      1,
      { input: SUM_INPUT, isFullyShrunk: false },
    ]);
    await box.expectNothingLeft();
  });
});
