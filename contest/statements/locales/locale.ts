/** A statement in another language is put into English phrase by phrase, as far as the one reader needs. Other words stay as they are. */

import { memoized } from "../../../foundation/memoized.js";

export const ENGLISH_HEADINGS = {
  "sample input":
    /^(?:(?:sample|example) input|input (?:sample|example))\b[ #\d]*(?:\(.*\)|sample output[ #\d]*)?$/,
  hacks: /^(?:hacks?|hacking|hacks? (?:input )?format|(?:input )?format for hacks)$/,
  "sample output": /^(?:(?:sample|example) output|output (?:sample|example))\b[ #\d]*(?:\(.*\))?$/,
  input: /^inputs?(?: format| specification| data)?(?: \(.*\))?$/,
  output: /^outputs?(?: format| specification| data)?(?: \(.*\))?$/,
  constraints: /^constr\w+$/,
  examples: /^(?:examples?|samples?)[ #\d]*$/,
  legend: /^(?:problem )?(?:statement|description)$/,
  notes:
    /^(?:notes?|notice|explanation|hints?|scoring|partial (?:score|points?)|interaction|input and output|problem credits.*|grading)$/,
};

/** Hints may be limits, advice or notes on the samples. */
export type Heading = keyof typeof ENGLISH_HEADINGS | "hints";

export interface Locale {
  /** A character that only this language has, of those that come after it. */
  readonly sign: RegExp;
  readonly headings: Partial<Record<Heading, RegExp>>;
  /** A line that goes from the notes on the samples to the limits, with no heading between them. */
  readonly opensLimits?: RegExp;
  /** What stands instead of a sample that is too large for the page. */
  readonly absentSample?: RegExp;
  /** Where one sentence ends and the next starts. */
  readonly boundary: RegExp;
  /** Applied in this order. */
  readonly phrases: Phrases[];
  /** In the story, these are applied in their place. */
  readonly storyPhrases?: Phrases[];
}

/** The English for each pattern, in which `X` stands for a formula and `XS` for a list of them. */
export type Phrases = Record<string, string>;

const IDEOGRAPH = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const FORMULA = String.raw`(?:\x60[^\x60]+\x60|(?:[A-Za-z\d|_^]|\{[^{}]*\}|\([^()${IDEOGRAPH}]*\)|\[[^\[\]]*\]| ?[-+×*/] ?(?=[\w({]))+)`;
const WORDS: Record<string, string> = { XS: `${FORMULA}(?: ?(?:,|和|及|与|と|…)+ ?${FORMULA})*`, X: FORMULA };

const patternsOf = memoized((tables: Phrases[]) =>
  tables.flatMap(Object.entries<string>).map(([pattern, english]) => {
    const source = pattern.replace(/XS?/g, (word) => WORDS[word]);
    return [new RegExp(source, "gu"), ` ${english} `] as const;
  }),
);

/** Each sentence of a line, in English and as it was. */
export function translated(
  line: string,
  locale: Locale,
  isStory: boolean,
): { english: string; original: string }[] {
  const joined = line.replace(new RegExp(` (?=[${IDEOGRAPH}])|(?<=[${IDEOGRAPH}]) `, "gu"), "");
  return joined.split(locale.boundary).flatMap((original) => {
    const english = patternsOf((isStory && locale.storyPhrases) || locale.phrases)
      .reduce(
        (text, [pattern, words]) => text.replace(pattern, words).replace(/^ +| (?= )/g, ""),
        original.trim(),
      )
      .replace(new RegExp(`[${IDEOGRAPH}]+`, "gu"), " $& ")
      .replace(/\s+/g, " ")
      .replace(/ (?=[,:;)])|^[ ,]+|[ ,;.]+$/g, "")
      .replace(/(?<=[\w)}|]),(?=\S)(?![^{]*\})|,(?: ?,)+ ?/g, ", ")
      .replace(/(?<=integers|numbers):(?=\S)/g, ": ")
      .replace(/\b(contains|consisting of)(?:,| consists of| (?:each|The \w+) line contains)/g, "$1")
      .replace(/The next line contains (?=Each of the next)|(?<=For all tests),? ?:|,(?= ?:)/g, "")
      .replace(/\bis (?=is )|— (?=—)/g, "")
      .replace(/ consisting of(?= ?(?:[,—]|$))/g, "");
    return /[\p{L}\d]/u.test(english)
      ? { english: english.endsWith(":") ? english : `${english}.`, original: original.trim() }
      : [];
  });
}
