import { firstDifference } from "../../../judge/compare.js";
import { differenceOf } from "../../../judge/judge.js";
import type { Hypotheses } from "./contrast.js";

export const letterCase: Hypotheses = () => [
  {
    shows(test) {
      const { input, expected, actual, leniency } = test;
      const word = differenceOf(test)?.expected?.toLowerCase();
      // Where the word is one of the input's own, its case is the very thing that the problem asks for.
      const isFixed = word && !input.text.toLowerCase().split(/\s+/).includes(word);
      return Boolean(
        isFixed &&
          expected &&
          actual &&
          !firstDifference(expected, actual, { ...leniency, ignoreCase: true }),
      );
    },
    least: 1,
    share: 0,
    cause: (contrast) => ({ kind: "letter-case", ...contrast }),
  },
];
