/** Luogu has the limits among its hints, beside those of the subtasks and the explanations of the samples. */

import { plainFormulas } from "./tex.js";

const OF_ALL = /^(?:For all tests|It is guaranteed)/;
const OF_SOME = /^For [\d.]+% of|\bSubtask\b|begin ?(?:array|tabular)|hline/;
/** Advice and credits stand among the limits too. */
const CONSTRAINING =
  /[≤<≥>=≠∈]|\b[a-z]{2,} [a-z]{2,}\b|\b(?:distinct|permutation|valid|no|same|exactly|(?:in|de)creasing)\b/;
/** No explanation of a sample says this. */
const OF_THE_INPUT =
  /It is guaranteed|\bare distinct|\bno (?:loops|multiple)|graph is connected|form a tree|\beach (?:number|element) |consists of/;
const LIMIT = /[A-Za-z]\w*≤\d[\d^{}×]*/g;

/** Formulas, and no words but those of bounds. */
const isBare = (sentence: string): boolean =>
  /[≤<≥>]|at most/.test(sentence) &&
  !/\p{sc=Han}|[a-z]{4}/u.test(sentence.replace(/\b(?:the sum of|length|string|at most)\b/g, ""));

/** Of lines that are lists of sentences, the sentences that hold for every test. Among hints, a sentence must show that it does. */
export function ofAllTests(lines: string[][], areHints: boolean): string[] {
  const sentences = withoutSubtasks(lines, areHints);
  const limitsIn = (sentence: string): string[] => sentence.replaceAll(" ", "").match(LIMIT) ?? [];
  // A name with two limits shows subtasks that are headed in some other way.
  const limits = new Set(sentences.flatMap(limitsIn));
  const names = new Set([...limits].map((limit) => limit.split("≤")[0]));
  if (names.size === limits.size) return sentences;
  return sentences.filter(
    (sentence) => sentence.startsWith("For all tests") || limitsIn(sentence).length === 0,
  );
}

function withoutSubtasks(lines: string[][], areHints: boolean): string[] {
  let heading: "all" | "some" | undefined = areHints ? undefined : "all";
  return lines.flatMap((sentences) => {
    let scope = heading;
    return sentences.filter((sentence) => {
      const opensLine = OF_ALL.test(sentence) && sentence === sentences[0] && heading !== "some";
      if (OF_SOME.test(sentence)) scope = "some";
      else if (opensLine || sentence.startsWith("For all tests")) scope = "all";
      // What follows the limits of all the tests goes on with them, and a subtask goes on only below a heading.
      if (sentence.endsWith(":") || scope === "all") heading = scope;
      if (scope === "all") return OF_ALL.test(sentence) || CONSTRAINING.test(sentence);
      return scope === undefined && (isBare(sentence) || OF_THE_INPUT.test(sentence));
    });
  });
}

/** What each subtask says of its tests, where each is told on one line. */
export function subtasksIn(lines: string[][]): string[] {
  return lines
    .map((sentences) => sentences.join(" "))
    .filter((line) => /^\W*(?:For )?Subtask/.test(line) && !/^[^:]*Subtask\W*$/.test(line))
    .map((line) => line.replace(/^[^≤<]*[:)]`?/, ""));
}

/** Each row of a table of limits as a line. Markdown takes the line below a table for one more row. */
export function subtasksOfTable([head = [], ...rows]: string[][]): string[] {
  const titles = head.map(plainFormulas);
  const hasLimits = /[≤<]/.test([head, ...rows].flat().map(plainFormulas).join());
  return rows.flatMap((row) => {
    if (row.length > 1 && row.slice(1).every((cell) => !cell)) return row[0];
    const limits = row.map(plainFormulas).flatMap((cell, at) => {
      if (/[≤<=]$/.test(titles[at]) || /^[≤<=]/.test(cell)) return `${titles[at]} ${cell}`;
      // Its number, its score, and a word for "nothing more".
      const isIdle = /^(?:[\d ,%~–—/-]|to|无|none)*$/i.test(cell) && !/^[A-Za-z](?:_\S+)?$/.test(titles[at]);
      return isIdle ? [] : cell;
    });
    const lead = /^100 ?%$/.test(plainFormulas(row[0] ?? "")) ? "For all tests," : "Subtask:";
    return hasLimits ? `${lead} ${limits.join("; ")}` : [];
  });
}
