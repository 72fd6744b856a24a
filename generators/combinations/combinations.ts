/** A shape for each part of an input. Real bugs mostly need two at once, so the combinations cover every pair, the likeliest first. */

import { memoized } from "../../format/memoized.js";
import type { Format } from "../../format/model.js";
import type { Recipe } from "../recipe.js";
import { type InputPart, type PartShape, partsOf } from "./parts.js";

/** A part that it lacks is plain. */
export type Combination = ReadonlyMap<InputPart, PartShape>;

type Choice = readonly [InputPart, PartShape];

export function withCombination(recipe: Recipe, combination: Combination): Recipe {
  return [...combination.values()].reduce((combined, shape) => shape.applyTo(combined), recipe);
}

/** Greedily: the heaviest pair that is left, and for each other part the shape that covers the most besides. */
export const combinationsOf = memoized((format: Format): Combination[] => {
  const parts = partsOf(format);
  const choices = parts.flatMap((part) => part.shapes.map((shape): Choice => [part, shape]));
  const covered = new Map(choices.map((choice) => [choice, new Set<Choice>()]));
  const gain = (a: Choice, b: Choice): number => (covered.get(a)?.has(b) ? 0 : a[1].weight * b[1].weight);
  const pairs = choices
    .flatMap((a, at) =>
      choices.slice(at + 1).flatMap((b) => (a[0] === b[0] ? [] : { pair: [a, b], weight: gain(a, b) })),
    )
    .sort((a, b) => b.weight - a.weight);
  const isPlain = ([part, shape]: Choice): boolean => shape === part.shapes[0];
  if (parts.length === 1)
    return choices.filter((choice) => !isPlain(choice)).map((choice) => new Map([choice]));

  const combinations: Combination[] = [];
  for (const { pair } of pairs) {
    if (gain(pair[0], pair[1]) === 0) continue;
    const chosen = [...pair];
    for (const part of parts.filter((other) => chosen.every(([taken]) => taken !== other))) {
      const worth = (choice: Choice): number => chosen.reduce((sum, other) => sum + gain(choice, other), 0);
      // A small size would hide whatever the other parts were to show.
      const open = choices.filter((choice) => choice[0] === part && (part.of !== "size" || isPlain(choice)));
      chosen.push(open.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best)));
    }
    for (const a of chosen) for (const b of chosen) covered.get(a)?.add(b);
    combinations.push(new Map(chosen.filter((choice) => !isPlain(choice))));
  }
  return combinations.filter(({ size }) => size > 0);
});

export function describeCombination(combination: Combination): string {
  return [...combination].map(([{ name }, { words }]) => `${name} ${words}`).join(", and ");
}
