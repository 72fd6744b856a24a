/** What a hunt that found nothing has not shown. */

import { sizeName } from "../../format/measure.js";
import { UserError } from "../../foundation/errors.js";
import type { Warning } from "../../judge/findings/warnings.js";
import { requireReferencePrints } from "../../judge/helper-trials.js";
import { gapsOf, isReplay, type Jury } from "../../judge/jury.js";
import { programOf } from "../../judge/open.js";
import type { Program } from "../../judge/programs/build/program.js";
import type { Hunting } from "../hunting.js";
import type { InputStatistics } from "../input-statistics.js";
import type { CaseTrials } from "../search/case-trials.js";
import type { Searched } from "../search/stages.js";

const NEARLY_ALL = 0.75;

/** A pass that tested nothing would be a false comfort. */
export async function requireSomethingTested(
  jury: Jury,
  { statistics, refused, crashes }: CaseTrials,
): Promise<void> {
  const { cases, unchecked, declined } = statistics;
  const { reference } = jury;
  if (cases === 0 && refused.length > 0)
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Fix it, narrow the format, or give a generator\n${refused[0]}`.trim(),
    );
  if (cases === 0) throw new UserError("there is no case to try: this shard gets none of so few");
  if (declined > 0.99 * cases) {
    if (crashes.length > cases / 2) throw crashes[0];
    const inputs = isReplay(jury)
      ? "this input, as not valid"
      : `${declined} of ${cases} inputs. State its rule in the format with \`where\`, or give a generator`;
    throw new UserError(`${reference?.hasSkipped ? reference.title : "the checker"} skipped ${inputs}`);
  }
  if (reference && unchecked === cases)
    throw new UserError(`${reference.title} was too slow for every input, so no answer was checked`);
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
    ...reservationsOf(hunting, trials),
    trials.crashes.length > 0 && {
      kind: "reference-crashed",
      name: jury.reference?.name ?? "",
      count: trials.crashes.length,
    },
    refused.length > 0 && refusals(refused),
    ...defeatedBy.sort().map(defeat),
    !isPastOpening && { kind: "opening-unfinished" },
    shortfalls.every(Boolean) && shortfalls[0] && { kind: "shortfall", ...shortfalls[0] },
    uncheckedAnswers(hunting, statistics),
    jury.shells.hasForkDiffered && { kind: "warm-differed" },
    ...(programOf(target)?.caveats ?? []),
  ];
}

/** Answers were compared, and not the known tests' alone, and nothing makes that hollow. */
export function isEarned(hunting: Hunting, trials: CaseTrials): boolean {
  const { cases, unchecked } = trials.statistics;
  const known = hunting.jury.tests.filter(({ input }) => input.answer).length;
  const hasOwnAnswers = isReplay(hunting.jury) ? cases > unchecked : cases - unchecked > known;
  return hasOwnAnswers && !reservationsOf(hunting, trials).some(Boolean);
}

const huntsWithoutJury = (jury: Jury): boolean => !isReplay(jury) && Boolean(jury.checker?.lacksJury);

function reservationsOf(
  { jury, target }: Hunting,
  { skippedLargest: declined, shortfalls }: CaseTrials,
): (Warning | false)[] {
  const { reference, checker } = jury;
  const [own, other] = [target, reference?.runner].map((runner) => programOf(runner)?.program);
  const codeOf = (program?: Program): string | undefined => program?.source?.text.replace(/\s+/g, " ").trim();
  const isCopy =
    other?.source && !checker && own?.usesFlags === other.usesFlags && codeOf(own) === codeOf(other);
  const all = shortfalls.length;
  return [
    !isReplay(jury) && guessesIn(jury),
    huntsWithoutJury(jury) && { kind: "checker-lacks-jury" },
    isCopy ? { kind: "same-source", name: other.name } : false,
    all > 0 && declined > NEARLY_ALL * all && { kind: "large-declined", declined, all },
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
  if (!reference && !checker) return unchecked > 0 && { kind: "no-reference" };
  if (!reference) return !huntsWithoutJury(jury) && { kind: "checker-alone" };
  if (reference.isFast) return unchecked > 0 && { kind: "solver-skipped", name: target.name, unchecked };
  const limits = profile.limits.map(([field, limit]): [string, bigint] => [sizeName(field), limit]);
  if (limits.length === 0 && unchecked === 0) return false;
  return { kind: "slow-reference", name: reference.name, limits, unchecked, cases };
}
