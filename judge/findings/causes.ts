/** Each named cause: what it rests on, and its words. */

import { quoted } from "../../foundation/errors.js";
import { someOf } from "../../foundation/text.js";
import { inWords, ofAll, type Share, type Tagged } from "./tagged.js";

export interface CauseText {
  readonly id: string;
  readonly evidence: string;
  readonly mend: string;
}

/** Of the probes that a cause exposes, how many went wrong. And how many that it spares were right. */
export interface Contrast extends Share {
  readonly right: number;
}

/** The names of the format that it is about. */
interface Named {
  readonly names: readonly string[];
}

const WIDEN = "widen an operand first, as in 1LL * a * b or 1LL << k";
const TEST_UNREACHED = "test for the unreached cell by itself, before any arithmetic on its distance";

/** What a runtime or a sanitizer can name by itself, with its fix. */
const BUGS = {
  "recursion-limit":
    "Python allows about 1,000 calls, unless sys.setrecursionlimit raises that. If the recursion should not be that deep, check its base case",
  "stack-overflow":
    "check that the recursion reaches its base case. If it must go this deep, make its frames smaller, or use a stack of your own",
  "out-of-bounds": "check the index before it is used, and the array's size against the limits",
  "bad-comparator":
    "give 0 for equal elements, and compare with Long.compare or the like instead of a subtraction",
  "division-by-zero": "handle the zero before dividing",
  "int32-overflow": WIDEN,
  "int64-overflow": "use __int128, or reduce as you go",
};

export type RuntimeBug = keyof typeof BUGS;

interface Sanitized {
  readonly bug: RuntimeBug;
  readonly location: string;
  readonly message: string;
  readonly runs?: { failing: number; passing: Share };
}

const cause = (id: string, evidence: string, mend: string): CauseText => ({ id, evidence, mend });
const ofBug = (bug: RuntimeBug, evidence: string): CauseText =>
  cause(bug === "recursion-limit" ? "stack-overflow" : bug, evidence, BUGS[bug]);

const narrowAnswer = (bits: number, evidence: string): CauseText =>
  cause(
    `int${bits}-overflow`,
    evidence,
    bits === 32
      ? "compute in 64 bits: with long long or long from the first operand on, or in JavaScript with no `|`, `>>` or Int32Array"
      : "use 128 bits, or reduce as you go",
  );

const unreached = (facts: Contrast & { where: string }): string =>
  `wrong on ${ofAll(facts)} further tests ${facts.where}, right on all ${facts.right} others`;

const answersAsIf = (asIf: string, { tried, wrong }: Share): string =>
  `it answers as if ${asIf}: the same on all ${tried} further tests, ${wrong} of them wrong`;

const CAUSES = {
  crash: ({ bug, line }: { bug: RuntimeBug; line: string }) => ofBug(bug, `it dies with: ${line}`),
  sanitizer: ({ bug, location, message, runs }: Sanitized) =>
    ofBug(
      bug,
      `the sanitizer reports ${location}: ${message}${runs ? `; on all ${runs.failing} inputs that fail, and ${ofAll(runs.passing)} that pass` : ""}`,
    ),
  "irreflexive-comparator": ({ location }: { location: string }) =>
    cause(
      "bad-comparator",
      `the sort at ${location} leaves its range, and the library's debug mode finds an element that is less than itself`,
      "compare with < or >, and never with <= or >=: equal elements must give false",
    ),
  "letter-case": (share: Share) =>
    cause(
      "letter-case",
      `only the case of letters differs, on ${ofAll(share)} wrong answers`,
      "print it as the statement does. If the judge takes either case, add the line `ignore case` to the format",
    ),
  "missing-flush": ({ held }: { held: string }) =>
    cause(
      "missing-flush",
      `both sides waited, and it wrote ${quoted(held)} only once its input was closed`,
      "flush after each line: endl, fflush(stdout), flush=True or out.flush(). If it does, it reads where it should write",
    ),
  "narrow-long": ({ lines }: { lines: number[] }) =>
    cause(
      "32-bit-long",
      `Codeforces judges on Windows, where \`long\` has 32 bits. Built that way it prints this, and here it prints another answer`,
      `write \`long long\`, \`LL\` and \`%lld\`, on line ${someOf(lines.map(String))}`,
    ),
  nondeterministic: ({ passes, others, runs }: { passes: number; others: number; runs: number }) =>
    cause(
      "nondeterministic",
      `on this same input, it ${passes > 0 ? `passed ${passes}` : `failed in another way on ${others}`} of ${runs} more runs`,
      "look for an unseeded random number, a variable that is never set, the order of a hash set, or a thread",
    ),
  "stale-state": ({ tests }: { tests: number }) =>
    cause(
      "stale-state",
      `each of these ${tests} test cases is right when it runs alone`,
      "reset every array, container and total before each test case, and read the whole of a test case before leaving it",
    ),
  uninitialised: ({ isHeap }: { isHeap: boolean }) =>
    cause(
      "uninitialised",
      `on this input, it prints one answer when ${isHeap ? "new memory is" : "local variables are"} filled with zeros, and another with a pattern`,
      isHeap
        ? "clear what `new` or `malloc` gives, or use a vector"
        : "give every local variable and array a value before it is read",
    ),
  "known-bug": ({ id, asIf, mend, ...share }: Share & { id: string; asIf: string; mend: string }) =>
    cause(id, answersAsIf(asIf, share), mend),
  "value-off-by-one": ({ names: [name], by, ...share }: Named & Share & { by: bigint }) =>
    cause(
      "off-by-one",
      answersAsIf(`${name} were ${name} ${by > 0n ? "+" : "−"} 1`, share),
      `wherever ${name} is used, check < against <=, and where counting starts`,
    ),
  "end-left-off": (facts: Named & Share & { isLast: boolean; isString: boolean }) => {
    const end = facts.isLast ? "last" : "first";
    const list = `${facts.isString ? "characters of " : ""}${facts.names[0]}`;
    const evidence = answersAsIf(`the ${end} of the ${list} were missing`, facts);
    return cause(
      "off-by-one",
      evidence,
      facts.isLast
        ? "check where the loop ends, and what is left to do after it"
        : "check where the loop starts, and what is set before it",
    );
  },
  "size-limit": ({
    names: [name],
    size,
    touchesBadMemory,
    ...contrast
  }: Named & Contrast & { size: bigint; touchesBadMemory: boolean }) =>
    cause(
      "size-limit",
      `right on all ${contrast.right} further tests with ${name} = ${size - 1n}, wrong on ${ofAll(contrast)} with ${name} = ${size}`,
      touchesBadMemory
        ? `size every array for the largest ${name}, with room for index ${name} and a string's final 0`
        : `look for what changes at ${name} = ${size}: a branch that tests ${name}, a loop's bound, or an array's size`,
    ),
  modulo: ({ modulus, isNegative, ...share }: Share & { modulus: string; isNegative: boolean }) =>
    cause(
      "modulo",
      `${ofAll(share)} wrong answers are off by a multiple of ${modulus}, and this one is ${isNegative ? "negative" : "not reduced"}`,
      isNegative
        ? `after a subtraction, add ${modulus} and take the remainder again`
        : "take the remainder once more, after the last sum or product",
    ),
  ceiling: ({ printed, limit, wrong }: Share & { printed: bigint; limit: bigint }) =>
    cause(
      "small-infinity",
      `it prints ${printed} on all ${wrong} further tests that it gets wrong, and each has an answer past ${limit}`,
      "raise the infinity, or the search's upper bound, past every answer",
    ),
  "wrapped-answer": ({ bits, wrong }: Share & { bits: number }) =>
    narrowAnswer(
      bits,
      `the answer wraps at ${bits} bits: all ${wrong} wrong answers are off by a multiple of 2^${bits}`,
    ),
  "wrapped-before-halving": ({ bits, wrong }: Share & { bits: number }) =>
    narrowAnswer(
      bits,
      `a product wraps at ${bits} bits before it is halved: all ${wrong} wrong answers are off by a multiple of 2^${bits - 1}`,
    ),
  "bounded-answer": ({ bits, wrong }: Share & { bits: number }) =>
    narrowAnswer(
      bits,
      `right on answers up to 2^${bits - 1}, and on none past it; all ${wrong} wrong ones fit ${bits} bits`,
    ),
  "rounded-answer": ({ bits, wrong }: Share & { bits: bigint }) =>
    cause(
      "float-precision",
      `all ${wrong} wrong answers are past 2^${bits}, and wrong only in their last digits`,
      "keep it in integers, which in JavaScript means bigint: pow, sqrt and / may go through floating point",
    ),
  "narrow-input": ({
    names: [name],
    power,
    edge,
    ...contrast
  }: Named & Contrast & { power: bigint; edge: bigint }) =>
    cause(
      power === 53n ? "float-precision" : "int32-overflow",
      `${name} is held in ${power === 53n ? "a double" : power === 32n ? "32 unsigned bits" : "32 bits"}: right on all ${contrast.right} further tests below ${edge === 2n ** power ? `2^${power}` : edge}, wrong on ${ofAll(contrast)} above`,
      `keep ${name} in ${power === 53n ? "a 64-bit integer or a bigint" : "64 bits: its type, and any cast, shift or loop over its bits"}`,
    ),
  "narrow-result": ({
    sign,
    names,
    bits,
    ...contrast
  }: Named & Contrast & { sign: "*" | "+"; bits: bigint }) => {
    const result =
      names.length > 1
        ? names.join(` ${sign} `)
        : `a ${sign === "*" ? "product" : "sum"} of two of ${names[0]}`;
    const [type, edge] = bits === 53n ? ["a double", bits] : [`${bits} bits`, bits - 1n];
    return cause(
      bits === 53n ? "float-precision" : `int${bits}-overflow`,
      `${result} is held in ${type}: wrong on ${ofAll(contrast)} further tests just past 2^${edge}, and right on all ${contrast.right} just below`,
      {
        32: `widen an operand first, as in 1LL * a ${sign} b`,
        53: "work it out in 64-bit integers or bigints",
      }[Number(bits)] ?? "take the remainder of each factor before multiplying, or use 128 bits",
    );
  },
  "rounded-value": ({ names: [name], power, ...contrast }: Named & Contrast & { power: number }) =>
    cause(
      "float-precision",
      `${name} is rounded on the way: the last digits are wrong on ${ofAll(contrast)} further tests beside a power of two from 2^${power} on, and right on all ${contrast.right} smaller ones`,
      "keep it in integers, since / and log may go through a double. To round a quotient up, divide a + b - 1 by b",
    ),
  "rounded-root": ({ names: [name], ...contrast }: Named & Contrast) =>
    cause(
      "float-precision",
      `the root of ${name} is rounded: wrong on ${ofAll(contrast)} further tests beside a square past 2^52, and right on all ${contrast.right} that are smaller or far from one`,
      "use an integer square root, such as math.isqrt, or correct the result in integers",
    ),
  "printed-infinity": ({ printed, wrong }: Share & { printed: string }) =>
    cause(
      "unreachable-forgotten",
      `it prints ${printed} instead of -1, on all ${wrong} further tests that it gets wrong`,
      "print -1 where the result is still the infinity",
    ),
  unreached: (facts: Contrast & { where: string }) =>
    cause("unreachable-forgotten", unreached(facts), TEST_UNREACHED),
  "small-infinity": ({
    names: [name],
    from,
    below,
    ...facts
  }: Named & Contrast & { where: string; from: bigint; below: number }) =>
    cause(
      "small-infinity",
      `its infinity is about ${from}. From that ${name} on: ${unreached(facts)}. Below it: right on all ${below}`,
      TEST_UNREACHED,
    ),
};

export type Cause = Tagged<typeof CAUSES>;

export const describeCause = (found: Cause): CauseText => inWords(CAUSES, found);
