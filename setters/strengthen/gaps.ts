/** Adds the tests that a package is known to lack: large ones with a rare answer, one for each limit, and a large one for each subtask. */

import { basename } from "node:path";
import { type Case, readIfValid } from "../../generators/case.js";
import { measuresOf } from "../../generators/cases/ceilings.js";
import { Grower } from "../../generators/cases/grower.js";
import type { Sampler } from "../../generators/cases/sampler.js";
import { gistOf, LARGE_BYTES } from "../../stress/answer-spread.js";
import { atFullSize, named, type ShapedDraw } from "../../stress/search/full-size.js";
import { type Objective, search } from "../../stress/search/search.js";
import { type Draw, drawing, generated, inShares, inTurns } from "../../stress/search/strategies.js";
import { formatLimits, inputsReaching } from "../limits-reached.js";
import { reaching } from "./keeper.js";
import { inRounds } from "./sources.js";
import type { Strengthening } from "./strengthening.js";

const COMMON = { share: 0.8, leastTests: 3 };
const MOST_RARE = { added: 2, grown: 8, drawn: 300 };
/** Subtasks mostly cut a limit to a round number. */
const SUBTASK_SHARES = [1, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 5e-4, 1e-4, 5e-5, 1e-5];
const SUBTASK_ROUNDS = 20;

/** Where the large tests nearly all have one answer, grows small inputs that have another. */
export async function addRareAnswers(
  { packageJudge, sources, consensus, tests, onProgress }: Strengthening,
  isOver: () => boolean,
): Promise<void> {
  const sampler = sources.sampler("rare", isOver);
  const common = tests.spread(LARGE_BYTES).dominant(COMMON.share, COMMON.leastTests);
  if (!sampler || common === undefined || packageJudge.setting.interactor) return;
  onProgress?.({ phase: "looking for other answers" });
  const grower = new Grower(sampler);
  const isRare = async ({ text }: Case): Promise<boolean> => {
    const candidate = await tests.ifValid(text);
    const test =
      candidate && (await packageJudge.answered(candidate, consensus.accepted[0], consensus.allowance));
    const answer = test && "read" in test ? test.read().answer : undefined;
    return answer !== undefined && gistOf(answer) !== common;
  };
  const known = tests.all.flatMap((test) =>
    test.bytes < LARGE_BYTES ? (readIfValid(sampler.space.format, test.read().text) ?? []) : [],
  );
  const strategies = inShares(
    [(turn) => generated("known", known[turn]), known.length],
    [drawing("tiny", sampler, "tiny"), MOST_RARE.drawn / 3],
    [drawing("small", sampler, "small"), (2 * MOST_RARE.drawn) / 3],
  );
  const purpose = {
    name: "large-rare-answer",
    text: "A small input with a rare answer, grown to full size.",
  };
  let [grown, added] = [0, 0];
  const grow: Objective<Draw, true> = async ({ input }) => {
    if (!input.table || !grower.canGrow(input.table) || !(await isRare(input))) return false;
    const large = grower.grow(input.table, grown++);
    if (large && (await isRare(large)) && (await tests.add(large.text, purpose))) added++;
    return added === MOST_RARE.added || grown === MOST_RARE.grown;
  };
  await search(inTurns(strategies), grow, { isOver });
}

export async function addLimits(
  { packageJudge, sources, tests, onProgress }: Strengthening,
  isOver: () => boolean,
): Promise<void> {
  const sampler = sources.sampler("limits", isOver);
  if (!sampler) return;
  for (const limit of formatLimits(sampler.space.format)) {
    onProgress?.({ phase: "reaching the limits" });
    if ((await packageJudge.limitsReachedBy(tests.all)).has(limit.text)) continue;
    for (const input of inputsReaching(sampler, limit)) {
      if (isOver()) return;
      if (!input || (await tests.noteIfRefused(input.text))) continue;
      await tests.add(input.text, reaching(limit));
      break;
    }
  }
}

/** Any other new test goes into each group that takes it, which leaves the narrow ones with small tests alone. */
export async function addForSubtasks(
  { sources, tests, onProgress }: Strengthening,
  isOver: () => boolean,
): Promise<void> {
  const sampler = sources.sampler("subtasks", isOver);
  const purpose = { name: "subtask", text: "A large input that keeps the limits of this group." };
  let drawn: ShapedDraw[] | undefined;
  for (const group of tests.setting.subtasks) {
    if (isOver() || tests.purposesIn(group).some((name) => name.startsWith(purpose.name))) continue;
    onProgress?.({ phase: `adding a test to ${basename(group.folder)}` });
    drawn ??= sampler ? fromLargest(sampler) : [];
    const own = tests.all.filter((test) => test.group === group.folder).sort((a, b) => b.bytes - a.bytes);
    const largest = own.slice(0, 2).map((test) => test.read());
    const varied = inRounds(SUBTASK_ROUNDS, sources.ownStrategies(group.folder, largest));
    const add = ({ input }: { input: Case }): Promise<boolean> => tests.add(input.text, purpose, [group]);
    if (!(await search(drawn, add, { isOver }))) await search(varied, add, { isOver });
  }
}

function fromLargest(sampler: Sampler): ShapedDraw[] {
  const plain = named("random");
  const full = atFullSize(sampler, plain)?.input.table;
  const sizes = full ? SUBTASK_SHARES.map((share) => measuresOf(sampler.space.format, full, share)) : [];
  return sizes.flatMap((ceilings) => atFullSize(sampler, plain, ceilings) ?? []);
}
