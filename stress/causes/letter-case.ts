import { firstDifference } from "../../judge/compare.js";
import type { Hypotheses } from "./contrast.js";

export const letterCase: Hypotheses = () => [
  {
    shows: ({ expected, actual, leniency }) =>
      Boolean(
        expected &&
          actual &&
          firstDifference(expected, actual, leniency) &&
          !firstDifference(expected, actual, { ...leniency, ignoreCase: true }),
      ),
    least: 1,
    share: 0,
    cause: (contrast) => ({ kind: "letter-case", ...contrast }),
  },
];
