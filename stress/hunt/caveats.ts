/** What a hunt that found nothing has not shown. */

import { sizeName } from "../../format/measure.js";
import { UserError } from "../../foundation/errors.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { requireReferencePrints } from "../../judge/helper-trials.js";
import { isReplay, type Jury } from "../../judge/jury.js";
import { BREAKS_A_RULE } from "../../judge/skeletons/roles.js";
import type { Hunting } from "../hunting.js";
import type { InputStatistics } from "../input-statistics.js";
import type { CaseTrials } from "../search/case-trials.js";
import type { Searched } from "../search/find-failure.js";

const NEARLY_ALL = 0.75;
const LEAST_ANSWERS = { all: 50, large: 8 };

type Caveat = Warning | false | undefined;

/** A pass that tested nothing would be a false comfort. */
export async function requireSomethingTested(jury: Jury, trials: CaseTrials): Promise<void> {
  const { statistics, refused, crashes } = trials;
  const { cases, unchecked, declined } = statistics;
  const { reference } = jury;
  if (cases === 0 && refused.length > 0)
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Fix it, narrow the format, or give a generator\n${refused[0]}`.trim(),
    );
  if (cases === 0) throw new UserError("this shard gets no case to try. Give more --cases, or fewer shards");
  if (declined > 0.99 * cases) {
    if (crashes.length > cases / 2) throw crashes[0];
    const inputs = isReplay(jury)
      ? "this input, as not valid"
      : `${declined} of ${cases} inputs. State its rule in the format with \`where\`, or give a generator`;
    throw new UserError(`${reference?.hasSkipped ? reference.title : "the checker"} skipped ${inputs}`);
  }
  if (reference && unchecked === cases)
    throw new UserError(
      `${reference.title} was too slow for every input, so no answer was checked. Narrow the sizes with --range, or write a quicker one`,
    );
  await requireReferencePrints(jury);
}

/** What keeps the ✓ from a search that found nothing, of what only a search can know. */
export function reservationsOf({ problem }: Jury, { trials, hasEnumerated }: Searched): Caveat[] {
  const { signs, defeatedBy, skippedLargest: skipped, shortfalls } = trials;
  const all = shortfalls.length;
  const defeated = (shape: string): Warning => ({
    kind: "library-defeated",
    shape,
    summary: problem?.shapes[shape].summary ?? "",
  });
  return [
    signs.warning,
    !hasEnumerated && trials.answers.all.warning("inputs", LEAST_ANSWERS.all),
    all > 0 && skipped > NEARLY_ALL * all && { kind: "large-skipped", declined: skipped, all },
    ...defeatedBy.sort().map(defeated),
  ];
}

export function caveatsOf(hunting: Hunting, { trials, isPastOpening }: Searched): Caveat[] {
  const { jury } = hunting;
  const { refused, crashes, shortfalls, statistics, answers, largestShapes } = trials;
  const name = jury.reference?.name ?? "";
  const shapes = Object.keys(jury.problem?.shapes ?? {}).filter((shape) => !largestShapes.has(shape));
  return [
    crashes.length > 0 && { kind: "reference-crashed", name, count: crashes.length },
    refused.length > 0 && refusals(refused),
    !answers.all.warning("inputs", 1) && answers.large.warning("large inputs", LEAST_ANSWERS.large),
    !isPastOpening && { kind: "opening-unfinished", shapes },
    shortfalls.every(Boolean) && shortfalls[0] && { kind: "shortfall", ...shortfalls[0] },
    uncheckedAnswers(hunting, statistics),
    jury.shells.hasForkDiffered && { kind: "fork-differed" },
  ];
}

/** With its commonest last line, which shows a mistake of the validator's for what it is. */
function refusals(reasons: string[]): Warning {
  const counts = new Map<string, number>();
  for (const line of reasons.map((reason) => reason.split("\n").at(-1) ?? ""))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  return { kind: "refusals", count: reasons.length, commonest: commonest === BREAKS_A_RULE ? "" : commonest };
}

function uncheckedAnswers({ jury, target, profile }: Hunting, statistics: InputStatistics): Warning | false {
  const { reference, checker } = jury;
  const { cases } = statistics;
  const unchecked = statistics.unchecked - statistics.declined;
  if (!reference && !checker) return unchecked > 0 && { kind: "no-reference" };
  if (!reference) return !checker?.lacksJury && { kind: "checker-alone" };
  if (reference.isFast) return unchecked > 0 && { kind: "solver-skipped", name: target.name, unchecked };
  const limits = profile.limits.map(([field, limit]): [string, bigint] => [sizeName(field), limit]);
  if (limits.length === 0 && unchecked === 0) return false;
  return { kind: "slow-reference", name: reference.name, limits, unchecked, cases };
}
