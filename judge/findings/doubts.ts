/** Why a failure does not count, and the one step that would settle it. */

const DOUBTS = {
  unstated:
    "the format does not check every rule, so this input may not be valid. If it is, the replay below gives the verdict. If not, `gridbench new rule.py` lets you check the rules in a few lines. Delete from the format any line that is no rule",
  generator:
    "only the generator knows the rules, and it did not print this input. If the input is valid, the replay below gives the verdict",
  undeclined:
    "the brute force skips some inputs, and is too slow to say whether this one is valid. If it is, the replay below gives the verdict",
  checker:
    "more than one answer may be right. Start a checker with `gridbench new checker.py`, or if only one is, delete that line of the format",
};

export type Doubt = keyof typeof DOUBTS;

export const describeDoubt = (doubt: Doubt): string => DOUBTS[doubt];
