/** The task's result, or nothing where it throws this kind of error. Any other is passed on. */
export function unlessThrown<Result>(
  kind: new (...parts: never[]) => unknown,
  task: () => Result,
): Result | undefined {
  try {
    return task();
  } catch (error) {
    if (error instanceof kind) return undefined;
    throw error;
  }
}
