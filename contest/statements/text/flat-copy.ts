/** A copy in which subscripts and exponents have come out level, as from Codeforces: `1≤ai≤105`. */

const POWER_OF_TEN = /(?<![\w.])10([2-9]|1\d)\b(?!\.\d)/g;
const POWER_OF_TWO = /(?<![\w.])2([1-5]\d|6[0-4])\b(?!\.\d)( ?- ?1\b)?/g;
/** As plain numbers these are common bounds, and as powers they are rare. */
const ROUND_NUMBERS = /^(?:240|250|255|256)$/;
const INDEX = String.raw`(?:[ij]|\d\d?)(?:,(?! \d ?[≤<]) ?(?:[jk]|\d)\b|[ij\d])?(?:[-+]1\b)?`;

const LINK = /\b(?:https?:\/\/|www\.)\S+/g;

/** One raised number shows that exponents have survived. A caret elsewhere may be an exclusive or. */
export const hasFlatExponents = (text: string): boolean =>
  !/\b(?:10|2) ?\^ ?[{(]?\d|\d[⁰¹²³⁴-⁹]/u.test(text.replace(LINK, ""));

/** The underscore of a longer word is no subscript. */
export const hasFlatSubscripts = (text: string): boolean =>
  !/(?<![\p{L}\d])\p{L}{1,2}_(?:\{|\w\b)|\p{L}_[{ij\d](?!\p{L})|\$\p{L}\$|\\le/u.test(text.replace(LINK, ""));

/** `a1,a2,…` shows that the subscripts are flat, though someone has put the exponents back. */
export const FLAT_LIST = /\b([A-Za-z])1[, ]+(?:\1)2[, ]+(?:…|\.\.\.)/;

/** MathJax ends the line after each formula. */
export const AFTER_A_FORMULA =
  /(?<=\S)\n(?=[ \u00a0]\S|[ \u00a0]+[—–(]|[,;:)”"'’]|\.(?![. ]*\.)|-\w)(?!:$)/gm;

/** `doubts` hears of each bound that could mean two things. */
export function withExponents(line: string, statement: string, doubts: Set<string>): string {
  const power = (flat: string, base: string, exponent: string, before: string): string => {
    if (!/× ?$/.test(before)) doubts.add(`${flat} was read as ${base}^${exponent}`);
    return `${base}^{${exponent}}`;
  };
  return line
    .replace(POWER_OF_TEN, (flat, exponent, at, text) => power(flat, "10", exponent, text.slice(0, at)))
    .replace(POWER_OF_TWO, (all, exponent, lessOne = "", at, text) => {
      const flat = `2${exponent}`;
      if (lessOne || /< ?$/.test(text.slice(0, at))) return power(flat, "2", exponent, "") + lessOne;
      if (!ROUND_NUMBERS.test(flat)) doubts.add(`${flat} was not read as 2^${exponent}`);
      return all;
    })
    .replace(/(?<=\w\(\w ?[-+] ?1\)) ?2\b/g, "/2")
    .replace(/(?<=[≤<] ?)([A-Za-z])([23])\b/g, (all, name, exponent) =>
      statement.includes(`${name}1`) ? all : `${name}^${exponent}`,
    );
}

export function withSubscripts(line: string, statement: string): string {
  return line
    .replace(
      /\b([A-Za-z])([ij\d][\w,]*?)([, ]+(?:\1[\w,]+?[, ]+)*…[, ]*)\1((?:[ij],? ?)?\w+(?:-\d)?)/g,
      (_, name, first, between, last) =>
        `${name}${first}${between}${name}_{${last.replace(/^([ij])(?=\w)/, "$1,").replace(/(?<=[a-z])([ij])$/, "_$1")}}`,
    )
    .replace(
      new RegExp(String.raw`(?<![\p{L}\d_\x60%'’{])([A-Za-z])(${INDEX})(?![\p{L}\d\x60])`, "gu"),
      "$1_{$2}",
    )
    .replace(/^(?:[A-Za-z][A-Z](?:-1)? ?)+$/, (row) =>
      row.replace(/([A-Za-z])([A-Z](?:-1)?)/g, (all, name, last) =>
        statement.includes(`${name}1`) ? `${name}_{${last}}` : all,
      ),
    )
    .replace(/_\{(\w)\}/g, "_$1");
}
