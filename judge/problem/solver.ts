export interface Solver<Input, Answer> {
  readonly summary: string;
  /** Leaves the input unchanged, and remembers nothing about it. */
  solve(input: Input): Answer;
  /** Present on a solver that is wrong on purpose. */
  readonly bug?: DeclaredBug;
}

export interface DeclaredBug {
  /** The cause that a hunt must give it. */
  readonly cause: string;
  /** The usual way to put it right. */
  readonly mend: string;
}
