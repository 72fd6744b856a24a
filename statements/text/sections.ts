/** Divides a statement at its headings. */

import { SPACE } from "../../foundation/text.js";
import { answerIn, hasCommonWord } from "./explanation.js";
import {
  hasFlatExponents,
  hasFlatSubscripts,
  withExponents,
  withSentencesRejoined,
  withSubscripts,
} from "./flat-copy.js";
import { isKatexCopy, withFormulasRejoined } from "./katex-copy.js";
import { isPlainText, type Line, linesOfStatement } from "./lines.js";
import { plainFormulas } from "./tex.js";

export interface StatementSample {
  readonly input: string;
  readonly output?: string;
  /** Nothing but its wording showed where the answer ends. */
  readonly isDoubtful?: boolean;
}

type Heading =
  "legend" | "constraints" | "input" | "output" | "examples" | "sample input" | "sample output" | "notes";

/** Their formulas are in the plain spelling. */
export interface Sections extends Record<"legend" | "constraints" | "input" | "output", string[]> {
  readonly samples: StatementSample[];
  /** What is said of the samples. */
  readonly notes: string[];
  readonly isInteractive: boolean;
  /** Bounds that could mean two things, each with how it was read. */
  readonly doubts: string[];
}

const HEADINGS: [Heading, RegExp][] = [
  ["sample input", /^(?:(?:sample|example) input|input (?:sample|example))\b[ #\d]*(?:\(.*\))?$/],
  ["sample output", /^(?:(?:sample|example) output|output (?:sample|example))\b[ #\d]*(?:\(.*\))?$/],
  ["input", /^inputs?(?: format| specification| data)?(?: \(.*\))?$/],
  ["output", /^outputs?(?: format| specification| data)?(?: \(.*\))?$/],
  ["constraints", /^constr\w+$/],
  ["examples", /^(?:examples?|samples?)[ #\d]*$/],
  ["legend", /^(?:problem )?(?:statement|description)$/],
  [
    "notes",
    /^(?:notes?|notice|explanation|hints?|scoring|partial (?:score|points?)|interaction|input and output)$/,
  ],
];
/** Codeforces names the streams above the statement, under the same words as its headings. */
const STREAM = /^(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))$/i;
const INTERACTIVE = /^interaction$|\b(?:is an|problem is|task is) interactive\b/i;

function headingOf({ text, isVerbatim }: Line, next?: Line): Heading | undefined {
  if (isVerbatim || STREAM.test(next?.text.trim() ?? "")) return undefined;
  const words = text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[ :]{0,3}(?:copy)? ?$/, "")
    .trim();
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function sectionsOf(statement: string): Sections {
  const lines = linesOfStatement(statement);
  const isKatex = isPlainText(statement) && isKatexCopy(statement);
  const lacksExponents = isPlainText(statement) && !isKatex && hasFlatExponents(statement);
  const isFlat = lacksExponents && hasFlatSubscripts(statement);
  const doubts = new Set<string>();
  const readable = (own: Line[], heading: Heading): string[] => {
    const texts = textsOf(own);
    const joined = isKatex ? withFormulasRejoined(texts) : isFlat ? withSentencesRejoined(texts) : texts;
    const plain = joined.map(plainFormulas).filter(Boolean);
    const isOfBounds = heading === "input" || heading === "constraints";
    return plain
      .map((line) =>
        lacksExponents ? withExponents(line, statement, isOfBounds ? doubts : new Set()) : line,
      )
      .map((line) => (isFlat ? withSubscripts(line, statement) : line));
  };

  const parts: { heading: Heading; lines: Line[] }[] = [{ heading: "legend", lines: [] }];
  for (const [at, line] of lines.entries()) {
    const heading = headingOf(line, lines[at + 1]);
    const last = parts[parts.length - 1];
    if (heading) parts.push({ heading, lines: [] });
    else if (last.lines.length > 0 || line.isVerbatim || !/^(?:Copy)?$/.test(line.text.trim()))
      last.lines.push(line);
  }

  const samples: StatementSample[] = [];
  const text: Record<string, string[]> = { legend: [], constraints: [], input: [], output: [] };
  let isAmongSamples = false;
  for (const [at, { heading, lines: own }] of parts.entries()) {
    const isData =
      text.input.length > 0 || !own.some((line) => hasCommonWord(line.text) || /[_…≤]|\\le/.test(line.text));
    isAmongSamples ||= text.input.length > 0 && heading === "examples";
    const isSampleInput = heading === "input" && isData && (isAmongSamples || !text.constraints.length);
    if (heading === "sample input" || isSampleInput) {
      samples.push({ input: dataOf(blockIn(own) ?? textsOf(own)) });
      isAmongSamples = true;
    } else if (heading === "sample output" || (heading === "output" && isAmongSamples)) {
      const open = samples.findIndex(({ output }) => output === undefined);
      // Codeforces explains its samples under a heading, and AtCoder right below each answer.
      const isExplained = heading === "sample output";
      const block = blockIn(own) ?? (!isExplained && at + 1 < parts.length ? textsOf(own) : undefined);
      const { lines: answer, ...doubt } = block ? { lines: block } : answerIn(textsOf(own), isExplained);
      if (open >= 0) samples[open] = { ...samples[open], output: dataOf(answer), ...doubt };
    } else text[heading]?.push(...readable(own, heading));
  }
  const { legend, constraints, input, output } = text;
  return {
    legend: legend.filter((line) => !input.includes(line) && !output.includes(line)),
    constraints,
    input,
    output,
    samples: samples.filter((sample) => sample.input.trim()),
    notes: parts
      .filter(({ heading }) => heading === "sample output" || heading === "notes")
      .flatMap(({ lines: own }) => own.filter((line) => !line.isVerbatim && hasCommonWord(line.text)))
      .map((line) => plainFormulas(line.text)),
    isInteractive: lines.some((line) => INTERACTIVE.test(line.text.trim())),
    doubts: [...doubts],
  };
}

const textsOf = (lines: Line[]): string[] => lines.map(({ text }) => text);

/** The first block that the page shows as it is. */
function blockIn(lines: Line[]): string[] | undefined {
  const start = lines.findIndex(({ isVerbatim }) => isVerbatim);
  const end = lines.findIndex(({ isVerbatim }, at) => at > start && !isVerbatim);
  return start < 0 ? undefined : textsOf(lines.slice(start, end < 0 ? undefined : end));
}

function dataOf(data: string[]): string {
  const tidy = data.map((text) => text.replace(new RegExp(SPACE, "g"), " ").trimEnd());
  return `${tidy.join("\n").trimEnd()}\n`;
}

export function sentencesOf(lines: string[]): string[] {
  return lines.flatMap((line) =>
    line.split(/(?<=[^\s.]{2}\.|\b[^\Wie]\.|\p{Ll}{2}[?!])(?<!\be\. ?g\.) +(?=\(?\p{Lu}|\p{L}_)/u),
  );
}
