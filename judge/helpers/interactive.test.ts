import { describe, expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

const interactor = (flush = "True") => `import os, sys
hidden = int(open(sys.argv[1]).read())
out = open(1, "w", closefd=False)
for turn in range(5):
    mark, guess = input().split()
    if mark == "!":
        sys.exit(0 if int(guess) == hidden else f"it is {hidden}")
    print("yes" if hidden > int(guess) else "no", file=out, flush=${flush})
sys.exit("too many questions")
`;
const search = ({ top = 16, flush = "fflush(stdout);" } = {}) => `#include <stdio.h>
int main(void) {
  int low = 1, high = ${top};
  char reply[9];
  while (low < high) {
    int middle = (low + high) / 2;
    printf("? %d\\n", middle); ${flush}
    if (scanf("%s", reply) != 1) return 0;
    if (reply[0] == 'y') low = middle + 1; else high = middle;
  }
  printf("! %d\\n", low);
}
`;
const folder = (mine: string, judge = interactor()) =>
  sandbox({ "problem.format": "x:1..16", "mine.c": mine, "interactor.py": judge });
const HUNT = ["hunt", "mine.c", "--seed", "1", "--no-sanitize", "--shrink-time", "2"];

describe.skipIf(!has("gcc") || !has("python3")).concurrent("with an interactor", () => {
  test("a right program passes on every hidden input", async () => {
    expect(await folder(search()).json(...HUNT, "--time", "100")).toMatchObject({
      verdict: "pass",
      compared: 16,
      isExhaustive: true,
    });
  });

  test("a wrong one is shrunk, and its dialogue is shown", async () => {
    const { stdout } = await folder(search({ top: 2 })).run(...HUNT, "--no-explain");
    expect(stdout).toMatch(/input +dialogue.*\n +3 +> \? 1\n +< yes\n +> ! 2\n\n +detail +it is 3\n/);
  });

  test("what it says after the interactor has left is not shown", async () => {
    const pestering =
      '#include <stdio.h>\nint main(void) { for (int i = 0; i < 9999; i++) { char s[9]; puts("? 1"); fflush(stdout); scanf("%s", s); } }';
    const { counterexample } = await folder(pestering).json(...HUNT, "--no-explain");
    expect(counterexample.dialogue.split("\n").length).toBeLessThan(2000);
  });

  test("a missing flush is named", async () => {
    expect(await folder(search({ flush: "" })).json(...HUNT)).toMatchObject({
      verdict: "time-limit",
      cause: { id: "missing-flush", evidence: expect.stringContaining("`? 8`") },
    });
  });

  test("a crash is the program's, though the interactor fails after it", async () => {
    expect(await folder("int main(void) { return 3; }").json(...HUNT, "--no-explain")).toMatchObject({
      verdict: "runtime-error",
    });
  });

  test.each([
    ["does not flush", interactor("False")],
    ["NameError", "undefined_name"],
  ])("the interactor's own fault is not the program's: %s", async (message, judge) => {
    expect(await folder(search(), judge).run(...HUNT)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
