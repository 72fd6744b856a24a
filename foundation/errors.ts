/** The run could not be made, for a reason that the user can fix. The message is all they need. */
export class UserError extends Error {
  override name = "UserError";
}

export class InputError extends UserError {
  override name = "InputError";

  constructor(
    readonly line: number,
    reason: string,
  ) {
    super(`line ${line}: ${reason}`);
  }
}

export class FormatError extends UserError {
  override name = "FormatError";

  constructor(
    readonly line: number,
    readonly column: number,
    reason: string,
  ) {
    super(`line ${line}, column ${column}: ${reason}`);
  }
}

/** Quotes a piece of the user's text in a message, cut to a length that fits a line. */
export function quoted(text: string): string {
  return `\`${text.length > 30 ? `${text.slice(0, 29)}…` : text}\``;
}

/** Looks a name up, and lists the valid ones when it is not there. */
export function choose<Choice>(kind: string, name: string, choices: Record<string, Choice>): Choice {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new UserError(`unknown ${kind} ${quoted(name)}. Choose from: ${Object.keys(choices).join(", ")}`);
}
