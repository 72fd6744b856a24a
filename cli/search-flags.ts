import type { Control } from "../foundation/control.js";
import { UserError } from "../foundation/errors.js";
import type { SearchOptions } from "../stress/hunt/options.js";

export interface SearchFlags extends Omit<SearchOptions, keyof Control> {
  readonly json?: boolean;
}

export function requireSeedForShard({ shard, seed }: SearchFlags): void {
  if (shard && seed === undefined)
    throw new UserError("--shard splits one seed's cases, so give every shard the same --seed");
}
