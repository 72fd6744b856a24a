export const MAX_SIDE = 4096;
export const MAX_QUERIES = 2_000_000;
export const MAX_INTEGER = 2n ** 63n - 1n;
/** What one name in a format may hold, over all its repeats. */
export const MAX_NUMBERS = 5_000_000;
export const MAX_CELLS = MAX_SIDE * MAX_SIDE;

/** Rounds and rows count even when they hold nothing. */
export const MAX_ROWS = MAX_CELLS;

export const MAX_NESTING = 8;
export const MAX_NAMES = 100;
/** Fixed words count too. */
export const MAX_FIELDS = 1000;
export const MAX_OPERANDS = 200;
export const MAX_EXPRESSION_BITS = 512;
/** A large integer, and a number that bounds one, may be up to 10 to this power. */
export const MAX_LARGE_EXPONENT = 1_000_000;
/** The values that one rule may look at, in the largest input. */
export const MAX_RULE_STEPS = 20_000_000;
export const MAX_FORMAT_BYTES = 64 * 1024;
export const MAX_STATEMENT_BYTES = 4 * 1024 * 1024;
export const MAX_INPUT_BYTES = 256 * 1024 * 1024;
