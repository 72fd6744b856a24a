/** What a hunt that found nothing has not shown. */
import { UserError } from "../problems/errors.js";
import type { Coverage } from "./coverage.js";
import type { Dealer } from "./dealer.js";
import type { Stage } from "./stage.js";

/** A pass that tested nothing would be a false comfort. */
export function requireSomethingTested(
  { court }: Stage,
  { refused, objection }: Dealer,
  { cases, unchecked }: Coverage,
): void {
  if (cases === 0 && refused.length > 0) {
    throw new UserError(
      `the validator refused all ${refused.length} inputs. Mend it, narrow the format, or give a generator\n${objection}`.trim(),
    );
  }
  if (cases === 0) throw new UserError("there is no case to try: this shard gets none of so few");
  if (court.reference && unchecked === cases) {
    throw new UserError(
      `the reference ${court.reference.name} was too slow for every input, so no answer was checked`,
    );
  }
}

export function caveatsOf(
  stage: Stage,
  dealer: Dealer,
  coverage: Coverage,
  wantsSanitizers: boolean,
): string[] {
  const { program, limits } = stage;
  const { length: refused } = dealer.refused;
  return [
    refused > 0 && `the validator refused ${refused} other inputs`,
    !dealer.hasReachedLargest(coverage.cases) && "it stopped before every shape had run at the largest size",
    uncheckedAnswers(stage, dealer, coverage),
    program &&
      program.slowestSeconds > limits.seconds &&
      `its slowest run took ${program.slowestSeconds.toFixed(2)} s, over the limit of ${limits.seconds} s, but this machine is not the judge`,
    program && !program.canMeasure && "memory was not checked: that needs /usr/bin/time",
    wantsSanitizers &&
      program?.program.sanitized &&
      !program.inspect &&
      "sanitizers were not used: the compiler could not build with them",
  ].filter((caveat) => typeof caveat === "string");
}

function uncheckedAnswers(
  { court }: Stage,
  { reach }: Dealer,
  { cases, unchecked }: Coverage,
): string | undefined {
  const { reference, target, hasChecker } = court;
  if (!reference) {
    return `with no reference, ${hasChecker ? "the checker got each answer as the right one too" : "answers were not checked"}`;
  }
  const bounds = [
    reach?.size && `sizes up to ${reach.size}`,
    reach?.value && `values up to ${reach.value}`,
  ].filter(Boolean);
  const consequence =
    unchecked > 0 ? `, so ${unchecked} of ${cases} cases ran for crashes and limits alone` : "";
  if (bounds.length > 0) return `${reference.name} manages only ${bounds.join(" and ")}${consequence}`;
  if (unchecked === 0) return undefined;
  return reference.isTrusted
    ? `${target.name} was skipped on ${unchecked} cases, which would take it too long`
    : `${reference.name} was too slow at times${consequence}`;
}
