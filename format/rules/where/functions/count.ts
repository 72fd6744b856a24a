/** `count(a,2)` and `count(s,"A-Z")`: how many values are among some fixed ones. */

import type { Expression, Field } from "../../../items.js";
import { memoized } from "../../../memoized.js";
import { type Mender, term } from "../../../mender.js";
import type { Scope } from "../../../scope.js";
import { clamp, contains, exactly, intersect, isEmpty } from "../../../values/ranges.js";
import { type Sequence, sequenceOf, someOrder, termOver } from "../sequence.js";
import { codesOf, type View } from "../view.js";

/** By field, the values that any rule counts. A repair keeps off these where it can, so as not to undo another. */
const countedIn = memoized<Field, Set<bigint>>(() => new Set());

export function countOf(view: View, wanted: bigint[]): Expression {
  const [field] = view.fields;
  const guarded = countedIn(field);
  for (const value of wanted) guarded.add(value);
  const isWanted = (value: bigint): boolean =>
    wanted.length === 1 ? value === wanted[0] : wanted.includes(value);

  const evaluate = (scope: Scope): bigint =>
    view.remember(scope, evaluate, () => {
      const values = sequenceOf(view, scope);
      let count = 0;
      for (let at = 0; at < values.length; at++) if (isWanted(values.get(at))) count++;
      return BigInt(count);
    });

  /** What to put in the place of a wanted value. */
  const replacer = (values: Sequence, mender: Mender): ((at: number) => void) => {
    const all = field.kind === "text" ? codesOf(field) : field.spelling?.meanings;
    const others = all?.filter((value) => !isWanted(value)) ?? [];
    const free =
      mender.pass < 2 && others.some((value) => !guarded.has(value))
        ? others.filter((value) => !guarded.has(value))
        : others;
    // One filler throughout, at times, so that an open maze is as likely as a crowded one.
    const fillers = (mender.random.oneIn(3) && free.length > 0 ? [mender.pick(free)] : free).map(exactly);
    return (at) => {
      if (fillers.length > 0) values.move(at, mender.pick(fillers), mender);
      for (let attempt = 0; attempt < 20 && isWanted(values.get(at)); attempt++)
        values.redraw(at, mender, attempt);
    };
  };

  return term({
    ...termOver("count", view),
    evaluate,
    interval(domains) {
      const mayOccur = wanted.some((value) => contains(view.values(domains), value));
      return { min: 0n, max: mayOccur ? view.volume(domains).max : 0n };
    },
    aimAt(target, mender) {
      if (!mender.mayChange(field)) return;
      const [values, count] = [sequenceOf(view, mender.scope), evaluate(mender.scope)];
      const allowed = intersect(target, { min: 0n, max: BigInt(values.length) });
      let excess = Number(
        count -
          (isEmpty(allowed)
            ? clamp(target.min, { min: 0n, max: BigInt(values.length) })
            : mender.choose(allowed, count)),
      );
      mender.spend(values.length / 8);
      const order = someOrder(values.length, mender);
      const replace = replacer(values, mender);
      for (let step = 0; excess > 0 && step < order.length; step++) {
        if (!isWanted(values.get(order[step]))) continue;
        replace(order[step]);
        excess--;
      }
      for (const sparesGuarded of [true, false]) {
        for (let step = 0; excess < 0 && step < order.length; step++) {
          const value = values.get(order[step]);
          if (isWanted(value) || (sparesGuarded && guarded.has(value))) continue;
          values.move(order[step], exactly(mender.pick(wanted)), mender);
          if (isWanted(values.get(order[step]))) excess++;
        }
      }
    },
  });
}
