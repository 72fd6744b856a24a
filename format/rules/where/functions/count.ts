/** `count(a,2)`, `count(s,"A-Z")` and `count(c,k)`: how many values are among the wanted ones. */

import { intervalOf, variablesOf } from "../../../expressions/expression.js";
import { type Fixer, leavesOf, nextFirstAttempt } from "../../../fixer.js";
import type { Expression } from "../../../items.js";
import type { Scope } from "../../../scope.js";
import { contains, exactly, maxOf } from "../../../values/ranges.js";
import { type Sequence, sequenceOf, someOrder, termOver } from "../sequence.js";
import { codesOf, type View } from "../view.js";
import { aggregate } from "./aggregates.js";

/** `guarded` gathers the values that any rule counts in this field. A repair keeps off these where it can, so as not to undo another. */
export function countOf(view: View, wanted: bigint[], guarded: Set<bigint>): Expression {
  const [field] = view.fields;
  for (const value of wanted) guarded.add(value);
  const isWanted = (value: bigint): boolean =>
    wanted.length === 1 ? value === wanted[0] : wanted.includes(value);

  /** What to put instead of a wanted value. */
  const replacer = (values: Sequence, fixer: Fixer): ((at: number) => void) => {
    const all = field.kind === "text" ? codesOf(field) : field.spelling?.meanings;
    const others = all?.filter((value) => !isWanted(value)) ?? [];
    const unguarded = others.filter((value) => !guarded.has(value));
    const free = fixer.pass < 2 && unguarded.length > 0 ? unguarded : others;
    // One filler throughout, at times, so that an open maze is as likely as a crowded one.
    const fillers = fixer.random.oneIn(3) && free.length > 0 ? [fixer.pick(free)] : free;
    return (at) => {
      if (fillers.length > 0) values.set(at, fixer.pick(fillers), fixer);
      for (let attempt = 0; attempt < 20 && isWanted(values.get(at)); attempt++)
        values.redraw(at, fixer, attempt);
    };
  };

  return aggregate("count", view, {
    wanted,
    of(values) {
      let count = 0;
      for (let at = 0; at < values.length; at++) if (isWanted(values.get(at))) count++;
      return BigInt(count);
    },
    interval(domains) {
      const mayOccur = wanted.some((value) => contains(view.values(domains), value));
      return { min: 0n, max: mayOccur ? view.volume(domains).max : 0n };
    },
    aim(values, target, fixer, evaluate) {
      const count = evaluate();
      let excess = Number(count - fixer.choose({ min: 0n, max: BigInt(values.length) }, target, count));
      fixer.spend(values.length / 8);
      const order = someOrder(values.length, fixer);
      const replace = replacer(values, fixer);
      for (let step = 0; excess > 0 && step < order.length; step++) {
        if (!isWanted(values.get(order[step]))) continue;
        replace(order[step]);
        excess--;
      }
      for (const sparesGuarded of [true, false]) {
        for (let step = 0; excess < 0 && step < order.length; step++) {
          const value = values.get(order[step]);
          if (isWanted(value) || (sparesGuarded && guarded.has(value))) continue;
          values.set(order[step], fixer.pick(wanted), fixer);
          if (isWanted(values.get(order[step]))) excess++;
        }
      }
    },
  });
}

/** For `count(c,k)`, where k varies. One tally of the list serves for every k, so "each value occurs" costs O(n + m). */
class Frequencies {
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
  add(value: bigint, least: number, fixer: Fixer): boolean {
    this.donors ??= [...this.places.keys()];
    const { donors } = this;
    const takeFrom = (donor: bigint): boolean =>
      this.change(donor, fixer, (at) => this.values.set(at, value, fixer));
    while (donors.length > 0) {
      const index = fixer.random.below(donors.length);
      if (this.placesOf(donors[index]).length > least) return takeFrom(donors[index]);
      donors[index] = donors[donors.length - 1];
      donors.pop();
    }
    // What is left may be values that the rule does not ask about.
    const other = this.values.get(fixer.random.below(this.values.length));
    return other !== value && takeFrom(other);
  }

  /** Gives a place to a value that has fewer than `most`. */
  remove(value: bigint, most: number, fixer: Fixer): boolean {
    return this.change(value, fixer, (at) => {
      const isFull = (other: bigint): boolean =>
        other === value || (this.places.get(other)?.length ?? 0) >= Math.max(1, most);
      this.attempt = nextFirstAttempt(this.attempt);
      for (let tries = this.values.length + 20; tries > 0 && isFull(this.values.get(at)); tries--) {
        this.values.redraw(at, fixer, this.attempt++);
        fixer.spend(1);
      }
    });
  }

  private change(from: bigint, fixer: Fixer, edit: (at: number) => void): boolean {
    const places = this.placesOf(from);
    const index = fixer.random.below(places.length);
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
  const frequenciesIn = (scope: Scope, known?: Frequencies): Frequencies =>
    view.remember(scope, frequenciesIn, () => known ?? new Frequencies(sequenceOf(view, scope)));

  return termOver("count", [view], {
    operands: [wanted],
    variables: [...view.variables, ...variablesOf(wanted, turns)],
    leaves: leavesOf(wanted),
    evaluate: (scope) => BigInt(frequenciesIn(scope).places.get(scope.evaluate(wanted))?.length ?? 0),
    interval: (domains) => ({
      min: 0n,
      max: view.volume(domains).max / maxOf(1n, intervalOf(turns, domains).min),
    }),
    aimAt(target, fixer) {
      const { scope, random } = fixer;
      const [frequencies, value] = [frequenciesIn(scope), scope.evaluate(wanted)];
      const { values } = frequencies;
      if (values.length === 0) return;
      if (!fixer.mayChange(view.fields[0])) {
        if (target.min > 0n) fixer.aim(wanted, exactly(values.get(random.below(values.length))));
        return;
      }
      const count = (): number => frequencies.placesOf(value).length;
      const [least, most] = [Number(target.min), Number(target.max)];
      while (count() < least && frequencies.add(value, least, fixer));
      while (count() > Math.max(0, most) && frequencies.remove(value, most, fixer));
      // It has followed its own edits, so it is still good.
      frequenciesIn(scope, frequencies);
    },
  });
}
