/** Luogu has the limits among its hints, beside those of the subtasks and the explanations of the samples. */

const OF_ALL = /^(?:For all tests|It is guaranteed)/;
const OF_SOME = /^For [\d.]+% of|\bSubtask\b|begin ?(?:array|tabular)|hline/;

/** Formulas, and no words. */
const isBare = (sentence: string): boolean =>
  /[≤<≥>]/.test(sentence) && !/\p{sc=Han}|[a-z]{4}/u.test(sentence.replace(/\b(?:the sum of|length)\b/g, ""));

/** Of lines that are lists of sentences, the sentences that hold for every test. Among hints, a sentence must show that it does. */
export function ofAllTests(lines: string[][], areHints: boolean): string[] {
  const sentences = withoutSubtasks(lines, areHints);
  // A name with two limits shows subtasks that are headed in some other way.
  const limits = new Set(
    sentences.flatMap((sentence) => sentence.replaceAll(" ", "").match(/[A-Za-z]\w*≤\d[\d^{}×]*/g) ?? []),
  );
  const names = new Set([...limits].map((limit) => limit.split("≤")[0]));
  return names.size === limits.size
    ? sentences
    : sentences.filter((sentence) => sentence.startsWith("For all tests"));
}

function withoutSubtasks(lines: string[][], areHints: boolean): string[] {
  let heading: "all" | "some" | undefined = areHints ? undefined : "all";
  return lines.flatMap((sentences) => {
    let scope = heading;
    return sentences.filter((sentence) => {
      if (OF_SOME.test(sentence)) scope = "some";
      else if (
        sentence.startsWith("For all tests") ||
        (OF_ALL.test(sentence) && sentence === sentences[0] && heading !== "some")
      )
        scope = "all";
      // What follows the limits of all the tests goes on with them, and a subtask goes on only below a heading.
      if (sentence.endsWith(":") || scope === "all") heading = scope;
      return scope === "all"
        ? OF_ALL.test(sentence) || CONSTRAINING.test(sentence)
        : scope === undefined && isBare(sentence);
    });
  });
}

/** Advice and credits stand among the limits too. */
const CONSTRAINING =
  /[≤<≥>=≠∈]|\b[a-z]{2,} [a-z]{2,}\b|\b(?:distinct|permutation|valid|no|same|exactly|(?:in|de)creasing)\b/;
