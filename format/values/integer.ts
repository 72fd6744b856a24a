const NUMBER = /^([+-]?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const MAX_DIGITS = 40;

/** Reads `12`, `-7`, `2e5` or `2.5e3` exactly, times 10^scale, or says what the word is instead. */
export function readInteger(word: string, scale = 0): bigint | "fraction" | "huge" | "malformed" {
  const match = NUMBER.exec(word);
  if (!match) return "malformed";
  const [, sign, whole, decimals = "", exponent] = match;
  // 1.000 is one in some countries and a thousand in others.
  if (decimals && !exponent && scale === 0) return /[1-9]/.test(decimals) ? "fraction" : "malformed";

  const digits = (whole + decimals).replace(/^0+/, "");
  if (!digits) return 0n;
  const zeros = Number(exponent ?? 0) + scale - decimals.length;
  if (digits.length + zeros > MAX_DIGITS) return "huge";
  if (zeros >= 0) return BigInt(sign + digits + "0".repeat(zeros));
  return /[1-9]/.test(digits.slice(zeros)) ? "fraction" : BigInt(sign + digits.slice(0, zeros));
}
