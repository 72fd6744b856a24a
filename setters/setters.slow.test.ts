import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const answering = (expression) => `input(); a = list(map(int, input().split())); print(${expression})\n`;
const LARGEST = {
  "problem.yaml": "name: Largest\n",
  "problem.format": "n:1..200\na:-1000..1000[n]\n",
  "data/sample/1.in": "2\n1 5\n",
  "data/sample/1.ans": "5\n",
  "data/secret/1.in": "3\n7 2 4\n",
  "data/secret/1.ans": "7\n",
  "submissions/accepted/model.py": answering("max(a)"),
};
const ZERO = { "submissions/wrong_answer/zero.py": answering("max(0, *a)") };
const secretOf = (box) =>
  Object.fromEntries(
    readdirSync(box.path("data/secret")).map((name) => [
      name,
      readFileSync(box.path(`data/secret/${name}`), "utf8"),
    ]),
  );

describe.skipIf(!has("python3")).concurrent("verify", () => {
  test("names a survivor, an invalid test, and the limits that no test reaches", async () => {
    const box = sandbox({
      ...LARGEST,
      ...ZERO,
      "data/secret/2.in": "1\n1001\n",
      "data/secret/2.ans": "1001\n",
      "data/secret/3.in": "2\n1000 0\n",
      "data/secret/4.in": "1\n007\n",
      "data/secret/4.ans": "7\n",
    });
    expect(await box.json("verify")).toMatchObject({
      status: 1,
      submissions: [
        { isAsExpected: true },
        { name: "wrong_answer/zero.py", verdict: "pass", isAsExpected: false },
      ],
      invalid: [{ test: "data/secret/2.in" }, { reason: expect.stringContaining("`007`") }],
      unreached: ["n = 200", "n = 1", "a = -1000"],
      unanswered: ["data/secret/3.in"],
    });
  });

  test("refuses a Kattis interactor that accepts every answer, as a hunt does", async () => {
    const box = sandbox({
      "problem.yaml": "validation: custom interactive\n",
      "problem.format": "n:1..9\n",
      "data/secret/1.in": "5\n",
      "output_validators/v/v.py": "print(5, flush=True); input(); exit(42)",
      "submissions/accepted/a.py": "print(input())",
    });
    for (const words of [["verify"], ["hunt", "submissions/accepted/a.py"]])
      expect(await box.run(...words)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/accepts every answer.*exit with 43/s),
      });
  });

  test("runs nothing a second time, until a module that a submission imports changes", async () => {
    const box = sandbox({ ...LARGEST, "submissions/accepted/two/best.py": "best = max" });
    box.write(
      "submissions/accepted/two/main.py",
      `from best import best\nopen(${JSON.stringify(box.path("log"))}, "a").write("x")\n${answering("best(a)")}`,
    );
    const runs = async () => [(await box.run("verify")).status, readFileSync(box.path("log"), "utf8")];
    expect([await runs(), await runs()]).toEqual([
      [0, "xx"],
      [0, "xx"],
    ]);
    box.write("submissions/accepted/two/best.py", "best = min");
    expect(await runs()).toEqual([1, "xxxx"]);
  });

  test("goes by no remembered verdict that a lower limit or a new interactor would change", async () => {
    const box = sandbox({
      ...LARGEST,
      ".timelimit": "9",
      "submissions/wrong_answer/late.py": "import time\nwhile time.process_time() < 2.5: pass\nprint(0)",
    });
    const late = async () => (await box.json("verify")).submissions[1].verdict;
    expect(await late()).toBe("wrong-answer");
    box.write(".timelimit", "0.3");
    expect(await late()).toBe("time-limit");
    const talk = sandbox({
      "data/secret/1.in": "4\n",
      "submissions/accepted/a.py": "input(); print(input())",
    });
    expect((await talk.run("verify")).status).toBe(2);
    talk.write("interactor.py", "print(1, 2, sep='\\n', flush=True)\nexit(input() != '2')");
    expect((await talk.run("verify")).status).toBe(0);
  });

  test("caches no verdict past a change of the interpreter, and no surprise", async () => {
    const box = sandbox(LARGEST);
    const isOdd = `"OTHER" in os.environ or os.path.exists(${JSON.stringify(box.path("busy"))})`;
    box.write("submissions/accepted/b.py", `import os\n${answering(`max(a) + (${isOdd})`)}`);
    box.write("busy", "");
    expect((await box.run("verify")).status).toBe(1);
    rmSync(box.path("busy"));
    expect((await box.run("verify")).status).toBe(0);
    box.write("bin/python3", `#!/bin/sh\nOTHER=1 PATH='${process.env.PATH}' exec python3 "$@"`);
    const env = { PATH: `${box.path("bin")}:${process.env.PATH}` };
    expect((await box.start(["verify"], { env }).ended).status).toBe(1);
  });

  test.skipIf(!has("gcc"))("builds a validator again once its header is there", async () => {
    const box = sandbox({
      ...LARGEST,
      "input_validators/v/v.c": '#include "status.h"\nint main() { return STATUS; }',
    });
    expect(await box.json("verify")).toMatchObject({
      invalid: [],
      unsupported: [expect.stringContaining("v.c")],
    });
    box.write("input_validators/v/status.h", "#define STATUS 43");
    expect(await box.json("verify")).toMatchObject({ invalid: { length: 2 }, unsupported: [] });
  });

  test("fails a submission that does not compile, and names a test with CRLF", async () => {
    const box = sandbox({
      ...LARGEST,
      "submissions/accepted/a.py": "def (",
      "data/secret/2.in": "1\n3\n",
      "data/secret/1.in": "1\r\n7\r\n",
    });
    expect(await box.json("verify")).toMatchObject({
      status: 1,
      notRun: [{ name: "accepted/a.py", isCompileError: true }],
      unclean: ["data/secret/1.in"],
    });
    expect(await box.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a.py does not compile"),
    });
  });

  test("calls a crash of an output validator a judge error, and takes `checker.py` for a custom one", async () => {
    const files = {
      ...LARGEST,
      "problem.yaml": "validation: custom",
      "submissions/wrong_answer/word.py": "print('none')",
    };
    const compare = (got, answer, same, other) =>
      `import sys\nsys.exit(${same} if int(${got}) == int(open(sys.argv[${answer}]).read()) else ${other})`;
    const kattis = sandbox({ ...files, "output_validators/v.py": compare("input()", 2, 42, 43) });
    const testlib = sandbox({ ...files, "checker.py": compare("open(sys.argv[2]).read()", 3, 0, 1) });
    expect(await Promise.all([kattis, testlib].map((box) => box.json("verify")))).toMatchObject([
      { status: 1, submissions: [{}, { verdict: "judge-error" }] },
      { status: 0, submissions: [{}, { verdict: "wrong-answer" }] },
    ]);
  });

  test("uses the validators of a folder that has no problem.yaml", async () => {
    const { "problem.yaml": _, ...plain } = LARGEST;
    const box = sandbox({ ...plain, "input_validators/v.py": "exit(42 if int(input()) < 3 else 43)" });
    expect(await box.json("verify")).toMatchObject({ invalid: [{ test: "data/secret/1.in" }] });
  });

  test("follows the links within a package, and none in a circle", async () => {
    const box = sandbox({
      ...LARGEST,
      "data/secret/a/.keep": "",
      "data/secret/b/.keep": "",
      "common/lib.sh": "exit 42",
      "input_validators/v/run": '#!/bin/sh\n. "$(dirname "$0")/lib.sh"',
    });
    symlinkSync("../../common/lib.sh", box.path("input_validators/v/lib.sh"));
    for (const name of ["l", "m", "n"]) {
      symlinkSync("../b", box.path(`data/secret/a/${name}`));
      symlinkSync("../a", box.path(`data/secret/b/${name}`));
    }
    expect(await box.json("verify")).toMatchObject({
      status: 0,
      tests: 2,
      unsupported: [expect.stringContaining("in a circle")],
    });
  });

  test("reads no saved input through a link that leads outside", async () => {
    const box = sandbox({ ...LARGEST, "results/counterexamples/.keep": "" });
    symlinkSync(
      sandbox({ "x.in": "1\n9\n" }).path("x.in"),
      box.path("results/counterexamples/problem-abc123.in"),
    );
    expect((await box.json("test", "submissions/accepted/model.py")).tests).toHaveLength(2);
  });

  test("gives each group's flags to the validators, which end with 42 or 43", async () => {
    const box = sandbox({
      ...LARGEST,
      "data/secret/small/testdata.yaml": "input_validator_flags: 2\n",
      "data/secret/small/1.in": "3\n1 2 3\n",
      "input_validators/v.py": "import sys\nsys.exit(42 if int(input()) <= int((sys.argv + [9])[1]) else 43)",
      "input_validators/other.ctd": "",
    });
    expect(await box.json("verify")).toMatchObject({
      invalid: [{ test: "data/secret/small/1.in" }],
      unsupported: [expect.stringContaining("other.ctd")],
    });
  });

  test.each([
    ["float_absolute_tolerance 0.5", "wrong-answer"],
    ["float_relative_tolerance 0.5", "pass"],
  ])("with %s, being off by one is %s", async (flags, verdict) => {
    const box = sandbox({
      ...LARGEST,
      "problem.yaml": `validator_flags: ${flags}`,
      "near.py": answering("max(a) + 1"),
    });
    expect((await box.json("test", "near.py")).tests).toMatchObject([{ verdict }, { verdict }]);
  });

  test("judges an interactive package of the later format", async () => {
    const box = sandbox({
      "problem.yaml": "problem_format_version: 2023-07-draft\ntype: interactive\nlimits:\n  time_limit: 5\n",
      "data/secret/1.in": "4\n",
      "data/secret/1.ans": "",
      "output_validator/judge.py":
        "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nif int(input()) == 2 * n: sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('not twice')\nsys.exit(43)",
      "submissions/accepted/twice.py": "print(2 * int(input()))",
      "submissions/wrong_answer/once.py": "print(input())",
    });
    expect(await box.json("verify")).toMatchObject({
      status: 0,
      timeLimit: 5,
      submissions: [{ verdict: "pass" }, { tests: [{ detail: "not twice" }] }],
    });
  });

  test("reads a package from Polygon, and nothing outside it", async () => {
    const solution = (tag, path) => `<solution tag="${tag}"><source path="${path}"/></solution>`;
    const box = sandbox({
      "outside.py": answering("max(a)"),
      "p/problem.xml": `<problem><judging><testset name="tests"><time-limit>3000</time-limit><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test sample="true"/><test/><test/></tests></testset></judging>
        <assets><solutions>${solution("wrong-answer", "solutions/last.py")}${solution("main", "solutions/model.py")}${solution("accepted", "../outside.py")}</solutions></assets></problem>`,
      "p/tests/01": "2\r\n5 1\r\n",
      "p/tests/01.a": "5\r\n",
      "p/solutions/model.py": answering("max(a)"),
      "p/solutions/last.py": answering("a[-1]"),
    });
    symlinkSync("../../outside.py", box.path("p/tests/02"));
    const result = await box.json("verify", "p");
    expect(result).toMatchObject({
      status: 0,
      tests: 1,
      timeLimit: 3,
      submissions: [{ name: "model.py" }, { verdict: "wrong-answer" }],
    });
    expect(result.unsupported.join("\n")).toMatch(/outside the package.*tests\/02.*outside\.py/s);
    expect(result.warnings.join()).toContain("lacks some of its tests: tests/02, tests/03");
  });
});

describe.skipIf(!has("python3")).concurrent("strengthen", () => {
  test("kills a survivor and reaches every limit, with the same tests for a seed", async () => {
    const rare = { "submissions/wrong_answer/rare.py": answering("max(a) + (a[0] == 777)") };
    const [box, twin] = [0, 1].map(() => sandbox({ ...LARGEST, ...rare }));
    const [result] = await Promise.all(
      [box, twin].map((each) => each.json("strengthen", "--seed", "1", "--time", "600")),
    );
    expect(result).toMatchObject({
      status: 0,
      survivedBefore: ["wrong_answer/rare.py"],
      verification: { isSound: true, unreached: [] },
    });
    expect(secretOf(box)).toMatchObject({
      "1.in": LARGEST["data/secret/1.in"],
      "zz-kills-rare.in": "1\n777\n",
      "zz-kills-rare.ans": "777\n",
    });
    expect(secretOf(twin)).toEqual(secretOf(box));
  });

  test("kills an edit that passes every test", async () => {
    const box = sandbox({
      ...LARGEST,
      "problem.format": "x:0..40 y:0..9\n",
      "submissions/accepted/model.py": "x, y = map(int, input().split())\nprint(1 if x < y + 13 else 0)\n",
      "data/sample/1.in": "0 9\n",
      "data/sample/1.ans": "1\n",
      "data/secret/1.in": "40 0\n",
      "data/secret/1.ans": "0\n",
    });
    const { study, added } = await box.json("strengthen", "--seed", "1", "--time", "600");
    const onTheEdge = added.filter(({ name }) => {
      const [x, y] = readFileSync(box.path(name), "utf8").split(" ").map(Number);
      return x === y + 13;
    });
    expect(onTheEdge.length).toBeGreaterThanOrEqual(3);
    expect(study.mistakes).toContainEqual(
      expect.objectContaining({
        edited: expect.stringMatching(/x <= y \+ 13|x < y \+ 12/),
        test: expect.stringContaining("kills-edit-of-line-2"),
      }),
    );
  });

  test("names the accepted submission that the others outvote, and adds no test that they disagree on", async () => {
    const box = sandbox({
      ...LARGEST,
      "submissions/accepted/a_zero.py": answering("max(0, *a)"),
      "submissions/accepted/sort.py": answering("sorted(a)[-1]"),
    });
    expect(await box.json("strengthen", "--seed", "1", "--time", "10")).toMatchObject({
      status: 1,
      dissents: [{ submission: "accepted/a_zero.py", against: ["accepted/model.py", "accepted/sort.py"] }],
      verification: { isSound: true },
    });
  });

  test.each(["a_more.py", "z_more.py"])(
    "names %s, which is not the best, though the checker accepts any answer that is no worse than the jury's",
    async (name) => {
      const box = sandbox({
        ...LARGEST,
        "problem.format": "n:1..3\na:1..9[n]\n",
        "data/secret/1.in": "1\n7\n",
        "checker.py":
          "import sys\nout, jury = (int(open(f).read()) for f in sys.argv[2:4])\nsys.exit(not 0 < out <= jury)",
        [`submissions/accepted/${name}`]: answering("max(a) + (len(a) == 3)"),
      });
      expect(await box.json("strengthen", "--seed", "1", "--time", "2")).toMatchObject({
        status: 1,
        dissents: [{ submission: `accepted/${name}`, against: ["accepted/model.py"] }],
      });
    },
  );

  test("lets no second run start, and leaves a sound package when it is interrupted", async () => {
    const box = sandbox(LARGEST);
    const { child, ended } = box.start(["strengthen"]);
    await vi.waitFor(() => expect(readdirSync(box.path("data/secret")).length).toBeGreaterThan(2), {
      timeout: 60_000,
      interval: 5,
    });
    child.kill("SIGSTOP");
    expect(await box.run("strengthen")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another `strengthen`"),
    });
    child.kill("SIGINT");
    child.kill("SIGCONT");
    expect(await ended).toMatchObject({ status: 130 });
    expect(existsSync(box.path(".gridbench-lock"))).toBe(false);
    expect(await box.json("verify")).toMatchObject({ status: 0, unanswered: [] });
  });

  test("writes through no link that leads outside, and trusts no format with a gap", async () => {
    const { "data/secret/1.in": _, "data/secret/1.ans": __, ...bare } = LARGEST;
    const [linked, outside] = [sandbox(bare), sandbox()];
    symlinkSync(outside.folder, linked.path("data/secret"));
    expect(await linked.run("strengthen")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("outside the package"),
    });
    const gap = sandbox({
      ...LARGEST,
      "problem.format": `${LARGEST["problem.format"]}# not stated: a is lucky\n`,
    });
    expect(await gap.run("strengthen")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a is lucky"),
    });
  });
});

describe.skipIf(!has("python3")).concurrent("pack", () => {
  const unpacked = (box) =>
    sandbox(unzipSync(readFileSync(box.path("p.zip")), { filter: ({ name }) => !name.endsWith("/") }));

  test("turns a plain folder with a testlib checker into a package that judges alike", async () => {
    const box = sandbox({
      "problem.format": "n:2..9\ntime 3 s\n",
      "tests/1.in": "4 \r\n",
      "tests/1.out": "2 2\n",
      "checker.py":
        "import sys\nsys.exit(sum(map(int, open(sys.argv[2]).read().split())) != int(open(sys.argv[1]).read()))",
      "submissions/accepted/one.py": "print(1, int(input()) - 1)",
      "submissions/wrong_answer/two.py": "print(1, 1)",
    });
    expect(await box.json("pack", "--out", "p.zip")).toMatchObject({
      status: 0,
      warnings: expect.arrayContaining([expect.stringContaining("no secret test")]),
    });
    const own = unpacked(box);
    expect(existsSync(own.path("problem.format"))).toBe(false);
    expect(await own.json("verify")).toMatchObject({
      status: 0,
      timeLimit: 3,
      unsupported: [],
      submissions: [{ verdict: "pass" }, { verdict: "wrong-answer" }],
    });
    const statuses = ["4\n", "4 \n", "10\n"].map(
      (input) => spawnSync("python3", [own.path("input_validators/format/validate.py")], { input }).status,
    );
    expect(statuses).toEqual([42, 43, 43]);
  });

  test("gives a plain folder with no time limit the proposed one, and says so", async () => {
    const { "problem.yaml": _, ...plain } = LARGEST;
    const { files, warnings } = await sandbox(plain).json("pack", "--out", "p.zip");
    expect(files).toContain("domjudge-problem.ini");
    expect(warnings).toContainEqual(expect.stringContaining("no time limit is stated"));
  });

  test("keeps every submission and the time limit, and moves no token to another line", async () => {
    const { "problem.yaml": _, ...plain } = LARGEST;
    const twins = {
      "submissions/accepted/x/main.py": answering("max(a)"),
      "submissions/accepted/y/main.py": answering("max(a)"),
    };
    const [folder, kattis] = [sandbox({ ...plain, ...twins }), sandbox({ ...LARGEST, ".timelimit": "7" })];
    expect((await folder.json("pack", "--out", "p.zip")).files).toEqual(
      expect.arrayContaining(Object.keys(twins)),
    );
    await kattis.run("pack", "--out", "p.zip");
    expect(await unpacked(kattis).json("verify")).toMatchObject({ timeLimit: 7 });
    folder.write("data/secret/1.in", "3\n7 2\n4\n");
    expect(await folder.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not written as strictly"),
    });
  });

  test("refuses an answer that an accepted submission fails, and warns of a wrong one that passes", async () => {
    const box = sandbox({ ...LARGEST, ...ZERO });
    expect((await box.json("pack", "--out", "p.zip")).warnings).toContainEqual(
      expect.stringContaining("zero.py does not get"),
    );
    box.write("data/secret/1.ans", "4\n");
    expect(await box.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("model.py fails data/secret/1.in"),
    });
  });

  test("takes a statement's title, and init reads the statement again", async () => {
    const { "problem.yaml": _, ...plain } = LARGEST;
    const statement =
      "# The Largest\n## Input\nThe first line contains $n$ ($1 \\le n \\le 200$). The second line contains $n$ integers $a_i$ ($0 \\le a_i \\le 9$).\n";
    const box = sandbox({ ...plain, "statement.md": statement });
    await box.run("pack", "--out", "p.zip");
    const own = unpacked(box);
    expect(readFileSync(own.path("problem.yaml"), "utf8")).toContain("name: The Largest");
    expect((await own.json("init")).format).toBe("n:1..200\na:0..9[n]\n");
  });

  const SAME = "import sys\nfrom same import *\nsys.exit(not same(*(open(f).read() for f in sys.argv[2:4])))";

  test("ships what a checker imports, and refuses one that fails once it is unpacked", async () => {
    const same = "def same(a, b): return a.split() == b.split()";
    const box = sandbox({ ...LARGEST, "checker.py": SAME, "same.py": same });
    expect((await box.json("pack", "--out", "p.zip")).files).toContain("output_validators/judge/same.py");
    const hidden = sandbox({
      ...LARGEST,
      "lib/same.py": same,
      "checker.py": `import os, sys\nsys.path.append(os.path.dirname(__file__) + "/lib")\n${SAME}`,
    });
    expect((await hidden.run("verify")).status).toBe(0);
    expect(await hidden.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("once it is unpacked"),
    });
    expect(existsSync(hidden.path("p.zip"))).toBe(false);
  });

  test.skipIf(!has("g++"))(
    "builds a helper with its own standard and headers, and refuses one whose header stays behind",
    async () => {
      const box = sandbox({
        ...LARGEST,
        "testlib.h": "consteval int valid() { return 0; }",
        "validator.cpp": '#include "testlib.h"\nint main() { return valid(); }',
      });
      expect((await box.json("pack", "--out", "p.zip")).files).toContain("input_validators/rules/testlib.h");
      box.write("input_validators/v/v.cpp", '#include "testlib.h"\nint main() { return 42; }');
      expect(await box.run("pack", "--out", "p.zip")).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("testlib.h, which is not in the zip"),
      });
    },
  );

  test("refuses an accepted submission that crashes, and a jury's answer that the checker rejects", async () => {
    const crash = sandbox({ ...LARGEST, "submissions/accepted/b.py": "1 / 0" });
    const checker = "import sys\nsys.exit(int(open(sys.argv[2]).read()) not in (5, 7))";
    const answer = sandbox({ ...LARGEST, "checker.py": checker, "data/secret/1.ans": "8\n" });
    const said = await Promise.all([crash, answer].map((box) => box.run("pack", "--out", "p.zip")));
    expect(said).toMatchObject([
      { status: 2, stderr: expect.stringContaining("b.py fails") },
      { status: 2, stderr: expect.stringContaining("the jury's own answer to data/secret/1.in") },
    ]);
  });

  test.each([
    ["a package", { "problem.yaml": "name: Largest" }],
    ["a plain folder", {}],
  ])("of %s keeps each test, the statement and a group's settings, and names the rest", async (_, more) => {
    const { "problem.yaml": __, ...plain } = LARGEST;
    const box = sandbox({
      ...plain,
      ...more,
      "tests/1.in": "1\n3\n",
      "tests/1.out": "3\n",
      "data/secret/small/testdata.yaml": "input_validator_flags: 2\n",
      "data/secret/small/1.in": "1\n4\n",
      "statement.md": "# Largest\nFind it.",
      "drafts/idea.txt": "",
    });
    expect((await box.json("pack", "--out", "p.zip")).warnings).toContain("left out: drafts/");
    const own = unpacked(box);
    const texts = readdirSync(own.folder, { recursive: true })
      .filter((name) => /\.(?:in|tex)$|testdata/.test(name))
      .map((name) => readFileSync(own.path(name), "utf8"));
    expect(texts.sort()).toEqual([
      "1\n3\n",
      "1\n4\n",
      "2\n1 5\n",
      "3\n7 2 4\n",
      expect.stringContaining("Find it."),
      "input_validator_flags: 2\n",
    ]);
  });

  test("leaves no zip after Ctrl-C", async () => {
    const box = sandbox(LARGEST);
    const mark = JSON.stringify(box.path("ran"));
    // Its third run is the first from the zip.
    box.write(
      "submissions/accepted/model.py",
      `import os, time\nprint(end="x", file=open(${mark}, "a"))\nif os.path.getsize(${mark}) > 2: time.sleep(99)\n${answering("max(a)")}`,
    );
    const { child, ended } = box.start(["pack", "--out", "p.zip"]);
    await vi.waitFor(() => expect(readFileSync(box.path("ran"), "utf8")).toBe("xxx"), 60_000);
    child.kill("SIGINT");
    expect([(await ended).status, existsSync(box.path("p.zip"))]).toEqual([130, false]);
  });

  test("refuses a checker that reads a file of this machine, whose verdicts are not cached either", async () => {
    const box = sandbox({ ...LARGEST, extra: "0" });
    box.write(
      "checker.py",
      `import sys\nout, jury, extra = (int(open(f).read()) for f in [*sys.argv[2:4], "${box.path("extra")}"])\nsys.exit(out != jury or out == extra)`,
    );
    expect(await box.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("which a judge does not have"),
    });
    box.write("extra", "7");
    expect((await box.run("verify")).status).toBe(1);
  });

  test("names a tolerance of the format that problem.yaml overrules", async () => {
    const box = sandbox({ ...LARGEST, "problem.format": `${LARGEST["problem.format"]}tolerance 1e-3\n` });
    expect((await box.json("pack", "--out", "p.zip")).warnings).toContainEqual(
      expect.stringContaining("the tolerance in problem.format"),
    );
  });

  test("refuses a validator that does not compile", async () => {
    const box = sandbox({ ...LARGEST, "validator.py": "def (" });
    expect(await box.run("pack", "--out", "p.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("does not compile"),
    });
  });

  test("takes nothing from outside, and replaces only its own archive", async () => {
    const box = sandbox({ ...LARGEST, "other.zip": "mine" });
    symlinkSync(sandbox({ secret: "x" }).path("secret"), box.path("data/secret/stolen.desc"));
    expect((await box.json("pack", "--out", "p.zip")).files).not.toContain("data/secret/stolen.desc");
    expect([
      (await box.run("pack", "--out", "p.zip")).status,
      (await box.run("pack", "--out", "other.zip")).status,
    ]).toEqual([0, 2]);
  });
});

test.skipIf(!has("python3"))(
  "init drafts from a package's statement, and its tests and its validator check that",
  async () => {
    const { "problem.format": _, ...files } = LARGEST;
    const box = sandbox({
      ...files,
      "problem_statement/problem.en.tex":
        "\\problemname{Largest}\n\\section*{Input}\nThe first line contains an integer $n$ ($1 \\le n \\le 200$).\nThe second line contains $n$ integers $a_i$ ($0 \\le a_i \\le 9$).\n\\section*{Output}\nThe largest.\n",
      "input_validators/v.py": "assert int(input()) < 100\nexit(42)",
    });
    expect(await box.json("init")).toMatchObject({
      format:
        "n:1..200\na:0..9[n]\n# not stated: the package's validator has a rule that this format lacks\n",
      checks: ["it reads all 2 tests of the package", expect.stringMatching(/^the validator refuses \d/)],
    });
  },
);

test.skipIf(!has("python3"))(
  "strengthen is inconclusive where the validator refuses all that it draws",
  async () => {
    const box = sandbox({
      ...LARGEST,
      "input_validators/v.py": 'exit(42 if open(0).read() in ("2\\n1 5\\n", "3\\n7 2 4\\n") else 43)',
    });
    expect(await box.json("strengthen", "--seed", "1", "--time", "1")).toMatchObject({
      conclusion: "inconclusive",
      added: [],
    });
  },
);

test.skipIf(!has("python3"))(
  "pack takes a checker for which any answer to the smallest test is right",
  async () => {
    const box = sandbox({
      ...LARGEST,
      "problem.yaml": "name: Largest\nvalidation: custom\n",
      "data/secret/2.in": "1\n4\n",
      "data/secret/2.ans": "4\n",
      "output_validators/v/v.py": [
        "import sys",
        "is_free = open(sys.argv[1]).read().split()[0] == '1'",
        "exit(42 if is_free or open(0).read().split() == open(sys.argv[2]).read().split() else 43)",
      ].join("\n"),
    });
    const { status, stderr } = await box.run("pack", "--out", "p.zip");
    expect(status, stderr).toBe(0);
  },
);
