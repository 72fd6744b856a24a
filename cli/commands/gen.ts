import { generateWorkload, type Size } from "../../generators/cases/workloads.js";
import { choose } from "../../problems/errors.js";
import { printInput } from "../../problems/format/io/print.js";
import { problemNamed } from "../files/problem-named.js";
import { warn } from "../render/terminal.js";

export function run(
  name: string,
  { shape, size, seed = 1 }: { shape: string; size?: Size; seed?: number },
): void {
  const problem = problemNamed(name);
  const onSmaller = (line?: number): void =>
    warn(
      `this input is smaller than asked, since none of full size was found that fits ${line ? `the rule on line ${line}` : "the ranges"}`,
    );
  const input = generateWorkload(
    problem,
    choose("shape", shape, problem.shapes),
    size,
    String(seed),
    onSmaller,
  );
  process.stdout.write(printInput(problem.format, input));
}
