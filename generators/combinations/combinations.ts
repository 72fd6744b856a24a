/** A shape for each part of an input. Real bugs mostly need two at once, so the combinations cover every pair, the likeliest first. */

import type { Format } from "../../format/model.js";
import { memoized } from "../../foundation/memoized.js";
import { type PartShape, partsOf } from "./parts.js";

/** Greedily: the heaviest pair that is left, and for each other part the shape that covers the most besides. Plain parts are left out. */
export const combinationsOf = memoized((format: Format): PartShape[][] => {
  const parts = partsOf(format);
  if (parts.length === 1) return parts[0].slice(1).map((shape) => [shape]);
  const covered = new Map(parts.flat().map((shape) => [shape, new Set<PartShape>()]));
  const gain = (a: PartShape, b: PartShape): number => (covered.get(a)?.has(b) ? 0 : a.weight * b.weight);
  const pairs = parts
    .flatMap((part, at) =>
      part.flatMap((a) => parts.slice(at + 1).flatMap((later) => later.map((b) => [a, b]))),
    )
    .sort(([a, b], [c, d]) => gain(c, d) - gain(a, b));

  const combinations: PartShape[][] = [];
  for (const pair of pairs) {
    if (gain(pair[0], pair[1]) === 0) continue;
    const chosen = [...pair];
    for (const part of parts.filter((other) => !pair.some((shape) => other.includes(shape)))) {
      const worth = (shape: PartShape): number => chosen.reduce((sum, other) => sum + gain(shape, other), 0);
      // A small size would hide whatever the other parts were to show.
      const open = part.filter(({ size }) => !size);
      chosen.push(open.reduce((best, shape) => (worth(shape) > worth(best) ? shape : best)));
    }
    for (const a of chosen) for (const b of chosen) covered.get(a)?.add(b);
    combinations.push(chosen.filter((shape) => !parts.some(([plain]) => plain === shape)));
  }
  return combinations.filter(({ length }) => length > 0);
});

export const describeParts = (parts: readonly PartShape[]): string =>
  parts.map(({ summary }) => summary).join(", and ");
