import { expect, test } from "vitest";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import { toValues } from "../../format/io/to-values.js";
import type { Table } from "../../format/table.js";
import { Random } from "../../foundation/random.js";
import { generateCase, planCase } from "../../generators/cases/sequence.js";
import { defineProblem } from "../../judge/problem/define-problem.js";
import { checkedFormat, PIECES } from "../../testing/checked-formats.js";
import { shrink } from "./shrink.js";

test.each(Array.from({ length: 3 * PIECES.length }, (_, seed) => seed))(
  "each generated and each shrunk input of format %i passes an independent check, and reads back the same",
  async (seed) => {
    const { notation, check } = checkedFormat(seed);
    const { format, shapes } = defineProblem({ format: notation });
    const space = { format, shapes };
    const requireValid = (table: Table) => {
      const text = printInput(format, table);
      expect(() => check(text), `${notation}\n\n${text}`).not.toThrow();
      expect(toValues(format, readInput(format, text))).toEqual(toValues(format, table));
      return text;
    };

    const inputs = Array.from({ length: 30 }, (_, index) =>
      generateCase(space, seed, planCase(space, 2 * index)),
    );
    expect(new Set(inputs.map(requireValid)).size, notation).toBeGreaterThan(8);
    const start = inputs[15];
    const { table } = await shrink(format, start, async (candidate) =>
      new Random(requireValid(candidate.table)).oneIn(4),
    );
    requireValid(table);
  },
);
