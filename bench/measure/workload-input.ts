/** A workload's input, in each form that a subject may want. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { printInput } from "../../format/io/print.js";
import { readInput } from "../../format/io/read.js";
import { countCells, describeSize, largestValue, sizeName } from "../../format/measure.js";
import type { Format } from "../../format/model.js";
import type { Table } from "../../format/table.js";
import { InputError, UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_INPUT_BYTES } from "../../foundation/limits.js";
import { mainSizes } from "../../generators/cases/ceilings.js";
import { generateWorkload } from "../../generators/cases/workloads.js";
import type { Jury } from "../../judge/jury.js";
import type { Workload } from "../runs/run.js";
import type { WorkloadPlan } from "./plan.js";
import { OWN_RUNTIME } from "./runtimes.js";
import { tableFileOf, type WorkloadInput } from "./subjects.js";
import { otherFileOf } from "./timing.js";

const BESIDE_A_FILE = { rows: 30, columns: 30 };

export function inputOf(plan: WorkloadPlan, { shells, validity }: Jury, seed: number): WorkloadInput {
  const { problem, file, solvers } = plan;
  const { format, shapes } = problem;
  const [shape, size] = file ? [Object.values(shapes)[0], BESIDE_A_FILE] : [shapes[plan.shape], plan.size];
  const table = file ? tableIn(file, format) : generateWorkload(problem, shape, size, String(seed));
  // People time their own files where the format cannot make a valid input.
  const hasOther = solvers.length > 0 && (!file || validity === "format");
  const other = hasOther ? generateWorkload(problem, shape, size, `${seed}/other`) : undefined;

  const textFile = join(shells.newFolder(), "text");
  const text = printInput(format, table);
  writeFileSync(textFile, text);
  writeFileSync(tableFileOf(textFile, OWN_RUNTIME), serialize(table));
  if (other) {
    writeFileSync(otherFileOf(textFile), printInput(format, other));
    writeFileSync(otherFileOf(tableFileOf(textFile, OWN_RUNTIME)), serialize(other));
  }
  const [description, scale] = [describeSize(format, table), scaleOf(format, table)];
  return { table, text, textFile, other, description, scale, isGiven: Boolean(file) };
}

function tableIn(file: string, format: Format): Table {
  try {
    return readInput(format, readFileWithin(file, MAX_INPUT_BYTES));
  } catch (error) {
    throw error instanceof InputError
      ? new UserError(`${file} is not a valid input: ${error.message}`)
      : error;
  }
}

function scaleOf(format: Format, table: Table): Workload["scale"] {
  const [main] = mainSizes(format);
  return main && !format.texts.some(({ rows }) => rows)
    ? { name: sizeName(main), value: Number(largestValue(table, main) ?? 0n) }
    : { name: "cells", value: countCells(table) };
}
