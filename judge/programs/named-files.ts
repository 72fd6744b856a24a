/**
 * Some judges, such as USACO, have a program read and write files by name. Many other programs name a file only for
 * their author's own runs, so files are supplied only to one that has no answer without them, and has one with them.
 */

import type { JudgesFiles } from "../../format/model.js";
import type { Warning } from "../findings/warnings.js";
import type { Program } from "./build/program.js";
import type { Execution } from "./run/execution.js";

const STRINGS = /"([\w.-]*)"|'([\w.-]+)'/g;
const INPUT_FILE = /^[\w-]+\.(?:in|inp|txt|dat)$/i;
/** As in `name + ".in"`, `f"{name}.in"` and `"%s.in"`. */
const ENDINGS = /(?:["'`}]|%s)(\.inp?)["'`]/gi;
const AS_STDIN = /freopen\(\s*"(\w[\w.-]*)"\s*,\s*"r\w?"\s*,\s*stdin/g;
const MAX_NAMES = 20;

export class NamedFiles {
  /** The names under which the input must lie in the program's folder. None, until it has shown that it needs them. */
  inputs?: readonly string[];
  /** The file that it wrote its answer to. */
  output?: string;
  private candidates: readonly string[];

  constructor(
    { source }: Program,
    /** Those that the judge is known to ask for. */
    private readonly stated?: JudgesFiles,
  ) {
    this.inputs = stated && [stated.input ?? []].flat();
    const text = source?.text ?? "";
    const strings = [...text.matchAll(STRINGS)].map(([, double, single]) => double ?? single);
    const joined = [...text.matchAll(ENDINGS)].flatMap(([, ending]) => strings.map((stem) => stem + ending));
    const likely = [...strings, ...joined].filter(
      (name) => INPUT_FILE.test(name) && !/^out(?:put)?\.txt$/i.test(name),
    );
    const reopened = [...text.matchAll(AS_STDIN)].map(([, name]) => name);
    this.candidates = [...new Set([...reopened, ...likely])].slice(0, MAX_NAMES);
  }

  async run(run: (inputFiles?: readonly string[]) => Promise<Execution>): Promise<Execution> {
    const { inputs, candidates } = this;
    if (inputs || candidates.length === 0) {
      const settled = await run(inputs);
      this.output ??= settled.outputFile?.name;
      return settled;
    }
    const without = await run([]);
    const hasPrinted = without.stdout.length > 0;
    const mayNeedThem = !hasPrinted || without.status !== 0 || without.outputFile;
    const given = mayNeedThem ? await run(candidates) : undefined;
    if (!given || !isBetter(given, without)) {
      if (hasPrinted && without.status === 0) this.candidates = [];
      return without;
    }
    [this.inputs, this.output] = [candidates, given.outputFile?.name];
    return given;
  }

  /** All the names under which it might read its input. */
  get possibleInputs(): readonly string[] {
    return [...(this.inputs ?? []), ...this.candidates];
  }

  /** Where the program and the judge may not agree on its files. */
  warningFor(name: string): Warning | undefined {
    const { stated, inputs, output } = this;
    if (!stated) return inputs && { kind: "named-files", name, output };
    return stated.output && stated.output !== output
      ? { kind: "other-files", name, output, wanted: stated.output }
      : undefined;
  }
}

/** What it printed without the files was no answer, if they end a crash or change what it writes. */
function isBetter(given: Execution, without: Execution): boolean {
  if (without.stdout.length === 0) return given.stdout.length > 0 || given.outputFile !== undefined;
  const [written, before] = [given, without].map(({ outputFile }) => outputFile?.content);
  return given.status === 0 && (without.status !== 0 || Boolean(written && !before?.equals(written)));
}
