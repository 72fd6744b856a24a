import { readInput } from "../format/io/read.js";
import type { Statement } from "../judge/statement.js";
import { readSource } from "./files/read-source.js";
import { warn, writeOutput } from "./render/terminal.js";

/** Reads an input and prints its answer, as a submission would. */
export async function answerInput<Input, Answer>(
  { format, adapt, print }: Statement<Input, Answer>,
  solve: (input: Input) => Answer,
  file?: string,
): Promise<void> {
  writeOutput(print(solve(adapt(readInput(format, await readSource(file), warn)))));
}
