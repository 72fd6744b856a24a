/** A sentence that draws one kind of query goes on to tell what it does, in any words. Only its bounds are about the input. */

import type { FittedField } from "../layout/fit.js";
import { CUES } from "../locales/cues.js";

const FORM =
  /^(?:(?:The|A) query of [a-z ]+ line )?`?(\d)`?(?: [A-Za-z]{1,3}(?:_\w)?)*`?(?: ?\((?<bounds>[^()]*≤[^()]*)\))?(?: ?[:—–]| -|,? (?:and )?(?:meaning|denoting|means))(?<action>.*)/;
/** What must hold for the query to be done. */
const DEMANDS = new RegExp(
  String.raw`guarantee|assume|\b(?:always|never|valid|exists?|present|already|currently|yet|been|non-empty|is not)\b|[≤<≥>≠∈]|${CUES.moment}`,
  "i",
);
/** The rounds that it acts on. */
const COUNTERS = /\w+ ?[≤<] ?[ijk] ?[≤<] ?\w+/g;

/** The sentence with only its bounds, and those held to its own kind. */
export function withoutAction(sentence: string, selectors: readonly FittedField[]): string | undefined {
  const match = FORM.exec(sentence);
  const { bounds = "", action = "" } = match?.groups ?? {};
  const isKind = match && selectors.some(({ choices }) => choices?.includes(match[1]));
  if (!isKind || DEMANDS.test(action.replace(COUNTERS, ""))) return undefined;
  return bounds && `For each query of type ${match[1]}, ${bounds}.`;
}
