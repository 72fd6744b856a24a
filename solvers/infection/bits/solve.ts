/**
 * Bit-parallel infection, on tiles of 32 rooms. Each night is spread in the way that suits the width
 * of the frontier: a sweep of the whole town, a list of active tiles, or a queue along corridors.
 *
 * Time O(n²). Memory under 1 byte a cell.
 */

import type { Solver } from "../../../judge/problem/solver.js";
import * as bitTricks from "../../bit-tricks.js";
import { nightsOfSpread } from "../days.js";
import type { InfectionInput } from "../statement.js";
import { creep, NARROW } from "./corridors.js";
import { flood, listActive, spreadFromList } from "./frontier.js";
import { packTown } from "./pack.js";
import { sweep } from "./sweep.js";
import type { Outbreak, Town } from "./tiles.js";
import * as tiles from "./tiles.js";

const { countBits } = bitTricks;
const { healthy } = tiles;

function isEverywhere({ activeTiles }: Outbreak, town: Town): boolean {
  return activeTiles > NARROW && activeTiles > town.size / 4;
}

function spread(outbreak: Outbreak, town: Town): void {
  while (outbreak.nights > 0 && outbreak.activeTiles > 0) {
    if (outbreak.activeTiles <= NARROW) creep(outbreak, town.stride);
    else if (isEverywhere(outbreak, town)) {
      for (; outbreak.nights > 0 && isEverywhere(outbreak, town); outbreak.nights--) {
        outbreak.activeTiles = sweep(town);
      }
      listActive(town);
    } else {
      outbreak.activeTiles = spreadFromList(outbreak.activeTiles, town.stride);
      outbreak.nights--;
    }
  }
}

function countHealthy({ size }: Town): number {
  let count = 0;
  for (let tile = 0; tile < size; tile++) count += countBits(healthy[tile]);
  return count;
}

function solve(input: InfectionInput): number {
  const town = packTown(input);
  const outbreak = { nights: nightsOfSpread(input), activeTiles: listActive(town) };
  // Every night of spread infects someone, so there cannot be more of them than people.
  if (outbreak.nights >= town.people) flood(outbreak.activeTiles, town.stride);
  else spread(outbreak, town);
  return town.people - countHealthy(town);
}

export const bits: Solver<InfectionInput, number> = {
  summary: "bit-parallel spread over tiles of 8×4 cells",
  solve,
};
