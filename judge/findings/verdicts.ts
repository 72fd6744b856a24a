/** A verdict or a state, as a judge words it. */
export function verdictInWords(verdict: string): string {
  if (verdict === "pass") return "accepted";
  return verdict.replace("-limit", " limit exceeded").replace("-", " ");
}
