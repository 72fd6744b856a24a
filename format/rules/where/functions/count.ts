/** `count(a,2)` and `count(s,"A-Z")`: how many values are among some fixed ones. */

import type { Fixer } from "../../../fixer.js";
import type { Expression } from "../../../items.js";
import { contains, exactly } from "../../../values/ranges.js";
import { aggregate, type Sequence, someOrder } from "../sequence.js";
import { codesOf, type View } from "../view.js";

/** `guarded` gathers the values that any rule counts in this field. A repair keeps off these where it can, so as not to undo another. */
export function countOf(view: View, wanted: bigint[], guarded: Set<bigint>): Expression {
  const [field] = view.fields;
  for (const value of wanted) guarded.add(value);
  const isWanted = (value: bigint): boolean =>
    wanted.length === 1 ? value === wanted[0] : wanted.includes(value);

  /** What to put in the place of a wanted value. */
  const replacer = (values: Sequence, fixer: Fixer): ((at: number) => void) => {
    const all = field.kind === "text" ? codesOf(field) : field.spelling?.meanings;
    const others = all?.filter((value) => !isWanted(value)) ?? [];
    const unguarded = others.filter((value) => !guarded.has(value));
    const free = fixer.pass < 2 && unguarded.length > 0 ? unguarded : others;
    // One filler throughout, at times, so that an open maze is as likely as a crowded one.
    const fillers = (fixer.random.oneIn(3) && free.length > 0 ? [fixer.pick(free)] : free).map(exactly);
    return (at) => {
      if (fillers.length > 0) values.move(at, fixer.pick(fillers), fixer);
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
          values.move(order[step], exactly(fixer.pick(wanted)), fixer);
          if (isWanted(values.get(order[step]))) excess++;
        }
      }
    },
  });
}
