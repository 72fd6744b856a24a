/**
 * The one search: it takes inputs from a source, and gives each to an objective, until that is met or the budget is spent.
 * The objective is a failure for a hunt and for the trial of a fix, time for `slowest`, and a killed mutant for `strengthen`.
 */

import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { staysDistinct } from "../../format/values/order.js";
import type { Case } from "../../generators/case.js";

/** It is read lazily, and may pass a turn. With one worker, it can go by the results so far. */
export type Source<Item> = Iterable<Item | undefined> | AsyncIterable<Item | undefined>;

/** Whatever it gives ends the search. Its calls start in the order of their positions. */
export type Objective<Item, Found> = (item: Item, position: number) => Promise<Found | undefined | false>;

export interface Budget {
  readonly cases?: number;
  /** Whether to stop short of this position. */
  isOver?(position: number): boolean;
  /** After so many turns in a row without a new input, there is none to be had. */
  readonly patience?: number;
  /** Says no to the key of an input that is not to be tried again. By default, none is tried twice. */
  isNew?(key: string): boolean;
  /** One, if absent. */
  readonly workers?: number;
}

export interface Hit<Found> {
  readonly position: number;
  readonly found: Found;
}

/**
 * The lowest position that meets the objective wins, so the number of workers never changes the result.
 * An item with no `input` stands for several, which the objective makes for itself.
 */
export async function search<Item extends { readonly input?: Case }, Found>(
  source: Source<Item>,
  objective: Objective<Item, Found>,
  { cases = Infinity, patience = Infinity, isOver, isNew = staysDistinct(), workers = 1 }: Budget = {},
): Promise<Hit<Found> | undefined> {
  const trials = (async function* () {
    let [position, blanks] = [0, 0];
    for await (const item of source) {
      if (item && (!item.input || isNew(keyOf(item.input)))) {
        blanks = 0;
        // In an object, since a bare promise would be awaited here, and the workers would have to take turns.
        yield { result: objective(item, position++) };
      } else if (++blanks > patience || isOver?.(position)) return;
    }
  })();

  const ends: (Hit<Found> | { position: number; error: unknown })[] = [];
  let next = 0;
  const tryNext = async (): Promise<boolean> => {
    if (ends.length > 0 || next >= cases || isOver?.(next)) return false;
    const position = next++;
    try {
      const { value } = await trials.next();
      const found = await value?.result;
      if (found) ends.push({ position, found });
      return value !== undefined;
    } catch (error) {
      ends.push({ position, error });
      return false;
    }
  };
  const work = async (): Promise<void> => {
    // An objective may never touch the event loop, and Ctrl-C has to get through.
    while (await tryNext()) await setImmediate();
  };
  // A solution that fails on everything should not have to fail on every worker.
  if (await tryNext()) await Promise.all(Array.from({ length: workers }, work));

  const [first] = ends.sort((a, b) => a.position - b.position);
  if (first && "error" in first) throw first.error;
  return first;
}

/** A source of bare inputs. */
export async function* itemsOf<Input>(
  inputs: Iterable<Input> | AsyncIterable<Input>,
): AsyncGenerator<{ input: Input }> {
  for await (const input of inputs) yield { input };
}

/** An input that ran with no answer to compare with is still new to the reference. */
const keyOf = ({ text, isBeyondReference }: Case): string =>
  (isBeyondReference ? "beyond " : "") + (text.length < 28 ? text : hash("sha1", text, "base64"));
