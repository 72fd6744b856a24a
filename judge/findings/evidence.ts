/** What sets the failing inputs apart where no cause is named: when and how. */

import { magnitude } from "../../format/values/ranges.js";
import { quoted } from "../../foundation/errors.js";
import { inWords, ofAll, type Share, type Tagged } from "./tagged.js";

const WAYS = {
  nothing: () => "it prints nothing",
  spacing: () => "it prints the right characters, spaced differently",
  order: () => "it prints the right tokens in another order",
  "goes-on": () => "it prints the right answer, and then more",
  stops: () => "it stops before the end of the answer",
  extra: () => "it prints extra lines or tokens among the right ones",
  missing: () => "it leaves out lines or tokens",
  offset: ({ by }: { by: bigint }) =>
    `each wrong number is ${magnitude(by)} too ${by > 0n ? "large" : "small"}`,
  sign: () => "each wrong number has the wrong sign",
  double: () => "each wrong number is twice the right one",
  constant: ({ token }: { token: string }) => `it prints ${quoted(token)}`,
};

/** A way in which an answer is wrong. */
export type Way = Tagged<typeof WAYS>;

const EVIDENCE = {
  "nearly-everything": (share: Share) =>
    `it is wrong on nearly everything: ${ofAll(share)} fresh small inputs`,
  rule: (facts: { inside: Share; outside: Share; isFresh: boolean; isOfRounds: boolean }) =>
    `wrong on ${ofAll(facts.inside)} ${facts.isFresh ? "fresh small inputs" : "inputs tried"} where it holds${facts.isOfRounds ? " in some test case or row" : ""}, and on ${ofAll(facts.outside)} others`,
  way: ({ way, answers }: { way: Way; answers: number }) =>
    `${inWords(WAYS, way)}, in all ${answers} wrong answers`,
  edit: ({ tried, wrong }: Share) =>
    `with this fix it is right on all ${tried} inputs tried, and without it fails on ${wrong} of them`,
};

export type Evidence = Tagged<typeof EVIDENCE>;

export const describeEvidence = (evidence: Evidence): string => inWords(EVIDENCE, evidence);
