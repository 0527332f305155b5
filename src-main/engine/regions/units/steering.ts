import { NONE } from '../../base/events/event-queue';
import { atan2, cos, sin } from '../../base/maths';
import { Refusal } from '../../base/refusal';
import type { ViewCone } from '../map/view-cone';
import type { Point } from '../observer';
import type { Dispatcher } from './dispatcher';
import { moment } from './settings/mixture';
import { BLOCKED, HIDDEN, PARKED, type UnitsState } from './state/state';
import { setOut } from './state/trips';
import { pointText } from './terrain/geometry';
import { lengthOf, pointAlong, type UnitRoute } from './terrain/route';
import { wayNow } from './views/frame';
import { nameOf } from './views/story';

/** How many standard deviations of the delays on a way are still plausible. */
const DEVIATIONS = 3;

/**
 * Makes a hidden unit enter the present view after some seconds. It keeps its route if that leads through the view, and
 * is sent there otherwise. The proxy then chooses its delays and does not draw them.
 */
export function steer(state: UnitsState, dispatcher: Dispatcher, id: number, seconds: number | undefined): string {
  const { units } = state;
  const { cone } = dispatcher;
  const name = nameOf(state, id);
  if (seconds === undefined || !Number.isFinite(seconds))
    throw new Refusal('Give the seconds until it enters the view.');
  if (!cone) throw new Refusal('Nobody is watching, so there is no view to enter.');
  if (!state.isHidden(id)) throw new Refusal(`${name} is simulated accurately; only a hidden unit can be steered.`);
  if (units.status[id] === BLOCKED) throw new Refusal(`${name} is blocked by ${nameOf(state, units.other[id])}.`);

  const inView = (point: Point): boolean => cone.touches(...point);
  const own = wayNow(state, id);
  const keepsRoute = units.status[id] === HIDDEN && metresUntil(state, own, inView) < Infinity;
  const way = keepsRoute ? own : routeIntoView(state, [own[0], own[1]], cone);
  if (!way) throw new Refusal(`No way leads from ${name} into the view.`);
  const metres = metresUntil(state, way, inView);
  const toCells = Math.min(
    metresUntil(state, way, (point) => state.isAccurateAt(...point)),
    metres,
  );
  const earliest = metres / units.speed[id];
  const latest = earliest + plausibleDelay(state, id, toCells);
  const [least, most] = [Math.ceil(10 * earliest) / 10, Math.ceil(10 * latest) / 10];
  if (seconds < earliest || seconds > most) {
    const why = seconds < earliest ? 'it would beat its top speed' : 'nothing on its way would hold it up so long';
    throw new Refusal(`${name} can plausibly enter the view in ${least} to ${most} s; in ${seconds} s, ${why}.`);
  }

  if (units.status[id] === HIDDEN) dispatcher.proxy.withdraw(id);
  else {
    dispatcher.seize(id);
    dispatcher.proxy.adopt(id);
  }
  if (!keepsRoute) {
    setOut(state, id, way);
    state.note(id, 'is ordered', NONE);
  }
  const length = lengthOf(way);
  state.appointments.set(id, { time: state.now + seconds, leftAtView: length - metres, leftAtCells: length - toCells });
  dispatcher.proxy.insert(id);
  return `${name} will enter the view at ${pointText(...pointAlong(way, metres))} in ${seconds} s.`;
}

/** An unlucky run of the calibrated delays, and for a unit at rest, the longest rest of its group. */
function plausibleDelay(state: UnitsState, id: number, metres: number): number {
  const { calibration, settings } = state.setup;
  const delays = (calibration.delaysPerKilometre * metres) / 1000;
  const spread = Math.sqrt(delays * moment(calibration.mixture, 2));
  const rest = state.units.status[id] === PARKED ? settings.groups[state.units.group[id]].rest[1] : 0;
  return delays * moment(calibration.mixture, 1) + DEVIATIONS * spread + rest;
}

function metresUntil(state: UnitsState, way: UnitRoute, holds: (point: Point) => boolean): number {
  const step = state.setup.settings.radius / 4;
  for (let metres = 0, length = lengthOf(way); metres < length + step; metres += step) {
    if (holds(pointAlong(way, metres))) return Math.min(metres, length);
  }
  return Infinity;
}

/** Finds a route to the first free point of a fan over the view, trying from its middle outward. */
function routeIntoView({ setup }: UnitsState, from: Point, cone: ViewCone): UnitRoute | undefined {
  const heading = atan2(cone.aheadY, cone.aheadX);
  for (const turn of [0, 0.4, -0.4, 0.8, -0.8]) {
    for (const share of [0.5, 0.3, 0.7, 0.1, 0.9]) {
      const angle = heading + turn * cone.halfAngle;
      const goal: Point = [cone.x + share * cone.range * cos(angle), cone.y + share * cone.range * sin(angle)];
      const route = setup.terrain.isFree(...goal) && setup.router.shortest(...from, ...goal);
      if (route) return route;
    }
  }
  return undefined;
}
