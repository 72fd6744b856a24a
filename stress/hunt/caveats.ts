/** What a hunt that found nothing has not shown. */

import { UserError } from "../../problems/errors.js";
import type { Coverage } from "../coverage.js";
import type { HuntSetup } from "./setup.js";

/** A pass that tested nothing would be a false comfort. */
export function requireSomethingTested(
  { judge, source: { refused } }: HuntSetup,
  { cases, unchecked }: Coverage,
): void {
  const { reference } = judge.parts;
  if (cases === 0 && refused.length > 0) {
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Mend it, narrow the format, or give a generator\n${refused[0].reason}`.trim(),
    );
  }
  if (cases === 0) throw new UserError("there is no case to try: this shard gets none of so few");
  if (reference && unchecked === cases) {
    throw new UserError(
      `the reference ${reference.name} was too slow for every input, so no answer was checked`,
    );
  }
}

export function caveatsOf(setup: HuntSetup, coverage: Coverage): string[] {
  const { source, program } = setup;
  return [
    source.refused.length > 0 && `the validator refused ${source.refused.length} other inputs`,
    !source.hasReachedLargest(coverage.cases) && "it stopped before every shape had run at the largest size",
    uncheckedAnswers(setup, coverage),
    ...(program?.caveats ?? []),
  ].filter((caveat) => typeof caveat === "string");
}

function uncheckedAnswers(
  { judge, source: { capacity } }: HuntSetup,
  { cases, unchecked }: Coverage,
): string | false {
  const { reference, checker } = judge.parts;
  if (!reference) {
    return `with no reference, ${checker ? "the checker got each answer as the right one too" : "answers were not checked"}`;
  }
  const bounds = [
    capacity?.size && `sizes up to ${capacity.size}`,
    capacity?.value && `values up to ${capacity.value}`,
  ].filter(Boolean);
  const consequence =
    unchecked > 0 ? `, so ${unchecked} of ${cases} cases ran for crashes and limits alone` : "";
  if (bounds.length > 0) return `${reference.name} manages only ${bounds.join(" and ")}${consequence}`;
  if (unchecked === 0) return false;
  return reference.isFast
    ? `${judge.target.name} was skipped on ${unchecked} cases, which would take it too long`
    : `${reference.name} was too slow at times${consequence}`;
}
