import { expect, test, vi } from "vitest";
import { describedIn } from "../../judge/folder/format-file.js";
import { has, sandbox } from "../../testing/sandbox.js";
import { PackageJudge } from "../package-judge.js";
import { loadPackage } from "../packages/load-package.js";
import { strengthen } from "./strengthen.js";
import { Timetable } from "./timetable.js";

test.skipIf(!has("python3")).each([true, false])(
  "that no wrong mutant was found counts only if their hunt ran to its end (cut short: %s)",
  async (isCut) => {
    const { folder } = sandbox({
      "problem.format": "n:1..3\n",
      "data/secret/1.in": "2\n",
      "data/secret/1.ans": "2\n",
      "submissions/accepted/echo.py": "print(input())",
    });
    vi.spyOn(Timetable.prototype, "start").mockImplementation(
      (_, __, share = 1) =>
        () =>
          isCut && share < 1,
    );
    const packageJudge = new PackageJudge(await loadPackage(folder), describedIn(folder), {
      isTemporary: true,
    });
    const { study } = await strengthen(packageJudge, { seed: 1 }).finally(() => packageJudge.close());
    expect(study).toMatchObject({ mistakes: [], isCut });
  },
);
