/** The one source of inputs for a format: for the search, for probes, and for timing and trying the helpers. */

import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { TableCase } from "../case.js";
import { mutate } from "../edits/mutations/mutate.js";
import { type Hints, pickAny } from "../edits/mutations/mutation.js";
import { NoInputFits } from "../generate.js";
import { type Capacity, NO_LIMITS, withinCapacity } from "./capacity.js";
import { type CaseChoices, type CaseSpace, generateCase, planOf, type Tier } from "./sequence.js";

export interface Sampling extends CaseChoices {
  /** Narrower ranges than the space's own. */
  readonly within?: Format;
  readonly shape?: string;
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
    readonly capacities: readonly Capacity[] = [NO_LIMITS],
  ) {}

  within(capacities: readonly Capacity[]): Sampler {
    return new Sampler(this.space, this.key, capacities);
  }

  /** Another stream of the same kind. */
  fork(name: string, capacities = this.capacities): Sampler {
    return new Sampler(this.space, `${this.key}/${name}`, capacities);
  }

  draw(tier: Tier, turn: number, { within, shape, isBeyondReference, ...choices }: Sampling = {}): TableCase {
    const { space, key } = this;
    const plan = planOf(space, tier, turn);
    const capacity = choices.capacity ?? this.capacityAt(turn);
    const narrowed = within ? { ...space, format: within } : space;
    const table = generateCase(narrowed, key, shape ? { ...plan, shape } : plan, { ...choices, capacity });
    return new TableCase(space.format, table, isBeyondReference);
  }

  /** Gives nothing where the rules leave no room this time. */
  tryToDraw(tier: Tier, turn: number, sampling?: Sampling): TableCase | undefined {
    return unlessThrown(NoInputFits, () => this.draw(tier, turn, sampling));
  }

  /** A few changes away from one of the starts, or from a fresh small input. It is that input where no change can be made. */
  mutated(turn: number, { hints, starts = [] }: MutationAim): TableCase | undefined {
    const random = new Random(`${this.key}/mutation/${turn}`);
    const start = pickAny(random, starts) ?? this.tryToDraw("small", turn)?.table;
    const format = withinCapacity(this.space.format, this.capacityAt(turn));
    return (
      start &&
      new TableCase(this.space.format, mutate(start, starts.length > 0, { format, random, hints }) ?? start)
    );
  }

  private capacityAt(turn: number): Capacity {
    const { capacities } = this;
    return capacities.length > 1 ? new Random(`capacity/${turn}`).pick(capacities) : capacities[0];
  }
}
