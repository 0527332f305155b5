export interface RestoredRuns {
  /** The names of the branches that came back. */
  names: string[];
  /** The one that was on show, if any was. */
  shownId?: number;
  /** Where a file is kept that is damaged or of a newer format. */
  setAside?: { path: string; isNewer: boolean };
}

/** Keeps directed runs in the profile while their project is closed. The world's worker must hold that project. */
export interface RunsArea {
  keep(args: { root: string }): void;
  /** Adds the kept runs as branches, unless the worker already has them. */
  restore(args: { root: string }): RestoredRuns;
}

declare module './contract' {
  interface Areas {
    runs: RunsArea;
  }
}
