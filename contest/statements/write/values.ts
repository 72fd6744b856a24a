/** What follows a field's name in the notation: a range, a choice of words, or an alphabet and a length. */

import { IS_A_GUESS } from "../../../format/model.js";
import { referenceTo } from "../claims/claim.js";
import { charactersFrom } from "../claims/phrases/symbols.js";
import { type FittedField, hasNegatives, isJoined, isText } from "../layout/fit.js";
import type { DraftContext } from "./draft-context.js";

const MAX_GUESSED_WORDS = 6;
const CLASSES = ["az", "AZ", "09"];

const guessed = (what: string, { name }: FittedField): string => `the ${what} of ${name} ${IS_A_GUESS}`;

/** `sides` are the lengths of the list or the grid that it makes up, such as `[n]`. */
export function valuesOfField(context: DraftContext, field: FittedField, sides = ""): string {
  const block = field.path.at(-1);
  const said = symbolsOf(context, field);
  const isSpaced = block?.spacing === "spaces";
  const hasLength = field.isText && !context.ranges.of(field).isGuess;
  // Words with no length of their own are a choice, and the others are strings.
  const areWords = isSpaced && hasLength;
  const isChoice = said && !isJoined(field) && field.tokens.every((token) => said.includes(token));
  if (isChoice && !hasLength && (isSpaced || said.length < 26)) return `${choiceOf(said)}${sides}`;

  if (!field.isText) {
    const [claim] = context.take("decimals", (other) => other.field === field);
    const seen = field.tokens.reduce((most, token) => Math.max(most, token.split(".")[1]?.length ?? 0), 0);
    const decimals = claim?.count ?? seen;
    const { low, high, isGuess, lacksLow } = context.ranges.of(field, decimals);
    // Whatever the draft then allows, the statement allows too.
    if (lacksLow && !hasNegatives(field))
      context.defaults.add(
        `${field.name} starts at ${low.format()} by default, since the statement gives it no lower limit`,
      );
    else if (isGuess) context.guesses.add(guessed("range", field));
    const isCalledReal = /^(?!.*integer).*\breal number/.test(field.sentence ?? "");
    if ((decimals > 0 || isCalledReal) && !claim) context.guesses.add(guessed("precision", field));

    return `${context.format(low, block)}..${context.format(high, block)}${sides}${decimals > 0 ? ` decimals ${decimals}` : ""}`;
  }

  const alphabet =
    said ?? digitsWithin(context, field) ?? guessedAlphabet(context, field, isSpaced && !areWords);
  if (isSpaced && !areWords) return `${choiceOf(alphabet)}${sides}`;
  if (isJoined(field)) return `${quotedAlphabet(alphabet)}${sides}`;
  const { low, high, isGuess } = context.ranges.of(field);
  const isOneLetter = isGuess && field.tokens.every(({ length }) => length === 1);
  if (isGuess && !(isOneLetter && said)) context.guesses.add(guessed("length", field));
  const ends = isOneLetter ? ["1"] : new Set([low, high].map((end) => context.format(end, block)));
  return `${quotedAlphabet(alphabet)}${sides}[${[...ends].join("..")}]${areWords ? " inline" : ""}`;
}

/** What every claim about it allows. A sentence that names only some of its characters cannot be one of them. */
function symbolsOf(context: DraftContext, field: FittedField): string[] | undefined {
  const spells = (symbols: string[], token: string): boolean =>
    symbols.includes(token) || (isText(field) && [...token].every((letter) => symbols.includes(letter)));
  const covers = (symbols: string[]): boolean => field.tokens.every((token) => spells(symbols, token));
  const [first, ...others] = context.take(
    "symbols",
    (claim) => claim.field === field && covers(claim.symbols),
  );
  return first?.symbols.filter((symbol) => others.every(({ symbols }) => symbols.includes(symbol)));
}

/** A row of digits may be bounded as numbers are. */
function digitsWithin(context: DraftContext, field: FittedField): string[] | undefined {
  const [min, max] = context.ranges.interval(referenceTo(field));
  return isJoined(field) && min >= 0 && max <= 9 ? charactersFrom(String(min), String(max)) : undefined;
}

function guessedAlphabet(context: DraftContext, field: FittedField, isWords: boolean): string[] {
  context.guesses.add(guessed("alphabet", field));
  if (isWords) return [...new Set(field.tokens)];
  const seen = [...new Set(field.tokens.join(""))];
  if (seen.length === 0) return charactersFrom("a", "z");
  const classes = CLASSES.map(([first, last]) => charactersFrom(first, last));
  const whole = classes.filter(
    (letters) => letters.filter((letter) => seen.includes(letter)).length > MAX_GUESSED_WORDS,
  );
  return [...new Set([...whole.flat(), ...seen])];
}

function choiceOf(words: string[]): string {
  const numbers = words.map(Number);
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  const isRange = words.every((word) => /^-?\d+$/.test(word)) && max - min + 1 === new Set(numbers).size;
  if (isRange) return `${min}..${max}`;
  return `{${words.map((word) => (/^[\w+-]+$/.test(word) ? word : JSON.stringify(word))).join(",")}}`;
}

function quotedAlphabet(characters: string[]): string {
  const sorted = characters.toSorted().join("");
  let text = sorted.replace(/["\\-]/g, "\\$&");
  for (const [first, last] of CLASSES) {
    const all = charactersFrom(first, last).join("");
    text = text.replace(new RegExp(`[${first}-${last}]{4,}`), (run) =>
      all.includes(run) ? `${run[0]}-${run.at(-1)}` : run,
    );
  }
  return `"${text}"`;
}
