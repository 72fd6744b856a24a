import { describe, expect, test } from "vitest";
import { has, sandbox } from "../testing/sandbox.js";

const PACKAGE = {
  "problem.format": "n:1..9",
  "data/secret/1.in": "1\n",
  "data/secret/1.ans": "1\n",
  "results/counterexamples/problem-0a0a0a.in": "7\n",
  "submissions/accepted/a.py": "print(int(input()) % 7)",
  "submissions/accepted/b.py": "print(input())",
  "submissions/accepted/c.py": "print(int(input()))",
};
const stillFailing = ({ warnings }) => warnings.flatMap((text) => /^(\S+) still fails/.exec(text)?.[1] ?? []);

describe.skipIf(!has("python3")).concurrent("verify", () => {
  test("holds a saved input against the accepted submission that most others contradict", async () => {
    expect(stillFailing(await sandbox(PACKAGE).json("verify"))).toEqual(["accepted/a.py"]);
  });

  test("names it even where a wrong submission has passed", async () => {
    const result = await sandbox({ ...PACKAGE, "submissions/wrong_answer/one.py": "print(1)" }).json(
      "verify",
    );
    expect([result.conclusion, stillFailing(result)]).toEqual(["failed", ["accepted/a.py"]]);
  });

  test("puts a surprise on an invalid test down to that test", async () => {
    const invalid = { "data/secret/2.in": "14\n", "data/secret/2.ans": "14\n" };
    const { stdout } = await sandbox({ ...PACKAGE, ...invalid }).run("verify");
    expect(stdout).toMatch(/invalid +data\/secret\/2\.in.*That may be why.*accepted\/a\.py/s);
    expect(stdout).not.toContain("surprise");
  });
});
