/** `count(c,k)`, where k varies. One tally of the list serves for every k, so "each value occurs" costs O(n + m). */

import { type Expression, leavesOf, variablesOf } from "../../../expressions/expression.js";
import { exactly, maxOf } from "../../../ranges.js";
import type { Repairer } from "../../../repair.js";
import { nextFirstAttempt } from "../../../repair.js";
import type { Scope } from "../../../scope.js";
import { type Sequence, sequenceOf, termOver } from "../sequence.js";
import type { View } from "../view.js";

class Tally {
  readonly places = new Map<bigint, number[]>();
  /** The values that may have a place to spare. */
  private donors?: bigint[];
  private attempt = 0;

  constructor(readonly values: Sequence) {
    for (let at = 0; at < values.length; at++) this.placesOf(values.get(at)).push(at);
  }

  placesOf(value: bigint): number[] {
    const places = this.places.get(value) ?? [];
    this.places.set(value, places);
    return places;
  }

  /** Takes a place from a value that has more than `least`, since the rule most likely asks as much of each. */
  add(value: bigint, least: number, repairer: Repairer): boolean {
    this.donors ??= [...this.places.keys()];
    const { donors } = this;
    while (donors.length > 0) {
      const index = repairer.random.below(donors.length);
      if (this.placesOf(donors[index]).length > least)
        return this.change(donors[index], repairer, (at) => this.values.move(at, exactly(value), repairer));
      donors[index] = donors[donors.length - 1];
      donors.pop();
    }
    // What is left may be values that the rule does not ask about.
    const other = this.values.get(repairer.random.below(this.values.length));
    return (
      other !== value && this.change(other, repairer, (at) => this.values.move(at, exactly(value), repairer))
    );
  }

  /** Gives a place to a value that has fewer than `most`. */
  remove(value: bigint, most: number, repairer: Repairer): boolean {
    return this.change(value, repairer, (at) => {
      const isFull = (other: bigint): boolean =>
        other === value || (this.places.get(other)?.length ?? 0) >= Math.max(1, most);
      this.attempt = nextFirstAttempt(this.attempt);
      for (let tries = this.values.length + 20; tries > 0 && isFull(this.values.get(at)); tries--) {
        this.values.redraw(at, repairer, this.attempt++);
        repairer.spend(1);
      }
    });
  }

  private change(from: bigint, repairer: Repairer, edit: (at: number) => void): boolean {
    const places = this.placesOf(from);
    const index = repairer.random.below(places.length);
    const at = places[index];
    places[index] = places[places.length - 1];
    places.pop();
    edit(at);
    this.placesOf(this.values.get(at)).push(at);
    return this.values.get(at) !== from;
  }
}

/**
 * `turns` is how many different values it is asked about. The rarest of them has no more than an equal share of the
 * list, and a rule holds for that one too, so that share is all that the generator needs to look ahead to.
 */
export function frequencyOf(view: View, wanted: Expression, turns: Expression): Expression {
  const tallyOf = (scope: Scope, known?: Tally): Tally =>
    view.remember(scope, tallyOf, () => known ?? new Tally(sequenceOf(view, scope)));
  const term = termOver("count", view);
  return {
    text: term.text,
    variables: [...term.variables, ...variablesOf(wanted, turns)],
    leaves: leavesOf(wanted),
    evaluate: (scope) => BigInt(tallyOf(scope).places.get(wanted.evaluate(scope))?.length ?? 0),
    interval: (domains) => ({
      min: 0n,
      max: view.volume(domains).max / maxOf(1n, turns.interval(domains).min),
    }),
    aimAt(target, repairer) {
      const { scope, random } = repairer;
      const [tally, value] = [tallyOf(scope), wanted.evaluate(scope)];
      const { values } = tally;
      if (values.length === 0) return;
      if (!repairer.mayChange(view.fields[0])) {
        if (target.min > 0n) wanted.aimAt(exactly(values.get(random.below(values.length))), repairer);
        return;
      }
      const count = (): number => tally.placesOf(value).length;
      while (count() < target.min && tally.add(value, Number(target.min), repairer));
      while (count() > Math.max(0, Number(target.max)) && tally.remove(value, Number(target.max), repairer));
      // It has followed its own edits, so it is still good.
      tallyOf(scope, tally);
    },
  };
}
