import { parseFormat } from "../../format/parse.js";
import { MAX_INTEGER, MAX_QUERIES, MAX_SIDE } from "../../foundation/limits.js";
import { defineStatement, type Statement } from "../../judge/statement.js";

export interface LifeInput {
  readonly rows: number;
  readonly columns: number;
  /** Colours, 0 or 1, row by row. */
  readonly cells: Uint8Array;
  /** Query q asks for the cell (queryRows[q], queryColumns[q]), counted from 1, after querySteps[q] steps. */
  readonly queryRows: Int32Array;
  readonly queryColumns: Int32Array;
  readonly querySteps: BigInt64Array;
}

/** A colour for each query. */
export type LifeAnswer = Uint8Array;

const FORMAT = `
n:1..${MAX_SIDE} m:1..${MAX_SIDE} t:1..${MAX_QUERIES}
cells:"01"[n][m]
repeat t
  i:1..n j:1..m p:0..${MAX_INTEGER}
`;

/** At each step, a cell flips if one of its four neighbours has its colour. */
export const lifeStatement: Statement<LifeInput, LifeAnswer> = defineStatement({
  name: "life",
  summary: "Codeforces 1349C, Orac and Game of Life",
  format: parseFormat(FORMAT, ["query", "queries"]),
  judgeRanges: {
    n: { min: 1n, max: 1000n },
    m: { min: 1n, max: 1000n },
    t: { min: 1n, max: 100_000n },
    p: { min: 1n, max: 10n ** 18n },
  },
  limits: { seconds: 2, megabytes: 128 },
  samples: [
    "3 3 3\n000\n111\n000\n1 1 1\n2 2 2\n3 3 3\n",
    "5 2 2\n01\n10\n01\n10\n01\n1 1 4\n5 1 4\n",
    "5 5 3\n01011\n10110\n01101\n11010\n10101\n1 1 4\n1 2 3\n5 5 3\n",
    "1 1 3\n0\n1 1 1\n1 1 2\n1 1 3\n",
  ],
  adapt({ integers: [n, m], texts: [[cells]], tables: [[queries]] }): LifeInput {
    const [queryRows, queryColumns, querySteps] = queries.integers as [Int32Array, Int32Array, BigInt64Array];
    return { rows: Number(n[0]), columns: Number(m[0]), cells, queryRows, queryColumns, querySteps };
  },
  print(colours: LifeAnswer): string {
    const bytes = Buffer.alloc(2 * colours.length, "\n");
    for (let query = 0, count = colours.length; query < count; query++)
      bytes[2 * query] = 0x30 + Number(colours[query]);
    return bytes.toString("latin1");
  },
});

/** The index in `cells` of the cell that a query asks for. */
export function queriedCell({ columns, queryRows, queryColumns }: LifeInput, query: number): number {
  return (queryRows[query] - 1) * columns + queryColumns[query] - 1;
}
