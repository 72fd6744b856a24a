import type { Case } from "../generators/case.js";
import type { Hints } from "../generators/edits/mutations/mutation.js";
import type { Jury } from "../judge/jury.js";
import { programOf } from "../judge/open.js";
import type { Solution } from "../judge/programs/solution.js";
import { parse } from "../judge/programs/syntax/parse.js";
import { scriptOf } from "../judge/solutions.js";
import { constantsIn } from "./constants.js";
import { Profile } from "./profile/profile.js";

/** What each part of a hunt works on. */
export interface Hunting {
  readonly jury: Jury;
  readonly target: Solution;
  readonly profile: Profile;
  /** Those in the source of the target and of the reference. */
  readonly constants: Hints;
  /** The inputs of the user's generator, where only that knows the rules. An explanation then learns from no others. */
  readonly generated?: AsyncIterator<Case, void>;
}

export async function huntingOf(
  jury: Jury,
  target: Solution,
  profile?: string,
  seconds?: number,
): Promise<Hunting> {
  const trees = [target, jury.reference?.runner].flatMap((runner) => {
    const script = runner && scriptOf(jury.problem, runner);
    return script ? parse("typescript", script.text) : (programOf(runner)?.program.syntax?.() ?? []);
  });
  const constants = constantsIn(await Promise.all(trees));
  return { jury, target, profile: new Profile(jury, profile, seconds), constants };
}
