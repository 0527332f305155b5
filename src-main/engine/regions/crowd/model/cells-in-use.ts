import { areaOf, type CellGrid } from '../maps/grid';
import type { CrowdSettings } from './schema';

/** The cells of stations, and the middle of each area where people start or end: routes must be able to get there. */
export function cellsInUse({ groups, stations, sources, exits }: CrowdSettings, { columns }: CellGrid): number[] {
  const ends = groups.flatMap(({ from, to }): unknown[] => [from, to, ...from, ...to]);
  const named = [...stations, ...sources, ...exits].flatMap(({ at }): unknown[] => at);
  return [...ends, ...named]
    .filter((entry): entry is number[] => Array.isArray(entry) && typeof entry[0] === 'number')
    .map(areaOf)
    .map(([left, top, right, bottom]) => ((top + bottom) >> 1) * columns + ((left + right) >> 1));
}
