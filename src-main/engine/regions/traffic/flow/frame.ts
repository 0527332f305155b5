import { isWithin } from '../../map/shapes';
import type { Bodies, Bounds, FrameRequest, Overlay, OverlayTone } from '../../map/views';
import { moved } from '../city/polyline';
import { LANE_WIDTH } from '../city/street-map';
import { type Lane, Turn } from '../network/network';
import { STEPS_PER_SECOND } from '../town/driving';
import { hasTrips } from '../town/schema';
import { bodiesFrom, type DrawnCar, streetOverlays } from '../views/frame';
import { BEAT, type Car } from './car';
import type { Flow } from './flow';
import { poseOf } from './pose';

/** A road is congested when a car has stood for this many beats so near to its start that no other fits behind it. */
const JAM_BEATS = 5 / BEAT;
const LAMP = { height: 4.5, radius: 0.4 };
const TONES: Record<string, OverlayTone> = { G: 'go', g: 'go', s: 'caution', y: 'caution', r: 'warning' };

/** The index of a car's look: a plain car, one on a round, or one on a trip. */
function lookOf({ town }: Flow, car: Car): number {
  return car.goal
    ? Number(hasTrips(town.settings)) * (1 + Number(town.rounds.length > 0))
    : Number(car.id < town.rounds.length);
}

export function bodiesOf(flow: Flow, { bounds, limit = Infinity }: FrameRequest): Bodies {
  const within: DrawnCar[] = [];
  for (const car of flow.onRoad) {
    const { at, heading } = poseOf(flow, car);
    if (bounds && !isWithin(bounds, at[0], at[1])) continue;
    within.push({ at, heading, car: car.id, look: lookOf(flow, car), isAccurate: car.chassis !== undefined });
  }
  const accurate = within.filter(({ isAccurate }) => isAccurate);
  // A sample goes by the cars' numbers, so that the same ones are in each frame.
  const stride = Math.max(Math.ceil((within.length - accurate.length) / Math.max(limit - accurate.length, 1)), 1);
  const sample = within.filter(({ isAccurate, car }) => !isAccurate && car % stride === 0);
  return bodiesFrom(accurate.concat(sample).slice(0, limit));
}

export function overlaysOf(flow: Flow, isLit: Uint8Array, request: FrameRequest): Overlay[] {
  const { town, claims, navigator, log, now, beat } = flow;
  const { network, driving } = town;
  const isFull = (lane: Lane): boolean => {
    const last = claims.last(lane);
    const isLong = lane.storage > 3 * driving.spacing;
    return isLong && !!last && last.position < 2 * driving.spacing && beat - last.car.standingSince >= JAM_BEATS;
  };
  const overlays = streetOverlays(town, request, {
    now,
    isLit: (cell) => isLit[cell] === 1,
    isJammed: (road) =>
      navigator.closed.has(road) || [0, 1].some((back) => network.links.get(2 * road + back)?.entries.some(isFull)),
    proxyEvents: () =>
      log.since(now - STEPS_PER_SECOND + 1).flatMap(({ time, place, detail }) => {
        const turn = place >= 0 && detail === 1 ? network.tracks[place] : undefined;
        return turn instanceof Turn && turn.isInJunction ? [{ time, link: turn.to.link.id }] : [];
      }),
  });
  return request.layers?.includes('lights') ? overlays.concat(lightsOf(flow, request.bounds)) : overlays;
}

/** Hangs a lamp beyond each stop line. A lane whose turns are shown different colours has one for each. */
function lightsOf({ town, lights }: Flow, bounds: Bounds | undefined): Overlay[] {
  const circles = new Map<OverlayTone, number[]>(Object.values(TONES).map((tone) => [tone, []]));
  for (const lane of new Set(town.signals.flat().map(({ from }) => from))) {
    if (bounds && !isWithin(bounds, ...lane.end)) continue;
    const [alongX, alongY] = lane.lastDirection;
    const rightwardOf = ({ end }: Turn): number => end[1] * alongX - end[0] * alongY;
    const turns = lane.turns
      .filter(({ light }) => light >= 0)
      .sort((one, other) => rightwardOf(one) - rightwardOf(other));
    const tones = [...new Set(turns.map((turn) => TONES[lights.signalOf(turn)]))];
    const radius = LANE_WIDTH / 2 / tones.length;
    for (const [at, tone] of tones.entries()) {
      const middle = moved(
        moved(lane.end, [alongX, alongY], radius),
        [-alongY, alongX],
        (2 * at + 1) * radius - LANE_WIDTH / 2,
      );
      circles.get(tone)?.push(...middle, Math.min(radius, LAMP.radius));
    }
  }
  return Array.from(circles, ([tone, all]) => ({
    layer: 'lights',
    form: 'dots',
    height: LAMP.height,
    tone,
    circles: Float32Array.from(all),
  }));
}
