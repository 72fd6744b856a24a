/** A format with as many of the claims as it can have, and still read every sample and generate. */

import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import type { Format } from "../../format/model.js";
import { parseFormat } from "../../format/parse.js";
import { UserError } from "../../foundation/errors.js";
import { Random } from "../../foundation/random.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { MEDIUM_ROOM } from "../../generators/cases/sequence.js";
import { smallSizes } from "../../generators/cases/sizes.js";
import { tryToGenerate } from "../../generators/generate.js";
import { shapesFor } from "../../generators/shapes/general.js";
import type { Claim } from "./claims/claim.js";
import { type Fit, rowsOfSample } from "./layout/fit.js";
import type { StatementSample } from "./text/sections.js";
import { type Written, writeFormat } from "./write/write-format.js";

export function checkedFormat(fit: Fit, claims: Claim[]): Written | undefined {
  const reading = (chosen: Claim[]): { written: Written; format: Format } | undefined => {
    for (const isCapped of [false, true]) {
      const written = writeFormat(fit, chosen, isCapped);
      const format = formatReading(written.lines.join("\n"), fit.samples);
      if (format) return { written, format };
    }
    return undefined;
  };

  let kept = claims;
  if (!reading(claims)) {
    kept = [];
    // A claim may need a later one, as a bound by n needs the range of n.
    for (const claim of [...claims, ...claims])
      if (!kept.includes(claim) && reading([...kept, claim])) kept.push(claim);
  }
  for (const dropped of [undefined, ...kept.toReversed()]) {
    const checked = reading(kept.filter((claim) => claim !== dropped));
    if (checked && generates(checked.format)) return checked.written;
  }
  return undefined;
}

/** A sample must also print back line for line, or programs that read by lines would be given other inputs than the judge's. */
function formatReading(text: string, samples: StatementSample[]): Format | undefined {
  const widthsOf = (input: string): number[] => rowsOfSample(input).map(({ length }) => length);
  return unlessThrown(UserError, () => {
    const format = parseFormat(text);
    const printsBack = ({ input }: StatementSample): boolean =>
      widthsOf(printInput(format, readInput(format, input))).join() === widthsOf(input).join();
    return samples.every(printsBack) ? format : undefined;
  });
}

function generates(format: Format): boolean {
  const { random: shape } = shapesFor(format);
  return [3, 8].some((extra) => {
    const random = new Random(`draft/${extra}`);
    return tryToGenerate(format, { ...shape, size: smallSizes(random, extra), room: MEDIUM_ROOM }, random);
  });
}
