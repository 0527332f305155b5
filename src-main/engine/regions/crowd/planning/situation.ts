import { type CrowdGroup, canReach, type Target } from '../model/model';

/** All that a plan depends on. */
export interface Situation {
  group: CrowdGroup;
  cell: number;
  destination: Target;
  /** The facts that hold, as bits. */
  facts: number;
  /** The needs that press, as bits. */
  needs: number;
  /** The amount of each resource. */
  amounts: number[];
  /** The indices of stations that it must do without. */
  unusable?: readonly number[];
}

/**
 * Returns the situation of a member with no luck, no pressing need and middling resources, in the middle of the first
 * origin.
 */
export function usualSituation(group: CrowdGroup): Situation {
  const cell = group.from[0].middle;
  return {
    group,
    cell,
    destination: group.to.find((target) => canReach(group.terrain, cell, target)) ?? group.to[0],
    facts: group.chances.reduce((facts, [bit, share]) => (share === 1 ? facts | bit : facts), group.start),
    needs: 0,
    amounts: group.has.map(([least, most]) => Math.floor((least + most) / 2)),
  };
}
