/** The time limit that a package's submissions call for. */

import type { TimeMargins } from "../judge/package.js";

export interface SlowestRun {
  readonly submission: string;
  readonly test: string;
  readonly seconds: number;
  /** It would have taken longer still. */
  readonly isStopped: boolean;
}

export interface TimeProposal {
  readonly seconds: number;
  readonly slowestAccepted: SlowestRun;
  /** Of the submissions that are meant to be too slow, the one whose slowest run is the quickest. */
  readonly fastestSlow: SlowestRun | null;
  /** No limit leaves both their margins. */
  readonly isTooClose: boolean;
  readonly margins: TimeMargins;
}

/** Each list has the slowest run of each submission. */
export function proposeTime(
  accepted: SlowestRun[],
  slow: SlowestRun[],
  margins: TimeMargins,
): TimeProposal | null {
  const bySpeed = (runs: SlowestRun[]): SlowestRun[] => runs.toSorted((a, b) => a.seconds - b.seconds);
  const [slowestAccepted, fastestSlow = null] = [bySpeed(accepted).at(-1), bySpeed(slow)[0]];
  if (!slowestAccepted) return null;
  const steps = Math.max(1, Math.ceil((margins.accepted * slowestAccepted.seconds) / margins.resolution));
  const seconds = Number((steps * margins.resolution).toPrecision(6));
  const isTooClose =
    fastestSlow !== null && !fastestSlow.isStopped && fastestSlow.seconds < margins.slow * seconds;
  return { seconds, slowestAccepted, fastestSlow, isTooClose, margins };
}
