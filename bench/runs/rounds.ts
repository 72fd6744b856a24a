/** How many processes each row gets. An interval takes six. */
export const QUICK_ROUNDS = 3;
export const FULL_ROUNDS = 7;
/** The fewest with which an interval leaves out the slowest and the fastest process. */
export const CAREFUL_ROUNDS = 9;
export const MAX_ROUNDS = 100;
