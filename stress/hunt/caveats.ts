/** What a hunt that found nothing has not shown. */

import type { Warning } from "../../findings/warnings.js";
import { sizeName } from "../../format/measure.js";
import { UserError } from "../../foundation/errors.js";
import { requireReferencePrints } from "../../judge/helper-trials.js";
import { gapsOf, isReplay, type Jury } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import type { Hunting } from "../hunting.js";
import type { InputStatistics } from "../input-statistics.js";
import type { CaseTrials } from "../search/case-trials.js";
import type { Searched } from "../search/stages.js";

/** A pass that tested nothing would be a false comfort. */
export async function requireSomethingTested(jury: Jury, { statistics, refused }: CaseTrials): Promise<void> {
  const { cases, unchecked, declined } = statistics;
  const { reference } = jury;
  if (cases === 0 && refused.length > 0)
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Mend it, narrow the format, or give a generator\n${refused[0]}`.trim(),
    );
  if (cases === 0) throw new UserError("there is no case to try: this shard gets none of so few");
  if (declined > 0.99 * cases) {
    const inputs = isReplay(jury)
      ? "this input, as not valid"
      : `${declined} of ${cases} inputs. State its rule in the format with \`where\`, or give a generator`;
    throw new UserError(
      `the ${reference?.hasDeclined ? `reference ${reference.name}` : "checker"} declined ${inputs}`,
    );
  }
  if (reference && unchecked === cases)
    throw new UserError(
      `the reference ${reference.name} was too slow for every input, so no answer was checked`,
    );
  await requireReferencePrints(jury);
}

export function caveatsOf(
  hunting: Hunting,
  { trials, isPastOpening }: Searched,
): (Warning | false | undefined)[] {
  const { jury, target } = hunting;
  const { signs, refused, defeatedBy, shortfalls, statistics } = trials;
  const defeat = (shape: string): Warning => ({
    kind: "library-defeated",
    shape,
    summary: jury.problem?.shapes[shape].summary ?? "",
  });
  return [
    signs.warning,
    !isReplay(jury) && guessesIn(jury),
    refused.length > 0 && refusals(refused),
    ...defeatedBy.sort().map(defeat),
    !isPastOpening && { kind: "opening-unfinished" },
    shortfalls.every(Boolean) && shortfalls[0] && { kind: "shortfall", ...shortfalls[0] },
    uncheckedAnswers(hunting, statistics),
    jury.shells.hasWarmRunDiffered && { kind: "warm-differed" },
    ...(programOf(target)?.caveats ?? []),
  ];
}

export function guessesIn(jury: Jury): Warning | false {
  const guesses = gapsOf(jury).filter(({ kind }) => kind === "guess");
  return guesses.length > 0 && { kind: "guesses", first: guesses[0].text, count: guesses.length };
}

/** With its commonest last line, which shows a mistake of the validator's for what it is. */
function refusals(reasons: string[]): Warning {
  const counts = new Map<string, number>();
  for (const line of reasons.map((reason) => reason.split("\n").at(-1) ?? ""))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  return { kind: "refusals", count: reasons.length, commonest };
}

function uncheckedAnswers({ jury, target, profile }: Hunting, statistics: InputStatistics): Warning | false {
  const { reference, checker } = jury;
  const { cases } = statistics;
  const unchecked = statistics.unchecked - statistics.declined;
  if (!reference) return checker ? { kind: "checker-alone" } : unchecked > 0 && { kind: "no-reference" };
  if (reference.isFast) return unchecked > 0 && { kind: "solver-skipped", name: target.name, unchecked };
  const limits = profile.limits.map(([field, limit]): [string, bigint] => [sizeName(field), limit]);
  if (limits.length === 0 && unchecked === 0) return false;
  return { kind: "slow-reference", name: reference.name, limits, unchecked, cases };
}
