import { parseFormat } from "../../format/parse.js";
import type { Table } from "../../format/table.js";
import { MAX_INTEGER, MAX_SIDE } from "../../foundation/limits.js";
import { DEFAULT_LIMITS, defineStatement, type Statement } from "../../judge/statement.js";

/** A cell holds the place of its character in ASCII order: `#`, `.`, `@`. */
export const EMPTY = 0;
export const HEALTHY = 1;
export const ILL = 2;

export interface InfectionInput {
  readonly side: number;
  /** The rooms on day 1, row by row. */
  readonly cells: Uint8Array;
  /** The day on which to count the ill. */
  readonly day: bigint;
}

const SIDE = `n:1..${MAX_SIDE}`;
const DAY = `m:1..${MAX_INTEGER}`;
const ROOMS = `cells:"@.#"[n][n]`;

function adapt({ integers: [n, m], texts: [[cells]] }: Table): InfectionInput {
  return { side: Number(n[0]), cells, day: BigInt(m[0]) };
}

const print = (ill: number): string => `${ill}\n`;

/** Each day, the ill infect their healthy neighbours. */
export const infectionStatement: Statement<InfectionInput, number> = defineStatement({
  name: "infection",
  summary: "PTA 感染人数: how many are ill on day m",
  format: parseFormat(`${SIDE} ${DAY}\n${ROOMS}`),
  judgeRanges: { n: { min: 2n, max: 20n }, m: { min: 1n, max: 100n } },
  limits: DEFAULT_LIMITS,
  samples: ["5 3\n#....\n.....\n...##\n.#.@.\n@.#..\n", "5 4\n....#\n.#.@.\n.#@..\n#....\n.....\n"],
  adapt,
  print,
});

/** The same problem, with the day after the rooms. */
export const fluStatement: Statement<InfectionInput, number> = defineStatement({
  name: "flu",
  summary: "OpenJudge 6262 流感传染: infection, with m last",
  format: parseFormat(`${SIDE}\n${ROOMS}\n${DAY}`),
  judgeRanges: { n: { min: 1n, max: 100n }, m: { min: 1n, max: 100n } },
  limits: { seconds: 1, megabytes: 64 },
  samples: ["5\n....#\n.#.@.\n.#@..\n#....\n.....\n4\n"],
  adapt,
  print,
});
