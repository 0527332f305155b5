import type { Refiner } from '../refiner/refiner';
import type { Queue } from './pass';

/** Turns that end by `until` may share an alibi, at most `together` of them. */
export interface Merging {
  until: number;
  together: number;
}

/** The last entry that may share an alibi with `first`. What was kept, told, seen or revealed keeps its own time. */
export function lastOfGroup({ project, link }: Refiner, { entries, claims, merging }: Queue, first: number): number {
  if (!merging) return first;
  const { keep, controlled } = project.settings;
  const mayShare = (index: number): boolean => {
    const { change, end, told, parent } = entries[index];
    const { isSeen, isWitnessed, alsoHolds, events } = claims[index];
    if (change || end > merging.until || parent !== entries[first].parent) return false;
    if (isSeen || isWitnessed || alsoHolds !== true || told?.length) return false;
    return !events.some(({ coarse }) => keep.includes(coarse.name) || controlled.includes(link.coarse.agentOf(coarse)));
  };
  const limit = Math.min(first + merging.together, entries.length);
  let end = first;
  while (end < limit && mayShare(end)) end++;
  return Math.max(end - 1, first);
}
