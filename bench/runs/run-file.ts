import * as v from "valibot";
import { UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";
import { unlessThrown } from "../../foundation/unless-thrown.js";
import { RUN_FORMAT, type Run, runSchema } from "./run.js";

const MAX_ROWS_OF_RUN = 5000;
export const MAX_RUN_BYTES = 16 * 2 ** 20;

export function loadRun(path: string): Run {
  return parseRun(toText(readFileWithin(path, MAX_RUN_BYTES)), path);
}

export const isSavedRun = (text: string): boolean => Boolean(unlessThrown(Error, () => parseRun(text, "")));

function parseRun(text: string, path: string): Run {
  const damaged = (why: string): UserError =>
    new UserError(`${path} is damaged, or is not a saved run: ${why}`);
  const data: unknown = unlessThrown(SyntaxError, () => JSON.parse(text));
  if (data === undefined) throw damaged("it is not JSON");
  if (v.is(v.object({ format: v.pipe(v.number(), v.gtValue(RUN_FORMAT)) }), data))
    throw new UserError(
      `${path} has format ${data.format}, from a newer gridbench. This one reads up to format ${RUN_FORMAT}, so upgrade it`,
    );
  const { success, output, issues } = v.safeParse(runSchema, upgraded(data), { abortEarly: true });
  if (!success) throw damaged(`${v.getDotPath(issues[0]) ?? "the top level"}: ${issues[0].message}`);
  if (output.workloads.flatMap(({ entries }) => entries).length > MAX_ROWS_OF_RUN)
    throw damaged(`it has over ${MAX_ROWS_OF_RUN} rows`);
  return output;
}

const FORMAT_1 = v.looseObject({ format: v.literal(1) });
const WITH_ITS_PARTS = v.looseObject({
  machine: v.looseObject({ node: v.unknown() }),
  workloads: v.array(v.looseObject({ cells: v.unknown() })),
});

/** Format 1 knew no runtime but Node, and no measure of size but cells. */
function upgraded(data: unknown): unknown {
  if (!v.is(FORMAT_1, data)) return data;
  // The schema then names the part that is damaged.
  if (!v.is(WITH_ITS_PARTS, data)) return { ...data, format: RUN_FORMAT };
  return {
    ...data,
    format: RUN_FORMAT,
    machine: { ...data.machine, runtime: `Node ${data.machine.node}` },
    workloads: data.workloads.map((old) => ({ ...old, scale: { name: "cells", value: old.cells } })),
  };
}

/** Five digits are more than any timing has, and a sample to a line keeps the file short. */
export function printRun(run: Run): string {
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;
  const innermost = /\{\n\s*"warmMs"[^{}]*\}|\[\n[\d\s.,e-]*\]/g;
  return `${JSON.stringify(run, round, 1).replace(innermost, (text) => text.replace(/\s+/g, ""))}\n`;
}
