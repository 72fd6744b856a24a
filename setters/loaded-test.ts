/** A test of a package, with the digests by which its verdicts are cached. */

import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { readFileWithin } from "../foundation/files.js";
import { MAX_INPUT_BYTES } from "../foundation/limits.js";
import { toText, withLineFeeds } from "../foundation/text.js";
import type { Case } from "../generators/case.js";
import { readAnswer } from "../judge/output-text.js";
import { type Group, NO_FLAGS, type PackageTest } from "../judge/package.js";
import { digestOf } from "./verdict-cache.js";

export interface LoadedTest extends Pick<PackageTest, "name" | "group" | "isSample"> {
  readonly bytes: number;
  /** Of its input and its flags. */
  readonly digest: string;
  /** Tests can be too large to hold all at once. */
  read(): Case;
  /** Absent where it has no answer. */
  readonly answerDigest?: string;
  /** Its file has CRLF, a byte order mark or bytes that are not UTF-8, and is read as a clean one. */
  readonly isUnclean?: boolean;
}

export function loadTest({ name, group, isSample, input, answer, flags }: PackageTest): LoadedTest {
  const bytes = (path: string): Buffer => readFileWithin(path, MAX_INPUT_BYTES);
  const saved = bytes(input);
  return {
    name,
    group,
    isSample,
    bytes: saved.length,
    digest: digestOf(hash("sha256", saved), flags ?? NO_FLAGS),
    isUnclean: saved.includes("\r") || saved.indexOf("\ufeff") === 0 || !isUtf8(saved),
    answerDigest: answer && hash("sha256", bytes(answer)),
    read: () => ({
      text: withLineFeeds(toText(bytes(input))),
      answer: answer ? readAnswer(bytes(answer)) : undefined,
      flags,
      isGiven: true,
    }),
  };
}

/** One that is not on disk. It has the digests that it would have there. */
export function candidateTest({ folder: group, flags }: Group, text: string): LoadedTest {
  return {
    name: "",
    group,
    isSample: false,
    bytes: text.length,
    digest: digestOf(hash("sha256", text), flags),
    read: () => ({ text, flags, isGiven: true }),
  };
}

export function withOwnAnswer(test: LoadedTest, answer: Buffer): LoadedTest {
  return { ...test, answerDigest: hash("sha256", answer), read: () => ({ ...test.read(), answer }) };
}

export const smallestFirst = (tests: readonly LoadedTest[]): LoadedTest[] =>
  tests.toSorted((a, b) => a.bytes - b.bytes);
