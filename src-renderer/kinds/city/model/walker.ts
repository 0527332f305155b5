/** The observer of a world with maps, who walks through them at eye level. */
import type { Viewpoint } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { CityView, Stand } from '../../../../src-main/engine/studio/city/views';
import type { Steering } from '../../../panels/preview/steering';
import { clamped, stepFrom, widened } from '../../../run/map/bounds';
import { useCity } from '../../../run/map/city';
import { roundedPoint } from '../../../run/map/observer';
import { useWorld, type WorldState } from '../../../run/store';
import { stepTo } from './obstacles';

/** A brisk run, in metres a second, since a designer has a city to cross. */
export const WALKING_SPEED = 5;
const TURN_DEGREES_PER_SECOND = 90;
const EYE_HEIGHT = 1.7;
/** The walker may leave the maps by so many metres. */
const OUTSKIRTS = 100;
/** It stays so many metres behind somebody whom it follows. */
const TAILING_METRES = 4;

type Known = Pick<WorldState, 'city' | 'cityView' | 'observer'>;

/** Where the walker is. A move of which the worker has yet to hear counts already. */
export function walkerOf({ city, cityView, observer }: Known): Viewpoint | undefined {
  if (!city || observer === 'away') return undefined;
  if (typeof observer !== 'object' || !observer.at) return cityView?.viewpoint;
  return { ...city.maps[0].sight, ...cityView?.viewpoint, at: observer.at, heading: observer.heading ?? 0 };
}

export function readingOf({ cityView, observer }: Known): CityView['observer'] {
  return typeof observer === 'object' ? 'placed' : (observer ?? cityView?.observer ?? 'away');
}

export function currentStand(): Stand {
  const state = useWorld.getState();
  const { at, heading } = walkerOf(state) ?? state.city?.sites[state.site]?.stand ?? { at: [0, 0], heading: 0 };
  return { at, heading };
}

/** Puts the walker somewhere by hand, after which it follows nobody. */
export function placeWalker(change: Partial<Stand>): void {
  if (useCity.getState().tails) useCity.setState({ tails: false });
  put({ ...currentStand(), ...change });
}

export function chooseReading(reading: CityView['observer']): void {
  useCity.setState({ tails: false });
  if (reading === 'placed') placeWalker({});
  else useWorld.setState({ observer: reading });
}

/** Walks some metres ahead and to the right, as far as the walls allow, and then turns right by some degrees. */
export function walk(ahead: number, right: number, degrees = 0): void {
  const { city } = useWorld.getState();
  const { at, heading } = currentStand();
  const wanted = stepFrom(stepFrom(at, heading, ahead), heading + 90, right);
  if (city) placeWalker({ at: stepTo(city, at, wanted), heading: heading + degrees });
}

export function steer([ahead, right, , turnLeft, alsoAhead]: Steering): void {
  walk((ahead + alsoAhead) * WALKING_SPEED, right * WALKING_SPEED, -turnLeft * TURN_DEGREES_PER_SECOND);
}

/** Returns a function that keeps the walker behind somebody. It treads in their steps, and so never meets a wall. */
export function tailing(): (subject: Point) => void {
  const steps: Point[] = [];
  return (subject) => {
    const metresTo = ([x, y]: Point): number => Math.hypot(subject[0] - x, subject[1] - y);
    let { at, heading } = currentStand();
    if (steps.length === 0 || metresTo(steps[steps.length - 1]) > 0.02) steps.push(subject);
    while (metresTo(steps[0]) > TAILING_METRES) at = steps.shift() ?? at;
    if (metresTo(at) > 0.5) heading = (Math.atan2(subject[1] - at[1], subject[0] - at[0]) * 180) / Math.PI;
    put({ at, heading });
  };
}

function put({ at, heading }: Stand): void {
  const { city } = useWorld.getState();
  if (!city) return;
  const within = roundedPoint(clamped(at, widened(city.layout.bounds, OUTSKIRTS)));
  useWorld.setState({ observer: { at: within, height: EYE_HEIGHT, heading: Math.round((heading % 360) * 100) / 100 } });
}
