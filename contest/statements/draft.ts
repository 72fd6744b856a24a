/** From a statement to its samples and a draft format. A draft reads every sample, and says what it leaves out. */

import { CHECKER_NEEDED, IS_A_GUESS, LOST_EXPONENTS, NOT_STATED } from "../../format/model.js";
import { UserError } from "../../foundation/errors.js";
import { inTime } from "../../foundation/in-time.js";
import { checkedFormat } from "./checked-format.js";
import type { Reading } from "./claims/claim.js";
import { readClaims } from "./claims/read-claims.js";
import { manyAnswers, needsReference, settingsOf } from "./judging.js";
import { diagramLayouts } from "./layout/diagram.js";
import { fitLayout } from "./layout/fit.js";
import { guessedLayouts } from "./layout/guess.js";
import type { Layout } from "./layout/layout.js";
import { proseLayouts } from "./layout/prose.js";
import { type Sections, type StatementSample, sectionsOf } from "./text/sections.js";

export interface Draft {
  readonly samples: StatementSample[];
  /** Absent where no layout reads the samples. */
  readonly format?: string;
  /** The constraints that the format does not state, and the parts of it that are guesses. */
  readonly notStated: string[];
  /** The limits, and how answers are compared, as lines of a format. */
  readonly settings: string[];
  readonly needsChecker: boolean;
  /** Its checker would compare with a right answer. */
  readonly needsReference?: boolean;
  readonly isInteractive: boolean;
}

/** Of the layouts that read the samples, so many are tried for a format. */
const MAX_FITS = 6;

/** A real statement takes a small part of this. */
const MAX_MILLISECONDS = 3000;

/** The samples whose answer is known apart from their input. */
const parted = (samples: StatementSample[]): StatementSample[] => samples.filter(({ isJoined }) => !isJoined);

/** `known` are samples from elsewhere, for a statement that has none. Where they `areExact`, they take the place of its own. */
export function draftFrom(statement: string, known: StatementSample[] = [], areExact = false): Draft {
  const deadline = performance.now() + MAX_MILLISECONDS;
  const sections = inTime(deadline, () => sectionsOf(statement));
  if (!sections)
    throw new UserError("the statement is too long or too tangled to read. Give only the problem's own text");
  const { isInteractive } = sections;
  // An interactive problem's samples are dialogues.
  const samples = isInteractive || (areExact && known.length > 0) ? [] : sections.samples;
  const undrafted = { samples: parted(samples), notStated: [], settings: [], needsChecker: false };
  return inTime(deadline, () => draftOf({ ...sections, samples }, known)) ?? { ...undrafted, isInteractive };
}

function draftOf(sections: Sections, known: StatementSample[]): Draft {
  const { doubts, isInteractive, hacks, originals } = sections;
  const samples = isInteractive || sections.samples.length > 0 ? sections.samples : known;
  const described = isInteractive ? asHack(sections) : sections;
  const settings = settingsOf(sections);
  const anyAnswer = isInteractive ? undefined : manyAnswers({ ...sections, samples });
  const judging = { settings, needsChecker: Boolean(anyAnswer), needsReference: needsReference(sections) };
  let best: Draft = { ...judging, isInteractive, samples: parted(samples), notStated: [] };
  // An interactive problem's hidden input is told only for hacks.
  if ((isInteractive ? hacks : samples).length === 0) return best;
  const asWritten = (sentence: string): string => originals.get(sentence) ?? sentence;

  let tried = 0;
  for (const [layout, isGuess] of layoutsOf(described, samples)) {
    if (best.format && (isGuess || !best.notStated.some((line) => line.endsWith(IS_A_GUESS)))) break;
    const fit = fitLayout(layout, samples);
    if (!fit) continue;
    if (tried++ === MAX_FITS) break;
    const readings = readClaims(described, fit);
    // A guessed layout has names of its own, so nothing that the statement says can be put to them.
    const written = checkedFormat(fit, isGuess ? [] : readings.flatMap(({ claims }) => claims));
    if (!written) continue;
    const isLeftOut = ({ isUnderstood, claims }: Reading): boolean =>
      !isUnderstood || claims.some((claim) => !written.stated.has(claim));
    const notStated = [
      ...(isGuess ? [`the layout ${IS_A_GUESS}, and so is every range`] : written.guesses),
      ...new Set(readings.filter(isLeftOut).flatMap(({ sentence }) => asWritten(sentence) || [])),
    ];
    if (doubts.length > 0) notStated.push(`${LOST_EXPONENTS}, so ${doubts.join(", and ")}`);
    if (anyAnswer)
      notStated.push(`${CHECKER_NEEDED}, since more than one answer may be right: ${asWritten(anyAnswer)}`);
    // A value that the statement says nothing of may be no value at all, so other layouts get their turn.
    if (best.format && notStated.length >= best.notStated.length) continue;
    const lines = [
      ...withTestsMarked(written.lines, described),
      ...settings,
      ...written.defaults.map((line) => `# ${line}`),
      ...notStated.map((line) => `${NOT_STATED} ${line}`),
    ];
    const format = `${lines.join("\n")}\n`;
    best = { ...best, samples: samples === known ? known : fit.samples, format, notStated };
  }
  return best;
}

const AS_FACT: Record<string, string> = {
  contain: "contains",
  consist: "consists",
  be: "is",
  not: "does not",
};

/** The hidden input takes the place of the input. A hack "should contain" what an input contains. */
function asHack(sections: Sections): Sections {
  const input = sections.hacks.map((line) =>
    line.replace(/\b(?:should|must) (contain|consist|be|not)\b/g, (_, verb) => AS_FACT[verb]),
  );
  return { ...sections, input, legend: [...sections.legend, ...sections.input], output: [] };
}

const TESTS = /\btest ?cases?\b|number of tests|multitest|independent queries/i;

/** The input is one count and its rounds, and the statement calls those tests. */
function withTestsMarked(lines: string[], { input, legend }: Sections): string[] {
  const [count, repeat = "", ...rest] = lines;
  const name = /^(\w+):\S+$/.exec(count)?.[1];
  const isAll =
    repeat.split(" as ")[0] === `repeat ${name}` && rest.every((line) => /^(?: |sum |where )/.test(line));
  const areTests = isAll && TESTS.test([...input, ...legend].join(" "));
  return areTests ? lines.with(1, repeat.replace(/^repeat \w+/, "$& tests")) : lines;
}

function* layoutsOf(sections: Sections, samples: StatementSample[]): Generator<[Layout, isGuess: boolean]> {
  for (const layout of diagramLayouts(sections)) yield [layout, false];
  for (const layout of proseLayouts(sections)) yield [layout, false];
  for (const layout of guessedLayouts(parted(samples))) yield [layout, true];
}
