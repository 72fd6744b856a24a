import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const PACKAGE = {
  "problem.yaml": "name: Echo\n",
  ...Object.fromEntries(
    [1, 2, 3].flatMap((n) => [".in", ".ans"].map((ending) => [`data/secret/${n}${ending}`, `${n}\n`])),
  ),
  "submissions/accepted/echo.py": "print(input())",
  "submissions/wrong_answer/one.py": "print(1)",
};
const verdictsOf = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ name, tests }) => [name, tests.map(({ verdict }) => verdict)]));

describe.skipIf(!has("python3")).concurrent("verify", () => {
  test("can stop a submission at its first failure", async () => {
    const result = await sandbox(PACKAGE).json("verify", "--fail-fast");
    expect(verdictsOf(result)["wrong_answer/one.py"]).toEqual(["pass", "wrong-answer", "not-run"]);
    expect(result.status).toBe(0);
  });

  test("gives no ✓ while the programs of a misnamed folder go unjudged", async () => {
    expect(await sandbox({ ...PACKAGE, "submissions/notes.txt": "" }).json("verify")).toMatchObject({
      conclusion: "passed",
    });
    expect(
      await sandbox({ ...PACKAGE, "submissions/wrong/echo.py": "print(input())" }).json("verify"),
    ).toMatchObject({
      conclusion: "inconclusive",
      warnings: [expect.stringContaining("the programs in submissions/wrong were not judged")],
    });
  });

  test("takes one submission and one test, and a wrong one may pass that", async () => {
    const result = await sandbox(PACKAGE).json("verify", "--submission", "one", "--test", "secret/1");
    expect(verdictsOf(result)).toEqual({ "wrong_answer/one.py": ["pass"] });
    expect(result).toMatchObject({ status: 0, conclusion: "inconclusive" });
    expect((await sandbox(PACKAGE).run("verify", "--test", "9")).stderr).toContain("has no test 9");
  });

  test("prints a row when it has it, and keeps it after Ctrl-C", async () => {
    const { child, ended } = sandbox({
      ...PACKAGE,
      "submissions/accepted/broken.py": "print(0)",
      "submissions/accepted/echo.py": "while True: pass",
    }).start(["verify"]);
    expect(String(await once(child.stdout, "data"))).toContain("accepted/broken.py");
    child.kill("SIGINT");
    expect(await ended).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/interrupted, with 1 of 3.*gets wrong answer/s),
    });
  });
});
