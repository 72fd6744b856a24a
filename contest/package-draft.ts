/** Drafts a format from a package's statement. The package's tests show where it is too narrow, and its validator where it is too wide. */

import { CHECKER_NEEDED, NOT_STATED } from "../format/model.js";
import { parseFormat } from "../format/parse.js";
import type { Control } from "../foundation/control.js";
import { someOf, toText } from "../foundation/text.js";
import { readIfValid } from "../generators/case.js";
import { Sampler } from "../generators/cases/sampler.js";
import { refusalOf } from "../judge/helpers/helper-runs.js";
import { BrokenHelper } from "../judge/helpers/reference.js";
import { openJury } from "../judge/open.js";
import { type Package, testsOf } from "../judge/package.js";
import { defineProblem } from "../judge/problem/define-problem.js";
import { withConstants } from "../judge/programs/build/constants.js";
import { unlikelyRuleOf, withDoubt } from "./evidence.js";
import { type Draft, draftFrom } from "./statements/draft.js";
import type { StatementSample } from "./statements/text/sections.js";

export interface PackageDraft {
  readonly draft: Draft;
  /** What the tests and the validator say of it. */
  readonly checks: string[];
  /** It does not read every test. */
  readonly isRefusing: boolean;
}

/** A draft must read the tests that it is given, and has only moments for them. */
const FOR_DRAFTING = { tests: 12, bytes: 200_000, rounds: 5 };
const GENERATED = 24;
const VALIDATOR_SECONDS = 10;
const STRICTER = "the package's validator has a rule that this format lacks";

export async function draftForPackage(
  setting: Package,
  source: string,
  control: Control,
): Promise<PackageDraft> {
  const tests = testsOf(setting).map(({ name, input, answer }) => ({
    name,
    input: toText(input),
    output: answer && toText(answer),
  }));
  const isSmall = ({ input }: StatementSample): boolean => input.length <= FOR_DRAFTING.bytes;
  const refusedBy = ({ format }: Draft): typeof tests => {
    const parsed = format === undefined ? undefined : parseFormat(format);
    return tests.filter(({ input }) => !parsed || !readIfValid(parsed, input));
  };
  const known = tests.slice(0, FOR_DRAFTING.tests).filter(isSmall);
  const statement = withConstants(source.replace(/\\constant\{([\w.]+)\}/g, "{{$1}}"), setting.constants);
  let draft = draftFrom(statement, known);
  let refused = refusedBy(draft);
  for (let round = 0; round < FOR_DRAFTING.rounds && draft.format && refused.some(isSmall); round++) {
    known.push(...refused.filter(isSmall).slice(-1));
    const wider = draftFrom(statement, known);
    if (!wider.format) break;
    [draft, refused] = [wider, refusedBy(wider)];
  }
  // The package has its samples already, and says by itself how answers are judged.
  const format = draft.format?.replace(new RegExp(`^${NOT_STATED} ${CHECKER_NEEDED}.*\n`, "m"), "");
  const notStated = draft.notStated.filter((line) => !line.startsWith(CHECKER_NEEDED));
  const own = { ...draft, format, notStated, samples: [], needsChecker: false };
  if (format === undefined) return { draft: own, checks: [], isRefusing: false };

  const view = await validatorsView(setting, format, control);
  const names = refused.map(({ name }) => name);
  const reading =
    names.length > 0
      ? `it refuses ${someOf(names)}. Widen it until \`gridbench verify\` finds every test valid`
      : `it reads all ${tests.length} tests of the package`;
  const doubted = withDoubt(own, () => (view.isStricter ? STRICTER : unlikelyRuleOf(format, tests)));
  return { draft: doubted, checks: [reading, ...view.notes], isRefusing: names.length > 0 };
}

async function validatorsView(
  setting: Package,
  notation: string,
  { signal }: Control,
): Promise<{ notes: string[]; isStricter?: boolean }> {
  const problem = defineProblem({ format: notation });
  const notes: string[] = [];
  const impatience = new AbortController();
  const { jury } = await openJury(problem, [], {
    package: { ...setting, missingJudge: undefined },
    signal: AbortSignal.any([impatience.signal, ...(signal ? [signal] : [])]),
    onNote: (note) => notes.push(note),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    if (!jury.validator) return { notes };
    const sampler = new Sampler({ format: problem.judgeFormat, shapes: problem.shapes }, "draft");
    const inputs = Array.from(
      { length: GENERATED },
      (_, turn) => sampler.tryToDraw(turn < 2 ? "largest" : turn % 2 ? "medium" : "small", turn) ?? [],
    ).flat();
    timer = setTimeout(() => impatience.abort(), 1000 * VALIDATOR_SECONDS);
    const refusals = await Promise.all(inputs.map((input) => refusalOf(jury, input)));
    const reasons = refusals.flatMap((reason) => reason?.split("\n").at(-1) ?? []);
    const all = `${inputs.length} inputs that were made from it`;
    notes.push(
      reasons.length > 0
        ? `the validator refuses ${reasons.length} of ${all}${reasons[0] && `, the first with: ${reasons[0]}`}`
        : `the validator accepts all ${all}`,
    );
    return { notes, isStricter: reasons.length > 0 };
  } catch (error) {
    const isSlow = impatience.signal.aborted;
    if (!isSlow && !(error instanceof BrokenHelper)) throw error;
    const why = isSlow
      ? `it had not finished after ${VALIDATOR_SECONDS} s`
      : (error as Error).message.split("\n")[0];
    return { notes: [...notes, `the draft could not be compared with the validator, since ${why}`] };
  } finally {
    clearTimeout(timer);
    jury.shells.close();
  }
}
