/** What a hunt that found nothing has not shown. */

import { sizeName } from "../../format/measure.js";
import { type Format, IS_A_GUESS } from "../../format/model.js";
import { UserError } from "../../foundation/errors.js";
import type { Coverage } from "../search/coverage.js";
import type { Searched } from "../search/find-failure.js";
import { requireReferencePrints } from "./helper-trials.js";
import type { SearchBudget } from "./options.js";
import type { HuntSetup } from "./setup.js";

/** A pass that tested nothing would be a false comfort. */
export async function requireSomethingTested(
  setup: HuntSetup,
  { cases, unchecked, declined }: Coverage,
): Promise<void> {
  const { reference } = setup.judge.parts;
  const { refused } = setup.source;
  if (cases === 0 && refused.length > 0) {
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Mend it, narrow the format, or give a generator\n${refused[0].reason}`.trim(),
    );
  }
  if (cases === 0) throw new UserError("there is no case to try: this shard gets none of so few");
  if (declined > 0.99 * cases) {
    const inputs = setup.source.isReplay
      ? "this input, as not valid"
      : `${declined} of ${cases} inputs. State its rule in the format with \`where\`, or give a generator`;
    throw new UserError(
      `the ${reference?.hasDeclined ? `reference ${reference.name}` : "checker"} declined ${inputs}`,
    );
  }
  if (reference && unchecked === cases) {
    throw new UserError(
      `the reference ${reference.name} was too slow for every input, so no answer was checked`,
    );
  }
  await requireReferencePrints(setup);
}

export function isExhaustive(
  { source, shells }: HuntSetup,
  { unchecked, declined }: Coverage,
  { shard }: SearchBudget,
): boolean {
  return (
    Boolean(source.formatCases?.isExhausted) &&
    unchecked === declined &&
    (shard?.count ?? 1) === 1 &&
    !shells.hasWarmRunDiffered
  );
}

export function caveatsOf(
  setup: HuntSetup,
  { coverage, isPastOpening, defeatedBy, signs }: Searched,
): string[] {
  const { source, program } = setup;
  const { planned = 0, smaller = [] } = source.formatCases?.largest ?? {};
  const shortfall = smaller.length >= planned ? smaller.at(0) : undefined;
  return [
    signs.warning,
    setup.format && !source.isReplay && guessesIn(setup.format),
    source.refused.length > 0 && refusals(source.refused.map(({ reason = "" }) => reason)),
    ...defeatedBy
      .sort()
      .map(
        (shape) =>
          `it is past the time limit on ${setup.problem?.shapes[shape].summary} (${shape}), though many judges have no such input`,
      ),
    !isPastOpening && "it stopped before every shape had run at the largest size",
    shortfall && describeShortfall(shortfall),
    uncheckedAnswers(setup, { ...coverage, unchecked: coverage.unchecked - coverage.declined }),
    setup.shells.hasWarmRunDiffered &&
      "a program did not do the same in a warm copy as in a process of its own, so the later cases ran the slow way",
    ...(program?.caveats ?? []),
  ].filter((caveat) => typeof caveat === "string");
}

export const describeShortfall = ({ line }: { line?: number }): string =>
  `the largest sizes were not reached: no such input was found${line ? ` for the rule on line ${line}` : ""}`;

export function guessesIn({ notStated }: Format): string | false {
  const [first, ...others] = notStated.filter((line) => line.includes(IS_A_GUESS));
  const more = others.length > 0 ? `, among ${others.length + 1} such lines` : "";
  return first !== undefined && `the judge's inputs may differ, since the format says that ${first}${more}`;
}

/** With its commonest last line, which shows a mistake of the validator's for what it is. */
function refusals(reasons: string[]): string {
  const counts = new Map<string, number>();
  for (const line of reasons.map((reason) => reason.split("\n").at(-1) ?? ""))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  return `the validator refused ${reasons.length} other inputs${commonest && `, most often with: ${commonest}`}`;
}

function uncheckedAnswers(
  { judge, source, format }: HuntSetup,
  { cases, unchecked }: Coverage,
): string | false {
  const { reference, checker } = judge.parts;
  if (!reference && checker)
    return "with no reference, the checker could not tell whether a valid answer is the best one";
  if (!reference)
    return unchecked > 0 && "with no reference, answers were not checked. Give a brute force with --ref";
  // It may take each name whole, though not all at once.
  const bounds = [...(source.formatCases?.learner?.limits ?? [])]
    .filter(([{ id }, limit]) => limit < (format?.ranges[id].max ?? 0n))
    .map(([field, limit]) => `${sizeName(field)} up to ${limit}`);
  const consequence =
    unchecked > 0 ? `, so ${unchecked} of ${cases} cases ran for crashes and limits alone` : "";
  if (bounds.length > 0) return `${reference.name} manages only ${bounds.join(" and ")}${consequence}`;
  if (unchecked === 0) return false;
  return reference.isFast
    ? `${judge.target.name} was skipped on ${unchecked} cases, which would take it too long`
    : `${reference.name} was too slow at times${consequence}`;
}
