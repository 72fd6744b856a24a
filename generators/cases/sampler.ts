/** The one source of inputs for a format: for the search, for probes, and for timing and trying the helpers. */

import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { TableCase } from "../case.js";
import { mutate } from "../edits/mutations/mutate.js";
import { type Hints, pickAny } from "../edits/mutations/mutation.js";
import { NoInputFits } from "../generate.js";
import type { Layer } from "../shapes/shape.js";
import { type Ceilings, NO_CEILINGS, withinCeilings } from "./ceilings.js";
import { type CaseSpace, generateCase, planOf, type Tier } from "./sequence.js";

/** What takes the place of a turn's own choices. */
export interface Sampling {
  /** The name of a shape, and what is laid over it. */
  readonly shape?: string;
  readonly layers?: readonly Layer[];
  readonly ceilings?: Ceilings;
  /** Narrower ranges than the space's own. */
  readonly within?: Format;
  readonly isBeyondReference?: boolean;
}

export interface MutationAim {
  readonly hints: Hints;
  /** Inputs with a structure that is worth keeping, of which one is changed. A fresh one is, if there are none. */
  readonly starts?: readonly Table[];
}

/** An input depends on the key and its turn alone. */
export class Sampler {
  constructor(
    readonly space: CaseSpace,
    private readonly key: string,
    /** Each input keeps to one of these. */
    readonly ceilingSets: readonly Ceilings[] = [NO_CEILINGS],
  ) {}

  within(ceilingSets: readonly Ceilings[]): Sampler {
    return new Sampler(this.space, this.key, ceilingSets);
  }

  /** Another stream of the same kind. */
  fork(name: string, ceilingSets = this.ceilingSets): Sampler {
    return new Sampler(this.space, `${this.key}/${name}`, ceilingSets);
  }

  draw(tier: Tier, turn: number, sampling: Sampling = {}): TableCase {
    const { space, key } = this;
    const plan = planOf(space, tier, turn);
    const { shape = plan.shape, layers, ceilings = this.ceilingsAt(turn), within = space.format } = sampling;
    const table = generateCase({ ...space, format: within }, key, { ...plan, shape }, layers, ceilings);
    return new TableCase(space.format, table, sampling.isBeyondReference);
  }

  /** Gives nothing where the rules leave no room this time. */
  tryToDraw(tier: Tier, turn: number, sampling?: Sampling): TableCase | undefined {
    return unlessThrown(NoInputFits, () => this.draw(tier, turn, sampling));
  }

  /** A few changes away from one of the starts, or from a fresh small input. It is that input where no change can be made. */
  mutated(turn: number, { hints, starts = [] }: MutationAim): TableCase | undefined {
    const random = new Random(`${this.key}/mutation/${turn}`);
    const start = pickAny(random, starts) ?? this.tryToDraw("small", turn)?.table;
    const format = withinCeilings(this.space.format, this.ceilingsAt(turn));
    if (!start) return undefined;
    const mutant = mutate(start, starts.length > 0, { format, random, hints });
    return new TableCase(this.space.format, mutant ?? start);
  }

  private ceilingsAt(turn: number): Ceilings {
    const { ceilingSets } = this;
    return ceilingSets.length > 1 ? new Random(`ceilings/${turn}`).pick(ceilingSets) : ceilingSets[0];
  }
}
