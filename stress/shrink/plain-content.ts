/** Where size itself is the bug, the content should say nothing else. */

import { type Format, valueFields } from "../../format/model.js";
import { valuesOf, withValues } from "../../format/table.js";
import { clamp, maxOf } from "../../format/values/ranges.js";
import { formatValue } from "../../format/values/spelling.js";
import type { Case } from "../../generators/case.js";
import { countValues } from "../../generators/edits/repairs.js";
import type { Candidates, Shrinking } from "./pass.js";
import { textsOf } from "./simplify-cells.js";

const LARGE_VALUES = 100;

/** Gives each name one value throughout: the simplest, or else its greatest. That also makes every later run quicker. */
export function* plainContent(shrinking: Shrinking): Candidates {
  const { format } = shrinking;
  for (const field of valueFields(format)) {
    const values = valuesOf(shrinking.best, field);
    if (values.every((value) => value === values[0])) continue;
    for (const plain of [clamp(0n, format.ranges[field.id]), values.reduce(maxOf)])
      if (yield withValues(shrinking.best, field, () => plain)) break;
  }
}

/** Such as "every a is 1", where the input is large and no name has two values. */
export function describePlain(format: Format | undefined, { table: input }: Case): string | undefined {
  if (!format || !input || countValues(input) <= LARGE_VALUES) return undefined;
  const lists = valueFields(format).filter(({ owner, unstated, name }) => owner.parent && name && !unstated);
  const contents: [name: string, values: string[]][] = [
    ...lists.map((field): [string, string[]] => [
      field.name,
      [...new Set(valuesOf(input, field))].slice(0, 2).map((value) => formatValue(field, value)),
    ]),
    ...textsOf(format, input).map(({ field, cells }): [string, string[]] => [
      `character of ${field.name}`,
      [...new Set(cells)].map((cell) => `\`${field.alphabet[cell]}\``),
    ]),
  ];
  const claims = new Set(
    contents.flatMap(([name, values]) => values.map((value) => `every ${name} is ${value}`)),
  );
  const names = new Set(contents.flatMap(([name, values]) => (values.length > 0 ? name : [])));
  return claims.size > 0 && claims.size === names.size ? [...claims].join(", and ") : undefined;
}
