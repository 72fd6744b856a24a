/** Offers the keeper its inputs: the largest in many shapes, and those that come of the setter's own generators and tests. */

import { describeSize, largestValue } from "../../format/measure.js";
import { sizeFields } from "../../format/model.js";
import type { Case } from "../../generators/case.js";
import type { Sampler } from "../../generators/cases/sampler.js";
import { type CaseSpace, usualShapes } from "../../generators/cases/sequence.js";
import { combinationsOf, describeParts } from "../../generators/combinations/combinations.js";
import { named, type Shaped, type ShapedDraw, untilTaken } from "../../stress/search/full-size.js";
import { type Objective, search } from "../../stress/search/search.js";
import type { Draw } from "../../stress/search/strategies.js";
import type { Keeper } from "./keeper.js";
import { inRounds } from "./sources.js";
import type { Strengthening } from "./strengthening.js";

/** Each takes a second limit to its end, beside the size. Any other shape is kept only for a reason of its own. */
const EXTREMES = ["random", "highest", "lowest", "path", "star", "one-letter", "many-tests"];
/** So many of the worst cases for common code are kept, since no submission may have that code yet. */
const WORST_CASES = 3;
const MOST_SHAPES = 26;
/** An input that the validator refuses is drawn again, at these shares of its size. */
const SHARES = [1, 0.1, 0.01, 0.001];
/** Of the setter's own sources: where a complete format has drawn most inputs, and where much depends on these. */
const ROUNDS = { besideFormat: 20, alone: 200 };

/** These catch what nobody has submitted yet. */
export async function offerShapes(
  { sources, tests, onProgress }: Strengthening,
  keeper: Keeper,
  isOver: () => boolean,
): Promise<void> {
  const sampler = sources.sampler("shapes", isOver);
  if (!sampler) return;
  const { space } = sampler;
  const [extremes, others] = wantedShapes(space);
  const wanted = [...extremes, ...others].slice(0, MOST_SHAPES);
  const known = new Set(tests.purposesIn().map((name) => /^(?:full-size|large|shape)-(.*)/.exec(name)?.[1]));
  const refused = new WeakSet<Case>();
  function* draws(sampler: Sampler): Generator<ShapedDraw | undefined> {
    // With one turn for all, every tree would be labelled alike.
    for (const [turn, shaped] of wanted.entries())
      if (shaped.parts.length > 0 || !known.has(shaped.shape))
        yield* untilTaken(sampler, { ...shaped, turn }, SHARES, (input) => refused.has(input));
  }
  const offer: Objective<ShapedDraw, never> = async (draw, done) => {
    onProgress?.({ phase: "trying large inputs", done: Math.min(done, wanted.length), total: wanted.length });
    const { input, shape, parts } = draw;
    const size = describeSize(space.format, input.table);
    const origin = `drawn with ${describeParts(parts) || space.shapes[shape].summary}${size && `, at ${size}`}`;
    const isExtreme = parts.length === 0 && extremes.some((other) => other.shape === shape);
    const name = `${isFullSize(space, draw) ? "full-size" : "shape"}-${shape}`;
    if (await tests.noteIfRefused(input.text)) refused.add(input);
    else await keeper.offer(input.text, origin, isExtreme ? { name, text: `It is ${origin}.` } : undefined);
  };
  await search(draws(sampler), offer, { isOver });
  await keeper.addRecords();
}

/** Few judges aim at a library's hash or sort, so that is left to the setter. */
function wantedShapes({ format, shapes }: CaseSpace): [extremes: Shaped[], others: Shaped[]] {
  const usual = usualShapes(shapes);
  const worst = Object.keys(shapes).filter((name) => shapes[name].defeats === "code");
  const extremes = [...usual.filter((name) => EXTREMES.includes(name)), ...worst.slice(0, WORST_CASES)];
  const others = [...worst, ...usual].filter((name) => !extremes.includes(name));
  return [
    extremes.map((name) => named(name)),
    [...others.map((name) => named(name)), ...combinationsOf(format).map((parts) => named(usual[0], parts))],
  ];
}

/** The rules or the validator may have held it far below that. */
const isFullSize = ({ format }: CaseSpace, { input, isScaledDown, shortfall }: ShapedDraw): boolean =>
  !isScaledDown &&
  !shortfall &&
  sizeFields(format).some(
    (size) => 2n * (largestValue(input.table, size) ?? 0n) >= format.ranges[size.id].max,
  );

export async function offerOwn(
  { sources, tests, onProgress }: Strengthening,
  keeper: Keeper,
  step: string,
  isOver: () => boolean,
): Promise<void> {
  const starts = tests.all.map((test) => test.read());
  const round = sources.ownStrategies(step, starts);
  const isCovered = sources.problem?.format.gaps.length === 0 && keeper.survivors.size === 0;
  const rounds = isCovered ? ROUNDS.besideFormat : ROUNDS.alone;
  const offer: Objective<Draw, never> = async ({ input, strategy, seed }, done) => {
    onProgress?.({ phase: "trying generators and variations", done, total: rounds * round.length });
    // Most variations are expected to be refused, and a generator's inputs are not.
    if (seed !== undefined && (await tests.noteIfRefused(input.text))) return;
    if (await keeper.offer(input.text, `from ${strategy}`)) starts.push(input);
  };
  await search(inRounds(rounds, round), offer, { isOver });
  await keeper.addRecords();
}
