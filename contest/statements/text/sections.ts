/** Divides a statement at its headings. */

import { quoted, UserError } from "../../../foundation/errors.js";
import { SPACE } from "../../../foundation/text.js";
import { chinese } from "../locales/chinese.js";
import { japanese } from "../locales/japanese.js";
import { ENGLISH_HEADINGS, type Heading, translated } from "../locales/locale.js";
import { answerIn, hasCommonWord } from "./explanation.js";
import {
  AFTER_A_FORMULA,
  FLAT_LIST,
  hasFlatExponents,
  hasFlatSubscripts,
  withExponents,
  withSubscripts,
} from "./flat-copy.js";
import { AT_THE_MARGIN, inUsualWords, subscripter } from "./judges-wording.js";
import { KATEX_COPY, withFormulasRejoined } from "./katex-copy.js";
import { isPlainText, type Line, linesOfStatement } from "./lines.js";
import { ofAllTests, subtasksIn } from "./subtasks.js";
import { plainFormulas } from "./tex.js";

export interface StatementSample {
  readonly input: string;
  readonly output?: string;
  /** Nothing but its wording showed where the answer ends. */
  readonly isDoubtful?: boolean;
  /** Its answer follows its input with nothing between them, so only a layout can tell where that starts. */
  readonly isJoined?: boolean;
}

/** Their formulas are in the plain spelling. */
type Texts = Record<"legend" | "constraints" | "input" | "output" | "hacks", string[]>;

export interface Sections extends Texts {
  readonly samples: StatementSample[];
  /** What is said of the samples. */
  readonly notes: string[];
  /** The limits of each part of the tests. */
  readonly subtasks: string[];
  /** The lines that give the limits of time and memory, wherever they stand. */
  readonly limits: string;
  readonly isInteractive: boolean;
  /** Bounds that could mean two things, each with how it was read. */
  readonly doubts: string[];
  /** What the statement has for each sentence that was translated. */
  readonly originals: ReadonlyMap<string, string>;
}

const LOCALES = [japanese, chinese];
const HEADINGS = [ENGLISH_HEADINGS, ...LOCALES.map(({ headings }) => headings)].flatMap(
  Object.entries<RegExp>,
);

/** Codeforces names the streams above the statement, under the same words as its headings. */
const STREAM = /^(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))$/i;
const OPENS_HACKS =
  /^(?:hacks?\W+)?(?:to (?:make )?(?:a )?hack|for hack|in order to hack|use the following format).*\b(?:format|follow)[^.]*[.:]$/i;
/** What a button beside a sample says. */
const COPY = "cop(?:y|ied!?)(?: code| to clipboard)?|复制(?:代码|成功)?|コピー";
const BUTTON = new RegExp(`^(?:${COPY})?$`, "i");
const AROUND_A_HEADING = new RegExp(`[ :：】]{0,3}(?:${COPY})? ?$|^【`, "g");
const INTERACTIVE = /^interaction$|\b(?:is an|problem is|task is) interactive\b/i;

function headingOf({ text, isVerbatim }: Line, next?: Line): Heading | undefined {
  if (isVerbatim || STREAM.test(next?.text.trim() ?? "")) return undefined;
  const words = text.toLowerCase().replace(/\s+/g, " ").replace(AROUND_A_HEADING, "").trim();
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0] as Heading | undefined;
}

export function sectionsOf(statement: string): Sections {
  const lines = linesOfStatement(statement);
  const isKatex = isPlainText(statement) && KATEX_COPY.test(statement);
  const mayBeFlat = isPlainText(statement) && !isKatex;
  const lacksExponents = mayBeFlat && hasFlatExponents(statement);
  const isFlat = (lacksExponents || (mayBeFlat && FLAT_LIST.test(statement))) && hasFlatSubscripts(statement);
  const doubts = new Set<string>();
  const originals = new Map<string, string>();
  // A page may have its statement in both English and another language, and a name or two may be in any.
  const locale = LOCALES.find(({ sign }) => lines.filter(({ text }) => sign.test(text)).length > 2);
  const subtasks: string[] = [];
  const withFlatNames = subscripter(statement);
  const inEnglish = (line: string, heading: Heading): string[] => {
    if (!locale || !LOCALES.some(({ sign }) => sign.test(line))) return [line];
    const sentences = translated(line, locale, heading === "legend");
    for (const { english, original } of sentences) originals.set(english, original);
    return sentences.map(({ english }) => english);
  };
  const readable = (own: Line[], heading: Heading): string[] => {
    const isOfBounds = ["input", "constraints", "hints"].includes(heading);
    let text = (isKatex ? withFormulasRejoined(textsOf(own)) : textsOf(own)).join("\n");
    if (isFlat) text = text.replace(AFTER_A_FORMULA, "");
    if (heading === "input") text = text.replace(AT_THE_MARGIN, " ");
    const plain = text.split("\n").map(plainFormulas).map(inUsualWords).filter(Boolean);
    const english = plain
      .map((line) =>
        lacksExponents ? withExponents(line, statement, isOfBounds ? doubts : new Set()) : line,
      )
      .map((line) => (isFlat ? withSubscripts(line, statement) : withFlatNames(line)))
      .map((line) => inEnglish(line, heading));
    if (isOfBounds) subtasks.push(...subtasksIn(english));
    const mayHaveSubtasks = locale === chinese && heading !== "input" && isOfBounds;
    return mayHaveSubtasks ? ofAllTests(english, heading === "hints") : english.flat();
  };

  const parts = partsOf(lines);
  requireOneProblem(parts);

  const samples: StatementSample[] = [];
  const text: Texts = { legend: [], constraints: [], input: [], output: [], hacks: [] };
  let isAmongSamples = false;
  for (const [at, { heading, isPair, lines: own }] of parts.entries()) {
    const isData =
      text.input.length > 0 ||
      !own.some((line) => hasCommonWord(line.text) || /[_…≤\p{sc=Han}]|\\le/u.test(line.text));
    isAmongSamples ||= text.input.length > 0 && heading === "examples";
    const isSampleInput = heading === "input" && isData && (isAmongSamples || !text.constraints.length);
    const pair = heading === "sample input" && (isPair ? own : own.length === 0 && parts[at + 1]?.lines);
    if (heading === "sample input" || isSampleInput) {
      samples.push(pair ? pairIn(pair) : { input: dataOf(blockIn(own) ?? textsOf(own)) });
      isAmongSamples = true;
    } else if (heading === "sample output" || (heading === "output" && isAmongSamples)) {
      const open = samples.findIndex(({ output, isJoined }) => output === undefined && !isJoined);
      // Codeforces explains its samples under a heading, and AtCoder right below each answer.
      const isExplained = heading === "sample output";
      const block = blockIn(own) ?? (!isExplained && at + 1 < parts.length ? textsOf(own) : undefined);
      const { lines: answer, ...doubt } = block ? { lines: block } : answerIn(textsOf(own), isExplained);
      if (open >= 0) samples[open] = { ...samples[open], output: dataOf(answer), ...doubt };
    } else if (heading !== "examples" && heading !== "notes")
      text[heading === "hints" ? "constraints" : heading].push(...readable(own, heading));
  }
  const { legend, input, output } = text;
  return {
    ...text,
    legend: legend.filter((line) => !input.includes(line) && !output.includes(line)),
    originals,
    subtasks,
    limits: textsOf(lines)
      .filter((_, at, all) => /limit|限制|制限/i.test(all[at] + (all[at - 1] ?? "")))
      .map(plainFormulas)
      .join(" "),
    samples: samples.filter((sample) => sample.input.trim() && !locale?.absentSample?.test(sample.input)),
    notes: parts
      .filter(({ heading }) => heading === "sample output" || heading === "notes")
      .flatMap(({ lines: own }) => own.filter((line) => !line.isVerbatim && hasCommonWord(line.text)))
      .map((line) => plainFormulas(line.text)),
    isInteractive: [...textsOf(lines), ...legend].some((line) => INTERACTIVE.test(line.trim())),
    doubts: [...doubts],
  };
}

interface Part {
  readonly heading: Heading;
  /** Its heading is that of a sample's input and of its output at once, as a copy of Kattis's table has it. */
  readonly isPair?: boolean;
  readonly lines: Line[];
}

function partsOf(lines: Line[]): Part[] {
  const parts: Part[] = [{ heading: "legend", lines: [] }];
  for (const [at, line] of lines.entries()) {
    const heading = headingOf(line, lines[at + 1]);
    const last = parts[parts.length - 1];
    if (heading) parts.push({ heading, isPair: /input.*output/i.test(line.text), lines: [] });
    else if (last.heading !== "hacks" && OPENS_HACKS.test(line.text))
      parts.push({ heading: "hacks", lines: [] });
    else if (last.heading === "notes" && LOCALES.some(({ opensLimits }) => opensLimits?.test(line.text)))
      parts.push({ heading: "hints", lines: [line] });
    else if (last.lines.length > 0 || line.isVerbatim || !BUTTON.test(line.text.trim()))
      last.lines.push(line);
  }
  return parts;
}

const TIME_LIMIT = /^\W*(?:time limit(?: per test)?|时间限制|実行時間制限)\W*(?:\d|$)/iu;
const TELLS_OF_INPUT =
  /\b(?:lines?|inputs?|given)\b.*\b(?:integers?|numbers?|strings?|format|consists?|contains?)\b|\b(?:first|only) (?:input )?line\b|行|形式/i;

/** What a problem says once, before its samples, must not come again after them. The rest would be taken for more samples. */
function requireOneProblem(parts: Part[]): void {
  const firstSample = parts.findIndex(({ heading }) => heading === "examples" || heading === "sample input");
  const signs: ((part: Part) => Line | undefined)[] = [
    ({ lines }) => lines.find(({ text, isVerbatim }) => !isVerbatim && TIME_LIMIT.test(text)),
    ({ heading, lines }) =>
      lines.find(({ text, isVerbatim }) => heading === "input" && !isVerbatim && TELLS_OF_INPUT.test(text)),
  ];
  for (const sign of firstSample < 0 ? [] : signs) {
    const again = parts.slice(0, firstSample).some(sign) && parts.slice(firstSample).map(sign).find(Boolean);
    if (again)
      throw new UserError(
        `the text runs on into another problem, near ${quoted(again.text.trim())}. Copy one problem alone`,
      );
  }
}

/** A sample's input and its output, one after the other. */
function pairIn(lines: Line[]): StatementSample {
  const input = blockIn(lines);
  const output =
    input && blockIn(lines.slice(lines.findIndex(({ isVerbatim }) => isVerbatim) + input.length));
  if (input && output) return { input: dataOf(input), output: dataOf(output) };
  return { input: dataOf(textsOf(lines)), isJoined: true };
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

const SENTENCE_END =
  /(?<=[^\s.]{2}\.|\b[^\Wie]\.|[ _]i\.(?= \p{Lu}\p{Ll})|\p{Ll}{2}[?!])(?<!\be\. ?g\.|\b(?:Mr|Mrs|Ms|Dr|St|Prof)\.) +(?=\(?\p{Lu}|\p{L}_|\p{L}-th |[b-z] is )/u;

export const sentencesOf = (lines: string[]): string[] => lines.flatMap((line) => line.split(SENTENCE_END));
