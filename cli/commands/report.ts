import { join } from "node:path";
import { sectionsOf, toPage } from "../../bench/report/page.js";
import { standalone } from "../../bench/report/plot.js";
import { loadRun } from "../../bench/runs/run-file.js";
import { studyOverflow } from "../../bench/studies/overflow.js";
import { life } from "../../solvers/catalog.js";
import { CHART, REPORT } from "../files/output-kinds.js";
import { latestRunPath, REFERENCE_RUN } from "../files/saved-runs.js";
import { claimOutput } from "../files/write-file.js";
import { harmless } from "../render/harmless.js";
import { withProgress } from "../render/progress.js";
import { say, warn } from "../render/terminal.js";

export async function run(
  file: string | undefined,
  { out, charts }: { out: string; charts?: string },
): Promise<void> {
  const path = file ?? latestRunPath() ?? REFERENCE_RUN;
  const writePage = claimOutput(out, REPORT, [path]);
  if (file === undefined)
    warn(
      path === REFERENCE_RUN
        ? "there is no run of yours here, so this is the reference run"
        : `reading ${path}`,
    );
  const saved = loadRun(path);

  // The shares of wrong answers depend on the seed alone, so a run that lacks them can have them now. Timings cannot.
  const needsOverflow =
    !saved.overflow &&
    saved.workloads.some(
      ({ problem, entries }) => problem === life.name && entries.some(({ kind }) => kind === "faulty"),
    );
  const study =
    needsOverflow &&
    (await withProgress((onProgress) => studyOverflow(life, { seed: saved.seed, onProgress })));
  const whole = study ? { ...saved, overflow: { ...study, costs: [] } } : saved;

  const sections = sectionsOf(whole);
  const files = (charts === undefined ? [] : sections.flatMap((section) => section.charts)).map((chart) => ({
    text: standalone(chart),
    write: claimOutput(join(charts ?? "", `${chart.id}.svg`), CHART, [path, out]),
  }));
  writePage(toPage(whole, sections));
  for (const { text, write } of files) write(text);
  say(harmless(out));
}
