export interface JobsArea {
  /** Asks a call to stop. It is `urgent` where a user waits for that, and not merely out of date. */
  stop(args: { id: string; urgent: boolean }): void;
}

declare module './contract' {
  interface Areas {
    jobs: JobsArea;
  }
}
