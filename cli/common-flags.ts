import { UserError } from "../problems/errors.js";
import type { Shard } from "../stress/search.js";

export interface SearchFlags {
  readonly seed?: number;
  readonly cases?: number;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly json?: boolean;
}

export interface JudgingFlags {
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
  readonly flags?: string[];
}

export function requireSeedForShard({ shard, seed }: SearchFlags): void {
  if (shard && seed === undefined)
    throw new UserError("--shard splits one seed's cases, so give every shard the same --seed");
}
