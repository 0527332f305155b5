import { atan2 } from '../../../base/maths';
import { emptyBodies, isWithin } from '../../map/shapes';
import type { Bodies, FrameRequest } from '../../map/views';
import type { Point } from '../../observer';
import { metresGone } from '../proxy/proxy';
import { HIDDEN, type UnitsState } from '../state/state';
import { after, type UnitRoute } from '../terrain/route';

export function levelOf(state: UnitsState, id: number): number {
  return state.isHidden(id) ? 1 : 2;
}

/** The rest of a unit's way, from where it is now. */
export function wayNow(state: UnitsState, id: number): UnitRoute {
  return state.units.status[id] === HIDDEN ? after(state.wayOf(id), metresGone(state, id)) : state.wayOf(id);
}

export function placeOf(state: UnitsState, id: number): Point {
  const [x, y] = wayNow(state, id);
  return [x, y];
}

export function bodiesOf(state: UnitsState, { bounds, limit = Infinity }: FrameRequest): Bodies {
  const { units } = state;
  const all = emptyBodies(state.count);
  const [fine, coarse]: number[][] = [[], []];
  for (let id = 0; id < state.count; id++) {
    const way = units.status[id] === HIDDEN ? wayNow(state, id) : undefined;
    const x = way ? way[0] : units.x[id];
    const y = way ? way[1] : units.y[id];
    if (bounds && !isWithin(bounds, x, y)) continue;
    all.x[id] = x;
    all.y[id] = y;
    all.heading[id] = way ? atan2(way[3] - y, way[2] - x) : atan2(units.aheadY[id], units.aheadX[id]);
    all.level[id] = levelOf(state, id);
    (all.level[id] === 2 ? fine : coarse).push(id);
  }
  const shown = [...evenSample(fine, limit), ...evenSample(coarse, limit - fine.length)];
  const bodies = emptyBodies(shown.length);
  for (const [index, id] of shown.entries()) {
    bodies.ids[index] = id;
    bodies.x[index] = all.x[id];
    bodies.y[index] = all.y[id];
    bodies.heading[index] = all.heading[id];
    bodies.look[index] = units.group[id];
    bodies.level[index] = all.level[id];
  }
  return bodies;
}

function evenSample(ids: number[], most: number): number[] {
  if (ids.length <= most) return ids;
  return Array.from({ length: Math.max(most, 0) }, (_, index) => ids[Math.floor((index * ids.length) / most)]);
}
