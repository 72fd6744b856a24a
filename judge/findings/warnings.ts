/** What a result has not shown, what came close to a limit, and what the clock cut short. */

import { quoted } from "../../foundation/errors.js";
import { someOf } from "../../foundation/text.js";
import { describeDoubt } from "./doubts.js";
import { inWords, type Tagged } from "./tagged.js";

type Overrun = { seconds: number; limit: number };
type Files = { name: string; output?: string };

const NOT_THE_JUDGE = "but this machine is not the judge";

const ranUnchecked = ({ unchecked, cases }: { unchecked: number; cases: number }): string =>
  unchecked > 0 ? `, so ${unchecked} of ${cases} cases ran for crashes and limits alone` : "";

const WARNINGS = {
  "other-toolchain": ({ name, why, used }: { name: string; why: string; used: string }) =>
    `${why}, so ${name} ran with \`${used}\`, which may be slower`,
  "other-runtime": ({ name, detail, seconds, limit }: Overrun & { name: string; detail: string }) =>
    seconds > limit
      ? `it exceeded a limit (${detail}). Under ${name} it took ${seconds.toFixed(2)} s, which is over the limit of ${limit} s too, ${NOT_THE_JUDGE}`
      : `it exceeded a limit (${detail}), but not under ${name}, where it took at most ${seconds.toFixed(2)} s. Submit it as ${name}, and make its first line \`#!/usr/bin/env pypy3\` to test it so`,
  "narrow-long": ({ isSeen }: { isSeen: boolean }) =>
    `Codeforces judges on Windows, where \`long\` has 32 bits. ${isSeen ? "Built that way, it prints another answer" : "It could not be built that way here"}, so write \`long long\``,
  "short-long-double": () =>
    "on Apple's chips, `long double` is only a double, so it is less precise here than on a judge",
  "near-samples": ({ rules }: { rules: string[] }) =>
    `only inputs like the samples were tried${rules.length > 0 ? `, with ${someOf(rules.map(quoted), 2)}` : ""}. To try all that are valid, check the rules in Python: \`gridbench new rule.py\``,
  "named-files": ({ name, output = "standard output" }: Files) =>
    `${name} needs its input in a file, and wrote to ${output}. That is right only on a judge that asks for files`,
  "other-files": ({ name, output = "standard output", wanted }: Files & { wanted: string }) =>
    `${name} wrote to ${output}, and the judge reads its answer from ${wanted}`,
  "near-time-limit": ({ seconds, limit }: Overrun) =>
    `its slowest run took ${seconds.toFixed(2)} s, over the limit of ${limit} s, ${NOT_THE_JUDGE}`,
  "near-memory-limit": ({ megabytes, limit }: { megabytes: number; limit: number }) =>
    `it used ${Math.ceil(megabytes)} MB of memory, over the limit of ${limit} MB, ${NOT_THE_JUDGE}`,
  "no-sandbox": ({ why }: { why: string }) =>
    `no changed copy of your program was tried, since there is no sandbox here: ${why}. That takes Linux 5.13 with Landlock, and perl`,
  "saved-failure": ({ solution, name, by }: { solution: string; name: string; by?: string }) =>
    `${solution} still fails the saved input ${name}${by ? `, going by the answer of ${by}` : ""}. Hunt with that as --input to see why`,
  "unconfirmed-saved-failure": ({ solution, name }: { solution: string; name: string }) =>
    `${solution} still fails ${name}, which is unconfirmed. If that input is valid, hunt with it as --input. If not, delete it`,
  "submissions-misnamed": ({ folders }: { folders: readonly string[] }) =>
    `the programs in ${someOf(folders)} were not judged. Move them to accepted/, wrong_answer/, time_limit_exceeded/ or run_time_error/`,
  "submissions-not-run": ({ count }: { count: number }) =>
    `${count} of the submissions could not be run here`,
  "left-unchecked": ({ names }: { names: string[] }) =>
    `the first failure ends a check, so it did not come to ${someOf(names)}. Name those with --solver`,
  "hunt-inconclusive": () => "not every solution could be checked in full",
  "over-budget": ({ shape }: { shape: string }) =>
    `it had to be stopped on the shape ${shape}. A longer --budget gives it more time`,
  overridden: ({ settings, by }: { settings: string[]; by: string }) =>
    `${by} decides how submissions are judged, so the ${settings.join(" and the ")} in problem.format must be stated there to count`,
  "helper-left-out": ({ note }: { note: string }) => note,
  "nothing-compared": () =>
    "there was nothing to compare its answers with. That takes tests with answers, or another solution that agrees",
  "tests-skipped": ({ count }: { count: number }) =>
    `a helper skipped ${count} of the tests as not valid. Fix the test, or the helper`,
  "tests-unanswered": ({ count }: { count: number }) =>
    `${count} of the tests had no answer to compare with. Save one beside each, or add a brute force or a second accepted submission that is quick enough`,
  "no-sanitizers": () => "the compiler could not build with sanitizers, so undefined behaviour may go unseen",
  "fork-differed": () =>
    "a program behaved differently in a fork server, so each later case got a process of its own. That is slower, and changes no verdict",
  "unseeded-generator": ({ isRandom }: { isRandom: boolean }) =>
    `the generator ignores the seed that it is given as an argument: ${isRandom ? "one seed gave two different inputs" : "seven seeds gave one and the same input"}. Seed its random numbers with that argument`,
  "not-stated": ({ text }: { text: string }) => `the format does not check this: ${text}`,
  "reference-crashed": ({ name, count }: { name: string; count: number }) =>
    `${name} crashed on ${count} inputs. They were skipped, since they may break a rule that the format does not check`,
  "same-source": ({ name }: { name: string }) =>
    `the brute force ${name} is a copy of the program, so only crashes, limits and samples were checked. Write one that solves the problem in the simplest way`,
  "large-skipped": ({ declined, all }: { declined: number; all: number }) =>
    `${declined} of the ${all} largest inputs were skipped as not valid, so mostly small ones were checked. State the rule in the format, or give a generator`,
  "explaining-failed": ({ reason }: { reason: string }) => `the explanation could not be finished: ${reason}`,
  "left-out": ({ name, by }: { name: string; by: string }) =>
    `${name} was left out, since the ${by} refuses it. If it is not valid, delete it`,
  guesses: ({ first, count }: { first: string; count: number }) =>
    `the judge's inputs may differ, since the format says that ${first}${count > 1 ? `, among ${count} such lines` : ""}. Write the true limits there, and delete ${count > 1 ? "those lines" : "that line"}`,
  refusals: ({ count, commonest }: { count: number; commonest: string }) =>
    `the validator refused ${count} other inputs, which were skipped${commonest && `. Most often it said: ${commonest}`}`,
  "largest-unchecked": ({ names }: { names: string[] }) =>
    `no answer was checked for the largest values of ${names.join(" and ")}. It takes a solution and a brute force that are both quick on them`,
  "answers-alike": ({
    of,
    answer,
    count,
    total,
  }: {
    of: string;
    answer: string;
    count: number;
    total: number;
  }) =>
    `the right answer was just ${quoted(answer)} for ${count === total ? "all" : `${count} of`} ${total} ${of}, so they tell little. Give a generator, or ${of.endsWith("tests") ? "tests" : "an input in tests/"}, with another answer`,
  "part-verified": () => "only a part of the package was judged. A plain `gridbench verify` judges all of it",
  "not-all-judged": () =>
    "a wrong submission was not run on the tests after its first failure, though this package expects a verdict of those too. A plain `gridbench verify` runs them",
  narrowed: () => "every input within --range was tried, and none outside it",
  "opening-unfinished": ({ shapes }: { shapes: string[] }) =>
    `it stopped before ${shapes.length > 0 ? `these kinds of input had run at the largest size: ${someOf(shapes, 4)}` : "the last of the largest inputs"}. More --cases, or a longer --time in a hunt, goes further`,
  shortfall: ({ line }: { line?: number }) =>
    `the largest sizes were not reached: no such input was found${line ? ` for the rule on line ${line}` : ""}. In a hunt, a generator can reach them, and \`gridbench new gen.py\` starts one`,
  "library-defeated": ({ shape, summary }: { shape: string; summary: string }) =>
    `it is past the time limit on ${summary} (${shape}), though many judges have no such input`,
  "also-slow": ({ cases }: { cases: number }) =>
    `it also gets TLE, on case ${cases}. \`gridbench slowest\` shows why`,
  "negative-answer": ({ number, size, answers }: { number: string; size: string; answers: number }) =>
    `it printed ${number} on an input that was too large for the brute force (${size}), though none of the ${answers} right answers is below -1. Look for an overflow`,
  "checker-alone": () =>
    "with no brute force, the checker could not tell whether a valid answer is the best one. Give one with --ref if that matters",
  "checker-lacks-jury": () =>
    "the checker reads the jury's answer, and with no brute force it was given the program's own. Give one with --ref, or start one with `gridbench new brute.py`",
  "no-reference": () =>
    "with no brute force, answers were not checked. Give one with --ref, or start one with `gridbench new brute.py`",
  "slow-reference": (facts: { name: string; limits: [string, bigint][]; unchecked: number; cases: number }) =>
    `${facts.name} ${facts.limits.length > 0 ? `manages only ${facts.limits.map((limit) => limit.join(" up to ")).join(" and ")}` : "was too slow at times"}${ranUnchecked(facts)}. A quicker one would check more`,
  "solver-skipped": ({ name, unchecked }: { name: string; unchecked: number }) =>
    `${name} was skipped on ${unchecked} cases, which would take it too long`,
  "cases-cut": ({ count }: { count: number }) =>
    `the brute force was cut short on ${count} of the earlier cases, so a replay may fail on one of those`,
  "shrinking-cut": ({ count }: { count: number }) =>
    `${count} of the inputs tried in shrinking ran too long and were cut short, so a replay may shrink it otherwise`,
  "few-further-tests": ({ count }: { count: number }) =>
    `a run is slow here, so only ${count} inputs were tried for an explanation`,
  "further-tests-cut": ({ count }: { count: number }) =>
    `${count} of the inputs tried for an explanation ran too long and were cut short, so a replay may explain it otherwise`,
  "explaining-cut": ({ isThorough }: { isThorough: boolean }) =>
    `explaining was cut short${isThorough ? ", so a replay may say more" : ". To go on for longer, hunt again with --explain"}`,
  "shapes-left": ({ left, all }: { left: number; all: number }) =>
    `time ran out before ${left} of the ${all} likeliest kinds of input had run. A longer --time goes further`,
  "strengthening-cut": () =>
    "a step used up its share of the time with inputs left to try, so the same seed may give other tests. A longer --time goes further",
  "mostly-refused": ({ count, first }: { count: number; first: string }) =>
    `${count} inputs could not be used, the first since ${first}. State that rule in the format, or have a gen.py of yours keep it, for more and larger tests`,
  "not-hunted": ({ name, reason }: { name: string; reason: string }) =>
    `${name} could not be stress-tested: ${reason}`,
  "tests-full": ({ count }: { count: number }) => `it stopped at ${count} new tests. Another run adds more`,
  "left-out-near-limit": ({ count }: { count: number }) =>
    `${count} inputs were left out, since an accepted submission is a little over the time limit on them`,
  "one-accepted": ({ name }: { name: string }) =>
    `the new answers are those of ${name} alone. A second accepted submission would check them`,
  "validator-not-run": () =>
    "not every validator of the package could be run, so check the new tests with the package's own tools",

  "answers-are-notes": () =>
    "the package's answer files hold something other than a right output, such as notes for its checker. So no answer can be made for a new input",
  "nothing-to-vary": () =>
    "no test was added, since no new input could be shown to be valid. That takes a format with no guess in it, a generator, or validators that all run here and refuse junk",
  "not-waited-for": ({ name, seconds }: { name: string; seconds: number }) =>
    `${name} took over ${seconds.toFixed(1)} s on a valid input, which was left out. State the time limit, or give a longer --time`,
  "generator-failed": ({ reason }: { reason: string }) => reason,
  "unlisted-tests": ({ folder }: { folder: string }) =>
    `BAPCtools deletes the tests that generators.yaml does not list. To keep the new ones, copy ${folder}/zz-* to generators/added/, and run \`bt generate --add generators/added\``,
  "tests-missing": ({ names }: { names: readonly string[] }) =>
    `the package lacks some of its tests: ${someOf(names)}. Generate them with the package's own tools, or download Polygon's full package for Linux`,
  "identical-tests": ({ names }: { names: string[] }) => `${someOf(names)} are the same test. Keep one`,
  "lax-validator": ({ junk }: { junk: string[] }) =>
    `no input validator refuses ${junk.join(", or ")}, so a test with that mistake would reach the contest`,
  "checker-accepts-nothing": ({ test }: { test: string }) =>
    `the output validator accepts an empty output, as on ${test}. Have it reject an answer that ends too soon`,
  "checker-minds-spaces": ({ change, test }: { change: string; test: string }) =>
    `the output validator rejects a right answer to ${test} once it has ${change}. Have it read words, and not bytes`,

  "no-secret-tests": () =>
    "there is no secret test, so the samples stand in for them. `gridbench strengthen` adds some",
  "no-statement": () => "there is no statement, so the package has only its title. Save one as statement.md",
  "proposed-time-limit": ({ seconds }: { seconds: number }) =>
    `no time limit is stated, so the zip has the ${seconds} s that suits this machine. A line such as \`time 2 s\` in problem.format sets it`,
  "plain-statement": () =>
    "the statement is set as plain text. To typeset it, add problem.pdf for DOMjudge, or problem_statement/problem.en.tex for Kattis",
  "source-as-statement": () =>
    "DOMjudge will show the statement's source, as problem.txt. For a better one, save it as problem.pdf",
  "not-validated": ({ text }: { text: string }) => `the validator does not check this: ${text}`,
  "not-packed": ({ part }: { part: string }) => `left out: ${part}`,

  "packed-untried": ({ note }: { note: string }) => `it is packed as it is, though on this machine ${note}`,
  "needs-checker": () => describeDoubt("checker"),
  "maybe-many-answers": () =>
    "if more than one answer is right, this needs a checker. `gridbench init` reads that from the statement",
  "not-shrunk": () =>
    "with no brute force, it cannot be shrunk or explained. Start one with `gridbench new brute.py`",
  "aims-at-library": () =>
    "this input attacks a library's hash table or sort. Many judges have no such test, but a Codeforces hack may be one",
  "no-growth": ({ isCut }: { isCut: boolean }) =>
    `no growth is given, since ${isCut ? "time ran out. A longer --time goes further" : "too few smaller inputs of this kind could be timed"}`,
};

export type Warning = Tagged<typeof WARNINGS>;

/** Whatever is no warning is passed over, so that a list can be written as conditions. */
export function describeWarnings(warnings: (Warning | false | undefined)[]): string[] {
  return warnings.flatMap((warning) => (warning ? inWords(WARNINGS, warning) : []));
}
