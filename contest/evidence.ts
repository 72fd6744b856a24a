/** A statement that seems to be all understood may still have a rule, which its tests give away. */

import { NOT_STATED } from "../format/model.js";
import { parseFormat } from "../format/parse.js";
import { inTime } from "../foundation/in-time.js";
import { readIfValid } from "../generators/case.js";
import { unlikelyConstraints } from "../stress/unlikely-constraints.js";
import type { Draft } from "./statements/draft.js";
import type { StatementSample } from "./statements/text/sections.js";

const MAX_MILLISECONDS = 2000;
/** Authors list the ends of an edge in order, and like palindromes, though no rule asks for either. */
const HABIT = /\.[uv]\b|\+1-/;

/** A draft that admits a gap already needs no further line. */
export function withDoubt(draft: Draft, find: (format: string) => string | undefined): Draft {
  const { format, notStated, needsChecker } = draft;
  const doubt = format && notStated.length === Number(needsChecker) && find(format);
  if (!doubt) return draft;
  return { ...draft, format: `${format}${NOT_STATED} ${doubt}\n`, notStated: [...notStated, doubt] };
}

export function unlikelyRuleOf(notation: string, tests: readonly StatementSample[]): string | undefined {
  const rules = inTime(performance.now() + MAX_MILLISECONDS, () => {
    const format = parseFormat(notation);
    const tables = tests.flatMap(({ input }) => readIfValid(format, input)?.table ?? []);
    return unlikelyConstraints(format, tables);
  });
  const rule = rules?.find(({ text }) => !HABIT.test(text));
  return rule && `\`${rule.text}\` holds in every test that was seen, which is unlikely to be chance`;
}
