/** One workload and its entrants, sampled a round at a time. */
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { generateWorkload } from "../generators/workloads.js";
import { UserError } from "../problems/errors.js";
import { countCells, describeSize } from "../problems/format/measure.js";
import { printInput } from "../problems/format/print.js";
import { readIfValid } from "../stress/case.js";
import { firstDifference, tokensOf } from "../stress/compare.js";
import { whyNaiveIsSkipped } from "../stress/oracle.js";
import { runSolver, withinSeconds } from "../stress/solver-contestant.js";
import type { Entrant, Material } from "./entrants.js";
import type { Heat } from "./plan.js";
import type { Entry, Result, Sample, Workload } from "./run.js";

export class Race {
  /** Set when the reference could not answer, so that the entrants are only held to each other. */
  isUnrefereed = false;
  private readonly material: Material;
  private readonly results = new Map<Entrant, Result>();
  private expected?: string;

  constructor(
    private readonly heat: Heat,
    readonly entrants: Entrant[],
    private readonly setting: { seed: number; folder: string; budgetSeconds: number },
  ) {
    const { problem, shape, size } = heat;
    const table = generateWorkload(problem, problem.shapes[shape], size, String(setting.seed));
    const [textFile, tableFile] = [join(setting.folder, "text"), join(setting.folder, "table")];
    this.material = { table, text: printInput(problem.format, table), textFile, tableFile };
    if (
      entrants.some(({ kind }) => kind === "program") &&
      !readIfValid(problem.judgeFormat, this.material.text)
    ) {
      throw new UserError("that size is outside the judge's ranges, so a program need not handle it");
    }
    writeFileSync(textFile, this.material.text);
    writeFileSync(tableFile, serialize(table));

    const reference = problem.references.at(-1);
    const patience = problem.builtIn ? 600 : setting.budgetSeconds;
    const outcome = reference
      ? withinSeconds(patience, () => runSolver(problem, reference, table))
      : undefined;
    if (outcome?.state === "answered") this.expected = outcome.output;
    else this.isUnrefereed = true;

    const naive = entrants.find(({ name, kind }) => name === "naive" && kind === "solver");
    const reason = naive && whyNaiveIsSkipped(problem, table);
    if (reason) this.results.set(naive, { state: "skipped", reason });
  }

  /** Takes one more sample, unless the entrant is out of the race. */
  async sample(entrant: Entrant): Promise<void> {
    const before = this.results.get(entrant);
    if (before && before.state !== "timed") return;
    const trial = await entrant.sample(this.material, this.setting.budgetSeconds);
    if (trial.state !== "timed") {
      this.results.set(entrant, trial);
      return;
    }
    const samples: Sample[] = [...(before?.samples ?? []), trial.sample];
    this.expected ??= trial.outputs[0];
    const share = Math.max(0, ...trial.outputs.map((output) => wrongShare(this.expected ?? "", output)));
    this.results.set(entrant, share > 0 ? { state: "wrong", share, samples } : { state: "timed", samples });
  }

  get workload(): Workload {
    const { problem, shape, size } = this.heat;
    const { table, text } = this.material;
    const entries = [...this.entrants].flatMap((entrant): Entry[] => {
      const result = this.results.get(entrant);
      return result ? [{ name: entrant.name, kind: entrant.kind, result }] : [];
    });
    const yardstick =
      entries.find(({ name }) => name === problem.references.at(-1)) ?? entries.findLast(isProgram);
    return {
      problem: problem.name,
      shape,
      size: size ?? null,
      description: describeSize(problem.format, table),
      cells: countCells(table),
      queries: problem.builtIn ? (table.tables[0]?.[0].size ?? 1) : 0,
      inputHash: hash("sha256", text).slice(0, 16),
      yardstick: yardstick?.name ?? null,
      entries,
    };
  }
}

const isProgram = ({ kind }: Entry): boolean => kind === "program";

export function wrongShare(expected: string, actual: string): number {
  if (!firstDifference(expected, actual)) return 0;
  const [want, got] = [tokensOf(expected), tokensOf(actual)];
  const length = Math.max(want.length, got.length);
  return (length - want.filter((token, index) => token === got[index]).length) / length;
}
