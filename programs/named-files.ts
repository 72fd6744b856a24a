/**
 * Some judges, such as USACO, have a program read and write files by name. Many other programs name a file only for
 * their author's own runs, so files are supplied only to one that prints nothing without them, and answers with them.
 */
import type { Program } from "./build/program.js";
import type { Execution } from "./run/execution.js";

const STRINGS = /"([\w.-]*)"|'([\w.-]+)'/g;
const INPUT_FILE = /^[\w-]+\.(?:in|inp|txt|dat)$/i;
const ENDING = /^\.(?:in|inp)$/i;
const MAX_NAMES = 20;

export class NamedFiles {
  /** The names under which the input must lie in the program's folder. None, until it has shown that it needs them. */
  inputs: readonly string[] = [];
  /** The file that it wrote its answer to. */
  output?: string;
  private candidates: readonly string[];

  constructor({ source }: Program) {
    const strings = [...(source?.text ?? "").matchAll(STRINGS)].map(([, double, single]) => double ?? single);
    // As in `name + ".in"`.
    const joined = strings
      .filter((text) => ENDING.test(text))
      .flatMap((ending) => strings.map((stem) => stem + ending));
    this.candidates = [...new Set([...strings, ...joined])]
      .filter((name) => INPUT_FILE.test(name) && !/^out(?:put)?\.txt$/i.test(name))
      .slice(0, MAX_NAMES);
  }

  async run(run: (inputFiles: readonly string[]) => Promise<Execution>): Promise<Execution> {
    const { inputs } = this;
    const first = await run(inputs);
    if (inputs.length > 0 || this.candidates.length === 0) return first;
    if (first.stdout.length > 0) this.candidates = [];
    if (first.stdout.length > 0) return first;
    const second = await run(this.candidates);
    const isBetter = second.stdout.length > 0 || second.outputFile !== undefined;
    if (isBetter) [this.inputs, this.output] = [this.candidates, second.outputFile];
    return isBetter ? second : first;
  }
}
