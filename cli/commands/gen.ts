import { generateWorkload, type Size } from "../../generators/cases/workloads.js";
import { choose } from "../../problems/errors.js";
import { printInput } from "../../problems/format/io/print.js";
import { problemNamed } from "../files/problem-named.js";

export function run(
  name: string,
  { shape, size, seed = 1 }: { shape: string; size?: Size; seed?: number },
): void {
  const problem = problemNamed(name);
  const input = generateWorkload(problem, choose("shape", shape, problem.shapes), size, String(seed));
  process.stdout.write(printInput(problem.format, input));
}
