import type { TurnView } from '../../views';
import type { PlanningWorld } from '../planning-world';
import { indexAtTime } from './seeking';
import { turnView } from './turn-views';

export function timelineView(
  world: PlanningWorld,
  from: number,
  to: number,
  limit: number,
): { turns: TurnView[]; isSample: boolean } {
  const { roots } = world.history;
  let first = indexAtTime(roots, from);
  while (first > 0 && roots[first - 1].start >= from) first--;
  const count = Math.min(indexAtTime(roots, to) + 1, roots.length) - first;
  if (count <= limit)
    return { turns: roots.slice(first, first + count).map((turn) => turnView(world, turn)), isSample: false };
  const sample = Array.from({ length: limit }, (_, index) => roots[first + Math.floor((index * count) / limit)]);
  return { turns: sample.map((turn) => turnView(world, turn, false)), isSample: true };
}
