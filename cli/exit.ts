import type { Conclusion } from "../judge/conclusion.js";

export const FOUND_SOMETHING = 1;
export const COULD_NOT_RUN = 2;
export const INTERRUPTED = 130;

export class Interrupted extends Error {}

/** The first Ctrl-C asks the command to finish with what it has. The second does not wait. */
export function onInterrupt(): AbortSignal {
  const controller = new AbortController();
  let askedAt = 0;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      // npm passes a Ctrl-C on to its child, which the terminal has sent it to as well.
      if (controller.signal.aborted && performance.now() - askedAt > 300) process.exit(INTERRUPTED);
      askedAt ||= performance.now();
      controller.abort(new Interrupted());
    });
  }
  return controller.signal;
}

export const EXIT_STATUSES: Record<Conclusion, number> = {
  passed: 0,
  inconclusive: 0,
  failed: FOUND_SOMETHING,
  unconfirmed: COULD_NOT_RUN,
  interrupted: INTERRUPTED,
};
