/** How a real or a word is read and printed. Its column holds an integer: the real times 10^decimals, or the word's place. */

import { quoted } from "../../foundation/errors.js";
import { readInteger } from "./integer.js";
import { ascending, exactly, hull, magnitude, type Range } from "./ranges.js";

export interface Spelling {
  /** Completes "expected…". */
  readonly expected: string;
  read(word: string): bigint | undefined;
  format(stored: bigint): string;
  /** As a library solver gets it. */
  toValue(stored: bigint): number | bigint | string;
  readonly decimals?: number;
  /** For a choice, the word of each place, and what it stands for in an expression: its number, or its word's code. */
  readonly words?: readonly string[];
  readonly meanings?: readonly bigint[];
  readonly isWord?: boolean;
}

/** A plain integer has no spelling. */
interface Spelt {
  readonly spelling?: Spelling;
}

export function realSpelling(decimals: number): Spelling {
  const format = (stored: bigint): string => {
    const digits = String(magnitude(stored)).padStart(decimals + 1, "0");
    return `${stored < 0n ? "-" : ""}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  };
  return {
    decimals,
    expected: `a number with up to ${decimals} decimal${decimals === 1 ? "" : "s"}`,
    format,
    toValue: (stored) => Number(format(stored)),
    read(word) {
      const value = readInteger(word.replace(/^([+-]?)\./, "$10."), decimals);
      return typeof value === "bigint" ? value : undefined;
    },
  };
}

/** A word or a character as a number, so that one comparison serves for all. A character's code is its own. */
export function codeOf(word: string): bigint {
  return BigInt(`0x0${Buffer.from(word).toString("hex")}`);
}

/** A choice of plainly written numbers is a number, and any other is a word. */
export function choiceSpelling(choices: string[]): Spelling {
  const isWord = !choices.every((word) => /^(?:0|-?[1-9]\d*)$/.test(word));
  const words = isWord ? choices : choices.toSorted((a, b) => ascending(BigInt(a), BigInt(b)));
  const places = new Map(words.map((word, place) => [word, BigInt(place)]));
  const areSafe = words.every((word) => Number.isSafeInteger(Number(word)));
  const format = (stored: bigint): string => words[Number(stored)];
  return {
    isWord,
    words,
    meanings: words.map(isWord ? codeOf : BigInt),
    expected: words.map(quoted).join(" or "),
    read: (word) => places.get(word) ?? (isWord ? undefined : places.get(String(readInteger(word)))),
    format,
    toValue: (stored) =>
      isWord ? format(stored) : areSafe ? Number(format(stored)) : BigInt(format(stored)),
  };
}

export function formatValue({ spelling }: Spelt, stored: bigint | number): string {
  return spelling ? spelling.format(BigInt(stored)) : String(stored);
}

/** The stored value of a word, if the field can have such a word at all. */
export function readValue({ spelling }: Spelt, word: string): bigint | undefined {
  const value = spelling ? spelling.read(word) : readInteger(word);
  return typeof value === "bigint" ? value : undefined;
}

/** What a stored value stands for. */
export function meaningOf({ spelling }: Spelt, stored: bigint): bigint {
  return spelling?.meanings ? spelling.meanings[Number(stored)] : stored;
}

export function meaningsOf({ spelling }: Spelt, stored: Range): Range {
  const meanings = spelling?.meanings?.slice(Number(stored.min), Number(stored.max) + 1);
  return meanings?.length ? meanings.map(exactly).reduce(hull) : stored;
}

export function wordOfCode(code: bigint): string {
  const digits = code === 0n ? "" : code.toString(16);
  return Buffer.from(digits.padStart(digits.length + (digits.length % 2), "0"), "hex").toString();
}
