/** Where no answer can be compared, a negative number among answers that never have one still tells of an overflow. */

import type { Format } from "../../format/model.js";
import { describeCase } from "../../generators/case.js";
import type { Warning } from "../../judge/findings/warnings.js";
import type { Judgement } from "../../judge/judge.js";

/** −1 is the usual way to say that there is no answer. */
const NEGATIVE = /(?:^|\s)(-(?!1\s|1$)0*[1-9]\d*)(?:\s|$)/;
const LEAST_ANSWERS = 50;

export class SignWatch {
  private answers = 0;
  private mayBeNegative = false;
  private suspect?: { readonly number: string; readonly size: string };

  constructor(private readonly format?: Format) {}

  note({ input, expected, actual, isChecked }: Judgement): void {
    if (this.mayBeNegative) return;
    if (expected) {
      this.answers++;
      this.mayBeNegative = NEGATIVE.test(expected.toString("latin1"));
    }
    if (isChecked || this.suspect || !actual) return;
    const [, number] = NEGATIVE.exec(actual.toString("latin1")) ?? [];
    if (number) this.suspect = { number, size: describeCase(this.format, input) };
  }

  get warning(): Warning | undefined {
    const { suspect, answers } = this;
    if (!suspect || this.mayBeNegative || answers < LEAST_ANSWERS) return undefined;
    return { kind: "negative-answer", ...suspect, answers };
  }
}
