import type { Failure } from './alibis/history-refiner';
import type { GroundedSimulation } from './grounded-simulation';

/**
 * Finds alibis up to a time without an arrival. Since they are never rewritten and the observer may arrive next, that
 * of the latest turn meets the conditions on arrival if it can.
 */
export function lookBack(world: GroundedSimulation, level: number, until = world.history.time): Failure | undefined {
  const { history, project } = world;
  const latest = history.roots.findLast(({ change }) => !change);
  if (latest && until > latest.start && project.life.arrivals.length > 0) {
    const takeBack = history.markAlibis();
    if (!world.explain({ level, until, isArrival: true })) return undefined;
    takeBack();
  }
  return world.explain({ level, until });
}
