import { firstDifference } from "../judge/compare.js";
import { type Diagnosis, isWrong, type Probe } from "./prober.js";

export const letterCase: Diagnosis = async (prober) => {
  const isCaseAlone = ({ expected, actual }: Probe): boolean =>
    Boolean(
      expected &&
        actual &&
        firstDifference(expected, actual) &&
        !firstDifference(expected, actual, { ignoreCase: true }),
    );
  if (!isCaseAlone(prober.failure)) return undefined;
  const wrong = [prober.failure, ...(await prober.commonProbes()).filter(isWrong)];
  return {
    id: "letter-case",
    evidence: `only the case of letters differs, on ${wrong.filter(isCaseAlone).length} of ${wrong.length} wrong answers`,
    mend: "print it as the statement does. If the judge takes either case, add the line `ignore case` to the format",
  };
};
