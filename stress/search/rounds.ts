/** The search loop. It knows no strategy, and no strategy knows another, or the time. */

import { hash } from "node:crypto";
import { firstHit, type Hit, type Shard } from "../../foundation/workers.js";
import type { Case } from "../../generators/case.js";
import { isWrong, type Judgement } from "../../judge/judge.js";
import type { Jury } from "../../judge/jury.js";
import type { KnownTest } from "../../judge/known-tests.js";

/** After so many turns in a row without a new input, there is none to be had. */
const PATIENCE = { ofAFormat: 3000, ofAGenerator: 200 };

export interface Draw {
  readonly input: Case;
  readonly source: KnownTest["source"] | "generated";
  /** The name of the strategy that made it. */
  readonly strategy: string;
  readonly shape?: string;
  readonly isLargest?: boolean;
  /** The rules left no room for the size that was planned. */
  readonly shortfall?: { readonly line?: number };
  /** The seed for which the user's generator printed it. */
  readonly seed?: number;
}

export interface Strategy {
  /** Its cases are numbered from 0. It may pass a turn. */
  next(turn: number): Draw | undefined | Promise<Draw | undefined>;
  /** Hears of every strategy's cases, in their order. */
  observe?(draw: Draw, judgement: Judgement): void;
}

/** Gives the strategy for each of a round's turns. A round is heard of when the next has been drawn, so no worker waits. */
export type SearchRounds = AsyncIterable<readonly Strategy[]> | Iterable<readonly Strategy[]>;

export interface Searching {
  /** It takes every n-th turn of each strategy. */
  readonly shard?: Shard;
  /** Says no to the key of an input that has been tried. */
  isNew(key: string): boolean;
  isOver(position: number): boolean;
  /** It is called in the order of the positions. It gives nothing for a case that shows nothing. */
  tryCase(draw: Draw): Promise<Judgement | undefined>;
}

export interface Tried {
  readonly draw: Draw;
  readonly judgement: Judgement;
}

/** Ends at the first failure, at the end of the rounds, or when it is told to. The workers never change which. */
export function searchRounds(
  jury: Jury,
  rounds: SearchRounds,
  searching: Searching,
): Promise<Hit<Tried> | undefined> {
  const cases = startedCases(rounds, searching, jury.generator ? PATIENCE.ofAGenerator : PATIENCE.ofAFormat);
  let isExhausted = false;
  return firstHit<Tried>({
    // The pool keeps the runs to `jobs`. One worker more has the next case ready, and waiting for its turn.
    workers: jury.jobs + 1,
    isOver: (position) => isExhausted || searching.isOver(position),
    async scan([position]) {
      const { value, done } = await cases.next();
      isExhausted ||= Boolean(done);
      const judgement = await value?.judging;
      return value && judgement && isWrong(judgement)
        ? { position, found: { draw: value.draw, judgement } }
        : undefined;
    },
  });
}

/** An input that ran with no answer to compare with is still new to the reference. */
const keyOf = ({ text, isBeyondReference }: Case): string =>
  (isBeyondReference ? "beyond " : "") + (text.length < 28 ? text : hash("sha1", text, "base64"));

interface Started {
  readonly draw: Draw;
  readonly judging: Promise<Judgement | undefined>;
}

async function* startedCases(
  rounds: SearchRounds,
  { shard, isNew, tryCase }: Searching,
  patience: number,
): AsyncGenerator<Started, undefined> {
  const turns = new Map<Strategy, number>();
  let blanks = 0;
  let lastRound: Started[] = [];
  for await (const strategies of rounds) {
    const round: Started[] = [];
    for (const strategy of strategies) {
      const turn = turns.get(strategy) ?? 0;
      turns.set(strategy, turn + 1);
      if (shard && turn % shard.count !== shard.index - 1) continue;
      const draw = await strategy.next(turn);
      if (draw && isNew(keyOf(draw.input))) {
        blanks = 0;
        yield round[round.push({ draw, judging: tryCase(draw) }) - 1];
      } else if (++blanks > patience) return;
    }
    for (const { draw, judging } of lastRound) {
      const judgement = await judging;
      for (const strategy of turns.keys()) if (judgement) strategy.observe?.(draw, judgement);
    }
    lastRound = round;
  }
}
