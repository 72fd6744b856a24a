/** Where any solution parts from the right answers, as each name that can pass 2^31 grows a bit at a time. */

import type { IntegerField } from "../../format/items.js";
import { type Format, plainValueFields } from "../../format/model.js";
import { narrowFields } from "../../format/narrow.js";
import { intersect, isEmpty, magnitude, maxOf, minOf, type Range } from "../../format/values/ranges.js";
import { UserError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import type { TableCase } from "../../generators/case.js";
import { withValuesUpTo } from "../../generators/cases/ceilings.js";
import { Sampler } from "../../generators/cases/sampler.js";
import { smallSizes } from "../../generators/cases/sizes.js";
import type { Layer } from "../../generators/shapes/shape.js";
import { type Conclusion, conclude, Scorecard } from "../../judge/conclusion.js";
import { describeWarnings } from "../../judge/findings/warnings.js";
import { isLimit, isWrong, type Judgement, judge, judgeOrdinarily } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import { requireNoneRefused } from "../../judge/known-tests.js";
import { programOf, withJury } from "../../judge/open.js";
import type { Problem } from "../../judge/problem/problem.js";
import type { Solution } from "../../judge/programs/solution.js";
import { investigate } from "../hunt/finding.js";
import { type HuntOptions, type HuntSettings, resolveOptions } from "../hunt/options.js";
import { huntingOf } from "../hunting.js";
import { itemsOf, type Objective, search } from "../search/search.js";
import { type SmallestWrong, smallestWrong } from "./smallest-wrong.js";

/** For each length of value, and each of the two kinds. */
const INPUTS = { inProcess: 40, forked: 12, started: 2 };
/** The other wide names stay this small, so that they cannot be the reason. */
const OTHERS = 100n;
const PAST_BOUNDARY = 8n;
const KINDS = ["uniform", "boundary"] as const;

export interface Parting extends Record<(typeof KINDS)[number], (number | null)[]> {
  /** One name, or all the wide ones together. The lists have the share of wrong answers at each bit length from 1, or null where none was checked. */
  readonly names: string[];
  readonly smallest: SmallestWrong | null;
}

export interface Partings {
  readonly solution: string;
  readonly seed: number;
  readonly partings: Parting[];
  readonly conclusion: Conclusion;
  readonly warnings: string[];
}

interface Studying {
  readonly jury: Jury & { format: Format };
  readonly solution: Solution;
  readonly settings: HuntSettings;
  readonly scorecard: Scorecard;
}

const reachOf = ({ min, max }: Range): bigint => maxOf(magnitude(min + 1n), magnitude(max));
const wideFields = (format: Format): IntegerField[] =>
  plainValueFields(format).filter(({ id }) => reachOf(format.ranges[id]) >= 2n ** 31n);

export async function findPartings(
  problem: Problem,
  target: string,
  options: HuntOptions,
): Promise<Partings> {
  const settings = resolveOptions({ ...options, sanitize: false, explain: false, defersSaved: true });
  const names = [...new Set(wideFields(problem.judgeFormat).map(({ name }) => name))];
  if (names.length === 0)
    throw new UserError(
      `no value of ${problem.name} can pass 2^31. A sum or a product still can, and a hunt looks for that`,
    );
  return withJury(problem, target, settings, async (opened, solution) => {
    requireNoneRefused(opened.tests);
    const jury = { ...opened, format: opened.format ?? problem.judgeFormat };
    if (!jury.reference && !jury.checker)
      throw new UserError("there are no exact answers to compare with. Give a brute force with --ref");
    const scorecard = new Scorecard();
    const partings: Parting[] = [];
    for (const group of [...names.map((name) => [name]), ...(names.length > 1 ? [names] : [])])
      partings.push(await partingOf({ jury, solution, settings, scorecard }, group));
    const unchecked = partings.filter(({ uniform }) => uniform.at(-1) === null);
    const { conclusion, reasons } = await conclude({
      jury,
      solutions: [solution],
      scorecard,
      claim: "answers",
      tried: [],
      reservations: unchecked.map(({ names }) => ({ kind: "largest-unchecked", names })),
      signal: settings.signal,
    });
    const warnings = describeWarnings(reasons);
    return { solution: solution.name, seed: settings.seed, partings, conclusion, warnings };
  });
}

async function partingOf(studying: Studying, names: string[]): Promise<Parting> {
  const { jury, solution, settings } = studying;
  const wide = wideFields(jury.format);
  const fields = wide.filter(({ name }) => names.includes(name));
  const format = withValuesUpTo(jury.format, (field) =>
    wide.includes(field) && !fields.includes(field) ? OTHERS : undefined,
  );
  const lengths = fields
    .map(({ id }) => reachOf(jury.format.ranges[id]))
    .reduce(maxOf)
    .toString(2).length;
  const shares = { uniform: Array(lengths).fill(null), boundary: Array(lengths).fill(null) };
  let first: Judgement | undefined;
  // Whoever is too slow for one length is slower still for the next.
  for (let bits = 1, isTooSlow = false; bits <= lengths && !isTooSlow; bits++) {
    settings.onProgress?.({ phase: `growing ${names.join(" and ")}`, done: bits, total: lengths });
    for (const kind of KINDS) {
      const judgements = await judgedAt(studying, [format, jury.format], fields, BigInt(bits), kind);
      const counted = judgements.filter((one) => one.isChecked || (isWrong(one) && !isLimit(one.verdict)));
      shares[kind][bits - 1] = counted.length > 0 ? counted.filter(isWrong).length / counted.length : null;
      first ??= counted.find(isWrong);
      isTooSlow ||=
        judgements.length > 0 && counted.length === 0 && judgements.some(({ isSkipped }) => !isSkipped);
    }
  }
  const found = first && (await investigate(await huntingOf(jury, solution), { judgement: first }, settings));
  const smallest =
    found && (await smallestWrong({ ...jury, format }, solution, fields, settings, found.counterexample));
  return { names, ...shares, smallest: smallest ?? null };
}

/** Small inputs in which these names have so many bits. A later format is for rules that an earlier one leaves no room for. */
async function judgedAt(
  { jury, solution, settings, scorecard }: Studying,
  formats: Format[],
  fields: IntegerField[],
  bits: bigint,
  kind: (typeof KINDS)[number],
): Promise<Judgement[]> {
  const key = `${settings.seed}/overflow/${bits}/${kind}`;
  const sampler = new Sampler({ format: jury.format, shapes: jury.problem?.shapes ?? {} }, key);
  const random = new Random(key);
  const program = programOf(solution);
  const ofProgram = (await program?.hasForkServer()) ? INPUTS.forked : INPUTS.started;
  const count = program ? ofProgram : INPUTS.inProcess;
  const inputs = Array.from({ length: count }, (_, turn) => {
    const band = bandOf(bits, kind, random);
    const values: Layer["values"] = (field) =>
      !fields.includes(field) ? undefined : kind === "uniform" ? "uniform" : "ends";
    const layers = [{ values, make: undefined, size: smallSizes(random, 4) }];
    const drawn = (format: Format): TableCase | undefined => {
      const within = narrowFields(format, (field) =>
        fields.includes(field) ? signed(band, format.ranges[field.id], turn) : undefined,
      );
      const fits =
        !within.ranges.some(isEmpty) && fields.some(({ id }) => signed(band, format.ranges[id], turn));
      return fits ? sampler.tryToDraw("tiny", turn, { within, layers }) : undefined;
    };
    return drawn(formats[0]) ?? drawn(formats[1]) ?? [];
  }).flat();
  const judgements: Judgement[] = [];
  const isTooSlow: Objective<{ input: TableCase }, true> = async ({ input }, position) => {
    const forked = await judge(jury, solution, input, { isHurried: true });
    const judgement =
      isWrong(forked) && scorecard.failed === 0 ? await judgeOrdinarily(jury, solution, forked) : forked;
    judgements[position] = judgement;
    if (isLimit(judgement.verdict)) return true;
    scorecard.add(judgement);
    return !judgement.isChecked && !judgement.isSkipped && !isWrong(judgement);
  };
  await search(itemsOf(inputs), isTooSlow, { workers: jury.jobs });
  settings.signal?.throwIfAborted();
  return judgements.filter(Boolean);
}

/** A boundary is a power of two, or past 32 bits a multiple of 2^32. Only just past one does a value wrap to a small one. */
function bandOf(bits: bigint, kind: (typeof KINDS)[number], random: Random): Range {
  const min = 1n << (bits - 1n);
  if (kind === "uniform") return { min, max: 2n * min - 1n };
  const base = bits > 32n && random.oneIn(2) ? ((min + random.belowBig(min)) >> 32n) << 32n : min;
  return { min: base, max: minOf(base + PAST_BOUNDARY, 2n * min - 1n) };
}

/** The band or its mirror image, in turns where the range has both. Gives nothing where it has neither. */
function signed(band: Range, range: Range, turn: number): Range | undefined {
  const sides = [band, { min: -band.max, max: -band.min }].filter((side) => !isEmpty(intersect(side, range)));
  return sides[turn % sides.length];
}
