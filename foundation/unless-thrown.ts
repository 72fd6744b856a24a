/** Deals with one kind of error, and passes any other on. */

type ErrorKind<Kind> = new (...parts: never[]) => Kind;

/** For a promise's `catch`. With no `handle`, that kind of error gives nothing. */
export function onError<Kind, Result = undefined>(
  kind: ErrorKind<Kind>,
  handle?: (error: Kind) => Result,
): (error: unknown) => Result {
  return (error) => {
    if (!(error instanceof kind)) throw error;
    return handle?.(error) as Result;
  };
}

/** The task's result, or nothing where it throws this kind of error. */
export function unlessThrown<Result>(kind: ErrorKind<unknown>, task: () => Result): Result | undefined {
  try {
    return task();
  } catch (error) {
    return onError(kind)(error);
  }
}
