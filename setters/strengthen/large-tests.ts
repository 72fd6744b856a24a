/** Tests of the largest size in many shapes, and one for each limit that is still not reached. They catch what nobody has submitted yet. */

import { basename } from "node:path";
import { sizeFields } from "../../format/model.js";
import { isEmpty } from "../../format/values/ranges.js";
import type { TableCase } from "../../generators/case.js";
import { Sampler } from "../../generators/cases/sampler.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import { combinationsOf, describeCombination } from "../../generators/combinations/combinations.js";
import { type Design, designOf, inputOf, measuresOf, scaled } from "../../stress/slowest/design.js";
import { formatLimits } from "../limits-reached.js";
import type { LoadedTest } from "../package-judge.js";
import type { Strengthening } from "./strengthening.js";
import { fileNameOf, type Purpose, type TestSet } from "./test-set.js";

/** A package with so many large tests of its own gets no more for their shape alone. */
const LARGE_TESTS = { all: 26, ofWholeShapes: 16 };
/** An input that the validator turns down is drawn again, and then at these shares of its size. */
const SHARES = [1, 1, 0.1, 0.01, 0.001];
const LIMIT_DRAWS = 12;

export async function addShapes(
  { problem, tests, seed, onProgress }: Strengthening,
  isOutOfTime: () => boolean,
): Promise<void> {
  const space = { format: problem.judgeFormat, shapes: problem.shapes };
  const designs = designsOf(space);
  const plain = inputOf(space, designs[0][0], seed);
  const size = plain?.text.length ?? 0;
  const isOwn = ({ name }: LoadedTest): boolean => /^zz-(?:full-size|large|shape)-/.test(basename(name));
  const large = new Set(
    tests.all.filter((test) => isOwn(test) || test.bytes >= size / 2).map(({ digest }) => digest),
  );
  for (
    let count = large.size, at = 0;
    count < LARGE_TESTS.all && at < designs.length && !isOutOfTime();
    at++
  ) {
    const [design, purpose] = designs[at];
    onProgress?.({ phase: "adding large tests", done: count, total: LARGE_TESTS.all });
    if (
      tests.all.some(
        ({ name }) => basename(name).replace("zz-large-", "zz-full-size-") === `${fileNameOf(purpose)}.in`,
      )
    )
      continue;
    // With one seed for all, every tree would be labelled alike.
    const full = at === 0 ? plain : inputOf(space, design, seed + at);
    let share = 1;
    const drawn =
      full &&
      (await firstValid(tests, SHARES.length, (turn) => {
        share = SHARES[turn];
        const ceilings = share < 1 ? scaled(measuresOf(space.format, full.table), share) : undefined;
        return turn === 0
          ? full
          : inputOf(space, { ...design, seed: turn, shortBy: BigInt(turn % 2) }, seed + at, ceilings);
      }));
    const smaller = {
      name: purpose.name.replace("full-size", "large"),
      text: purpose.text.replace("The largest size", "A size that the validator takes"),
    };
    if (drawn && (await tests.add(drawn.text, share < 1 ? smaller : purpose))) count++;
  }
}

/** The worst cases for common code come early. Few judges aim at a library's hash or sort, so that is left to the setter. */
function designsOf({ format, shapes }: CaseSpace): [Design, Purpose][] {
  const [plain, ...others] = Object.keys(shapes).filter((name) => shapes[name].defeats !== "library");
  const [worst, usual] = [true, false].map((defeats) =>
    others.filter((name) => Boolean(shapes[name].defeats) === defeats),
  );
  const [stem, size] =
    sizeFields(format).length > 0 ? ["full-size", "The largest size,"] : ["shape", "An input"];
  const whole = [plain, ...usual.slice(0, 4), ...worst, ...usual.slice(4)].map((name): [Design, Purpose] => [
    designOf(name),
    { name: `${stem}-${name}`, text: `${size} in the shape ${name}: ${shapes[name].summary}.` },
  ]);
  const combined = combinationsOf(format).map((combination): [Design, Purpose] => [
    { ...designOf(plain), combination },
    {
      name: `${stem}-${describeCombination(combination).replaceAll(", and", "")}`,
      text: `${size} with ${describeCombination(combination)}.`,
    },
  ]);
  return [
    ...whole.slice(0, LARGE_TESTS.ofWholeShapes),
    ...combined,
    ...whole.slice(LARGE_TESTS.ofWholeShapes),
  ];
}

async function firstValid(
  tests: TestSet,
  draws: number,
  draw: (turn: number) => TableCase | undefined,
): Promise<TableCase | undefined> {
  for (let turn = 0; turn < draws; turn++) {
    const input = draw(turn);
    if (input && (await tests.isValid(input.text))) return input;
  }
  return undefined;
}

export async function addLimits({
  packageJudge,
  problem,
  tests,
  seed,
  onProgress,
}: Strengthening): Promise<void> {
  const { judgeFormat: format, shapes } = problem;
  const sampler = new Sampler({ format, shapes }, `${seed}/limits`);
  for (const { text, purpose, pinned, isReachedBy } of formatLimits(format)) {
    onProgress?.({ phase: "reaching the limits" });
    const validity = await Promise.all(tests.all.map((test) => packageJudge.validityOf(test)));
    if (validity.some(({ reached }) => reached.includes(text))) continue;
    // A list of distinct values cannot be pinned, and reaches its ends by chance.
    const draw = (turn: number): TableCase | undefined => {
      const isPinned = turn % 3 < 2 && !pinned?.ranges.some(isEmpty);
      const input = sampler.tryToDraw(turn % 2 ? "largest" : "small", turn, {
        within: isPinned ? pinned : undefined,
        shape: isPinned ? undefined : "mixed",
      });
      return input && isReachedBy(input.table) ? input : undefined;
    };
    const input = await firstValid(tests, LIMIT_DRAWS, draw);
    if (input) await tests.add(input.text, { name: purpose, text: `It reaches the limit ${text}.` });
  }
}
