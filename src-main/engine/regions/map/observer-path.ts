import { atan2 } from '../../base/maths';
import type { Point } from '../observer';
import type { ObserverSettings } from './schema';
import type { Viewpoint } from './views';

const DEGREES = 180 / Math.PI;

/**
 * Returns the observer's viewpoint at a time, or `undefined` without a path. Before and after the path, the observer
 * stands still.
 */
export function viewpointOnPath(observer: ObserverSettings, worldTime: number): Viewpoint | undefined {
  const { path, loop, range, fieldOfView } = observer;
  if (path.length === 0) return undefined;
  const end = path[path.length - 1].time;
  const time = loop && end > 0 ? worldTime % end : worldTime;
  let index = path.length - 1;
  while (index > 0 && path[index].time > time) index--;
  const from = path[index];
  const to = path[Math.min(index + 1, path.length - 1)];
  const share = to.time > from.time ? Math.max((time - from.time) / (to.time - from.time), 0) : 0;
  const at: Point = [from.at[0] + share * (to.at[0] - from.at[0]), from.at[1] + share * (to.at[1] - from.at[1])];
  const turn = from.heading === undefined || to.heading === undefined ? 0 : shortestTurn(to.heading - from.heading);
  return { at, heading: (from.heading ?? lastCourse(path, index)) + share * turn, range, fieldOfView };
}

export function shortestTurn(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** The way that the observer moves from a point on, or else the way that it last moved. */
function lastCourse(path: ObserverSettings['path'], index: number): number {
  for (let from = Math.min(index, path.length - 2); from >= 0; from--) {
    const dx = path[from + 1].at[0] - path[from].at[0];
    const dy = path[from + 1].at[1] - path[from].at[1];
    if (dx !== 0 || dy !== 0) return atan2(dy, dx) * DEGREES;
  }
  return 0;
}
