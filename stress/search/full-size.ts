/** Inputs of full size, for the searches that are after time or large tests. Each keeps its shape, so that it can be made again at any size. */

import type { Case, TableCase } from "../../generators/case.js";
import { type Ceilings, measuresOf } from "../../generators/cases/ceilings.js";
import type { Sampler } from "../../generators/cases/sampler.js";
import type { CaseSpace } from "../../generators/cases/sequence.js";
import type { PartShape } from "../../generators/combinations/parts.js";
import type { Layer } from "../../generators/shapes/shape.js";
import type { Draw } from "./strategies.js";

export interface Shaped {
  /** The name of its shape, and the shapes of single parts that are laid over that. */
  readonly shape: string;
  readonly parts: readonly PartShape[];
  /** A pattern has choices of its own, which each turn makes anew. */
  readonly turn: number;
  readonly shortBy?: bigint;
  /** A helper refused it at full size. */
  readonly isScaledDown?: boolean;
}

export interface ShapedDraw extends Shaped, Pick<Draw, "shortfall"> {
  readonly input: TableCase;
}

/** What a shape leaves open is plain here, so that no unnamed choice can be what makes an input slow. */
const PLAIN: Layer = { values: "uniform", texts: "random", graphs: "random" };

export const named = (shape: string, parts: readonly PartShape[] = []): Shaped => ({ shape, parts, turn: 0 });

/** Gives nothing where the rules leave no such input. */
export function atFullSize(sampler: Sampler, shaped: Shaped, ceilings?: Ceilings): ShapedDraw | undefined {
  const { shape, parts, turn, shortBy } = shaped;
  const own = sampler.space.shapes[shape];
  const { values, texts, graphs } = shape === "mixed" || own.paint ? own : { ...PLAIN, ...own };
  let shortfall: Draw["shortfall"];
  const onSmaller = (line?: number): void => {
    shortfall = { line };
  };
  const layers = [{ values, texts, graphs, shortBy, onSmaller }, ...parts];
  const input = sampler.tryToDraw("largest", turn, { shape, layers, ceilings });
  return input && { shape, parts, turn, shortBy, input, shortfall };
}

/** The plain shape comes first, and the worst cases for common code early. A mixture says least about a cause, and few judges aim at a library. */
export function likeliestShapes({ shapes }: CaseSpace): string[] {
  const [plain, ...others] = Object.keys(shapes);
  const rank = (name: string): number =>
    name === "mixed" ? 2 : { code: 0, usual: 1, library: 3 }[shapes[name].defeats ?? "usual"];
  return [plain, ...others.sort((a, b) => rank(a) - rank(b))];
}

/** The input, and for as long as a helper refuses it, another at each of these shares of its size. Each is shorter by one more. */
export function* untilTaken(
  sampler: Sampler,
  shaped: Shaped,
  shares: readonly number[],
  wasRefused: (input: Case) => boolean,
): Generator<ShapedDraw | undefined> {
  const first = atFullSize(sampler, shaped);
  yield first;
  let last = first;
  for (const [at, share] of shares.entries()) {
    if (!first || (last && !wasRefused(last.input))) return;
    const ceilings = share < 1 ? measuresOf(sampler.space.format, first.input.table, share) : undefined;
    last = atFullSize(
      sampler,
      { ...shaped, turn: shaped.turn + at + 1, shortBy: (shaped.shortBy ?? 0n) + BigInt(at + 1) },
      ceilings,
    );
    yield last && { ...last, isScaledDown: share < 1 };
  }
}
