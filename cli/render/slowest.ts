import { percent } from "../../bench/tables/figures.js";
import type { Growth } from "../../stress/slowest/growth.js";
import type { SlowestResult } from "../../stress/slowest/slowest.js";
import { paint } from "./colours.js";
import { drawWarnings, headline } from "./conclusion.js";
import { crop } from "./crop.js";
import { drawNext, drawNotStated, drawSaved } from "./finding.js";
import { harmless } from "./harmless.js";
import type { SavedCounterexample } from "./replay.js";
import { block, counted, excerpt, fact, verbatim, WIDTH } from "./text.js";

const INPUT_LINES = 4;
const BAR = 44;

export function drawSlowest(result: SlowestResult, kept: SavedCounterexample): string[] {
  const { verdict, input, size, seconds, randomSeconds, why, growth, limits, runs, seed, notStated } = result;
  const time =
    verdict !== "pass" ? `still running after ${seconds} s` : `${seconds.toFixed(2)} s at the slowest`;
  const summary = result.detail ?? `${time}, where the limit is ${limits.seconds} s`;
  const isOver = seconds > limits.seconds;
  const facts = [
    fact("why", why),
    ...result.hotLines.map(({ file, line, source, share }, at) =>
      verbatim(
        at ? "" : "hot line",
        ...excerpt(`${file}:${line}, with ${percent(share)} of the time\n${source}`, 2, WIDTH - 12),
      ),
    ),
    randomSeconds !== null &&
      randomSeconds < seconds &&
      fact("random", `a random input of full size takes ${randomSeconds.toFixed(2)} s`),
    growth && fact("growth", describeGrowth(growth)),
    verdict === "pass" &&
      !isOver &&
      fact("note", `this is no proof: it is the slowest of ${counted(runs, "run")}, with seed ${seed}`),
    result.doubt && fact("note", result.doubt),
    drawSaved(kept),

    ...(isOver && notStated.length > 0 ? drawNotStated(notStated) : []),
    ...drawWarnings(result.warnings),
    drawNext(kept),
  ];
  return [
    headline(result.conclusion, `${summary} (${size})`),
    crop(input, INPUT_LINES, WIDTH - 2)
      .map((line) => `  ${line}`)
      .join("\n"),
    growth ? drawCurve(growth, limits.seconds) : "",
    block(facts),
  ];
}

function describeGrowth({ name, alongside, exponent, base, limitAt }: Growth): string {
  const curve = base === null ? `about ${name}^${exponent.toFixed(1)}` : `exponential, about ${base}^${name}`;
  const others = alongside.length > 0 ? `, with ${alongside.join(" and ")} in proportion` : "";
  const limit = limitAt === null ? "" : `, and past the limit from ${name} ≈ ${limitAt.toLocaleString("en")}`;
  return curve + others + limit;
}

/** A bar for each size, with the limit marked where the bars come near it. */
function drawCurve({ name, points }: Growth, limitSeconds: number): string {
  const most = Math.max(...points.map(({ seconds }) => seconds));
  const cells = (seconds: number): number => Math.round((BAR * seconds) / most);
  const mark = cells(limitSeconds);
  const sizes = points.map(({ size }) => size.toLocaleString("en"));
  const width = Math.max(name.length, ...sizes.map(({ length }) => length)) + 2;
  const rows = points.map(({ seconds, isStopped }, at) => {
    const bar = "█".repeat(cells(seconds));
    const marked = mark > BAR ? bar : `${bar.slice(0, mark).padEnd(mark)}│${paint.red(bar.slice(mark))}`;
    return `${sizes[at].padStart(width)} ${`${isStopped ? ">" : ""}${seconds.toFixed(2)} s`.padStart(9)} ${marked}`.trimEnd();
  });
  return [
    paint.dim(
      `${harmless(name).padStart(width)} ${"time".padStart(9)} ${mark > BAR ? "" : `${" ".repeat(mark)}limit`}`.trimEnd(),
    ),
    ...rows,
  ].join("\n");
}
