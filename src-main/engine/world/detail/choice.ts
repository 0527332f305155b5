/**
 * A decision that rested on measured time: from then on a site was held at a level by the budget or for lack of
 * alibis, or was let go. Pass a run's choices to `openWorld`, and the same calls repeat that run on any machine.
 */
export interface Choice {
  /** How many times the levels had been reviewed before it. */
  review: number;
  /** The world time at which it was made. */
  time: number;
  /** The name of the site. It is empty where the choice is a `reach`. */
  site: string;
  /** The level that the site is held at from then on. It is absent once the site is free again. */
  ceiling?: number;
  /** The most agents that the site may have in focus from then on. */
  focusLimit?: number;
  /** It is set where the site took no turns until its alibis were found. */
  paused?: true;
  /** The share of the observer's range within which the maps have bodies from then on. */
  reach?: number;
}
