/** A setter's problem: its tests, its helpers, and submissions that are each meant to get a verdict. Every path in it lies inside it. */

import { realpathSync } from "node:fs";
import { readFileWithin } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import type { HelperFlags } from "../generators/case.js";
import type { Leniency } from "./compare.js";
import type { Test } from "./known-tests.js";
import type { Constants } from "./programs/build/constants.js";
import type { RunFailure } from "./programs/solution.js";
import type { Limits } from "./statement.js";

export interface Package {
  readonly kind: "kattis" | "polygon" | "folder";
  readonly path: string;
  readonly name: string;
  readonly statement?: string;
  /** In the order in which a judge runs them. */
  readonly tests: readonly PackageTest[];
  /** Some validator must refuse each of these. */
  readonly invalidTests?: readonly PackageTest[];
  /** The names of the tests that it speaks of, and does not have. */
  readonly missingTests: readonly string[];
  /** The accepted ones first, and of those the one whose answers are trusted most. */
  readonly submissions: readonly Submission[];
  /** The folders of programs whose names stand for no verdict. */
  readonly misnamed?: readonly string[];
  readonly validators: readonly HelperFile[];
  /** It has one that cannot be run, so the others prove no input valid. */
  readonly lacksValidator?: boolean;
  readonly checker?: HelperFile;
  readonly interactor?: HelperFile;
  /** Why no answer can be judged, where it calls for one of those two that cannot be run. */
  readonly missingJudge?: string;
  /** What stands in its programs and its statement for each `{{name}}`. */
  readonly constants?: Constants;
  /** Without a time limit of its own, it has the one that its accepted submissions call for. */
  readonly limits: Partial<Limits>;
  readonly margins: TimeMargins;
  readonly leniency?: Leniency;
  /** The group with the widest limits, which gets every new test. */
  readonly secret: Group;
  /** The other groups of secret tests. */
  readonly subtasks: readonly Group[];
  /** Each part of it that is not supported, in a sentence. */
  readonly unsupported: readonly string[];
}

export interface Group {
  readonly folder: string;
  /** Those that the helpers get for its tests. */
  readonly flags: HelperFlags;
}

export interface PackageTest {
  /** Within the package, as are the names of submissions. */
  readonly name: string;
  readonly input: string;
  readonly answer?: string;
  readonly group: string;
  readonly isSample: boolean;
  readonly flags?: HelperFlags;
}

export interface HelperFile {
  readonly path: string;
  /** The tool that it was written for. Otherwise it is called as testlib's are. */
  readonly madeFor?: "kattis" | "polygon";
  /** By which a group may give it flags of its own. */
  readonly name?: string;
}

export interface Submission {
  readonly name: string;
  readonly path: string;
  readonly expected: Expectation;
  /** What the package's own tools run it with, where that is not its language's usual command. */
  readonly runtime?: string;
}

export type Failing = RunFailure | "wrong-answer";

export interface Expectation {
  /** As the package words it. */
  readonly label: string;
  /** The ways in which it may fail. */
  readonly failures: readonly Failing[];
  readonly mayPass?: boolean;
  /** Every failure must be one of those. Otherwise only the first counts. */
  readonly isStrict?: boolean;
  /** The samples are worth nothing, so they do not decide how it fails. */
  readonly ignoresSamples?: boolean;
}

/** The limit is this many times what the slowest accepted submission takes, and a slow one must take that many times the limit. */
export interface TimeMargins {
  readonly accepted: number;
  readonly slow: number;
  /** The limit is a multiple of this. */
  readonly resolution: number;
}

export const USUAL_MARGINS: TimeMargins = { accepted: 2, slow: 1.5, resolution: 1 };
export const NO_FLAGS: HelperFlags = { validator: [], checker: [] };
export const SECRET_FOLDER = "data/secret";

export const ANY_FAILURE: Failing[] = [
  "wrong-answer",
  "time-limit",
  "runtime-error",
  "memory-limit",
  "output-limit",
];

export const isAccepted = ({ expected }: Submission): boolean => expected.failures.length === 0;

export const isMeantToBeSlow = ({ expected }: Submission): boolean =>
  !expected.mayPass && expected.failures.join() === "time-limit";

/** A test that several groups share comes once. The samples come first, and then the others from the smallest. */
export function testsOf({ tests }: Package): Test[] {
  const distinct = new Map(tests.toReversed().map((test) => [realpathSync(test.input), test]));
  const read = [...distinct.values()].reverse().map(({ input, answer, isSample, flags }) => ({
    name: input,
    input: readFileWithin(input, MAX_INPUT_BYTES),
    answer: answer === undefined ? undefined : readFileWithin(answer, MAX_INPUT_BYTES),
    isSecret: !isSample,
    flags,
  }));
  const rank = ({ isSecret, input }: Test): number => (isSecret ? 1 + input.length : 0);
  return read.sort((a, b) => rank(a) - rank(b));
}
