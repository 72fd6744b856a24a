/** Divides a statement at its headings. */

import { SPACE } from "../../foundation/text.js";
import { hasCommonWord, withoutExplanation } from "./explanation.js";
import { isFlatCopy, unflattened, withSentencesRejoined } from "./flat-copy.js";
import { isKatexCopy, withFormulasRejoined } from "./katex-copy.js";
import { isPlainText, type Line, linesOfStatement } from "./lines.js";
import { plainFormulas } from "./tex.js";

export interface StatementSample {
  readonly input: string;
  readonly output?: string;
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
    .replace(/[ :]*(?:copy)? ?$/, "")
    .trim();
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function sectionsOf(statement: string): Sections {
  const lines = linesOfStatement(statement);
  const isKatex = isPlainText(statement) && isKatexCopy(statement);
  const isFlat = isPlainText(statement) && !isKatex && isFlatCopy(statement);
  const doubts = new Set<string>();
  const readable = (own: Line[], heading: Heading): string[] => {
    const texts = own.map((line) => line.text);
    const joined = isKatex ? withFormulasRejoined(texts) : isFlat ? withSentencesRejoined(texts) : texts;
    const plain = joined.map(plainFormulas).filter(Boolean);
    const isOfBounds = heading === "input" || heading === "constraints";
    return isFlat
      ? plain.map((line) => unflattened(line, statement, isOfBounds ? doubts : new Set()))
      : plain;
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
  for (const { heading, lines: own } of parts) {
    const isData =
      text.input.length > 0 || !own.some((line) => hasCommonWord(line.text) || /[_…≤]/.test(line.text));
    isAmongSamples ||= text.input.length > 0 && heading === "examples";
    const isSampleInput = heading === "input" && isData && (isAmongSamples || !text.constraints.length);
    if (heading === "sample input" || isSampleInput) {
      samples.push({ input: dataOf(own, false) });
      isAmongSamples = true;
    } else if (heading === "sample output" || (heading === "output" && isAmongSamples)) {
      const open = samples.findIndex(({ output }) => output === undefined);
      if (open >= 0) samples[open] = { ...samples[open], output: dataOf(own, true) };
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

function dataOf(lines: Line[], mayBeExplained: boolean): string {
  const start = lines.findIndex(({ isVerbatim }) => isVerbatim);
  const blockEnd = lines.findIndex(({ isVerbatim }, at) => at > start && !isVerbatim);
  const texts = lines.map(({ text }) => text);
  const block = texts.slice(start, blockEnd < 0 ? undefined : blockEnd);
  const data = start >= 0 ? block : mayBeExplained ? withoutExplanation(texts) : texts;
  const tidy = data.map((text) => text.replace(new RegExp(SPACE, "g"), " ").trimEnd());
  return `${tidy.join("\n").trimEnd()}\n`;
}

export function sentencesOf(lines: string[]): string[] {
  return lines.flatMap((line) => line.split(/(?<=[^\s.]{2}\.|\b[^\Wie]\.)(?<!\be\. ?g\.) +(?=\p{Lu})/u));
}
