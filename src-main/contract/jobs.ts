export interface JobsArea {
  /** Asks a call to stop. It is `urgent` where a user waits for that, and not merely out of date. */
  stop(args: { id: string; urgent: boolean }): void;
  /** For a user's Stop: replaces the area's worker unless what it is doing, whoever asked for it, ends in a moment. */
  hurry(args: { area: string }): void;
}

declare module './contract' {
  interface Areas {
    jobs: JobsArea;
  }
}
