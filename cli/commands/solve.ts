import { problems } from "../../catalog.js";
import { choose } from "../../problems/errors.js";
import { readInput } from "../../problems/format/io/read.js";
import { readSource } from "../files/read-source.js";
import { warn } from "../render/terminal.js";

export async function run(name: string, file: string | undefined, flags: { solver?: string }): Promise<void> {
  const { format, adapt, solvers, print } = choose("problem", name, problems);
  const solver = choose("solver", flags.solver ?? "bits", solvers);
  process.stdout.write(print(solver.solve(adapt(readInput(format, await readSource(file), warn)))));
}
