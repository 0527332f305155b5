export const EXIT = {
  done: 0,
  /** Unsolvable, an invalid plan, no alibi, refuted. */
  no: 1,
  badInput: 2,
  /** A limit ended it undecided. */
  undecided: 3,
} as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
