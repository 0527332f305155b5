import { MathUtils, Vector3 } from 'three';
import { useWorld } from '../../world/store';
import { currentScene, currentViewpoint, usePreview } from '../store';
import { levelRings } from './level-rings';
import { animate, holdKey, type Steering, stopMoving } from './steering';
import {
  atDistance,
  between,
  centreOf,
  distanceToSite,
  facingSite,
  stepped,
  turned,
  type Viewpoint,
} from './viewpoint';

const FLIGHT_MS = 4500;
/** A flight to the site ends this many of its radii away, looking down at this slope. */
const ARRIVAL = { radii: 2, slope: 0.55, leastMetres: 3 };
const TURN_RADIANS_PER_SECOND = 1.1;

/** Puts the observer somewhere at once, which ends any flight. `undefined` is its start. */
export function placeObserver(moved: Viewpoint | undefined): void {
  stopMoving();
  usePreview.setState({ moved });
}

/** Flies close enough for the finest level, if nothing hides the site from there. */
export function flyToSite(): void {
  const [scene, from, { world }] = [currentScene(), currentViewpoint(), useWorld.getState()];
  if (!scene || !from || !world) return;
  const finest = levelRings(world, 1).at(-1)?.starts ?? Infinity;
  const metres = Math.max(ARRIVAL.leastMetres, Math.min(scene.site.radius * ARRIVAL.radii, finest * 0.8));
  const centre = centreOf(scene.site);
  const outward = new Vector3(...from.at).sub(centre).setY(0).normalize().setY(ARRIVAL.slope);
  flyTo(from, facingSite(outward.setLength(metres).add(centre).toArray(), scene.site));
}

/** Flies back to the start, and on beyond the proximity range where the start is inside it. */
export function flyAway(): void {
  const [scene, from, { world }] = [currentScene(), currentViewpoint(), useWorld.getState()];
  if (!scene || !from || !world) return;
  const isFar = distanceToSite(scene.observer, scene.site) >= world.proximityRange;
  flyTo(from, isFar ? scene.observer : atDistance(scene.observer, scene.site, world.proximityRange * 1.02));
}

/** Returns whether the key is one that steers. */
export function pressKey(code: string): boolean {
  return holdKey(code, steer);
}

/** Farther from the site, the observer flies faster. */
function steer([ahead, right, up, turnLeft, lookUp]: Steering): void {
  const [scene, viewpoint] = [currentScene(), currentViewpoint()];
  if (!scene || !viewpoint) return;
  const speed = 10 + distanceToSite(viewpoint, scene.site) * 0.3;
  const next = stepped(viewpoint, ahead * speed, right * speed, up * speed);
  usePreview.setState({ moved: turned(next, turnLeft * TURN_RADIANS_PER_SECOND, lookUp * TURN_RADIANS_PER_SECOND) });
}

function flyTo(from: Viewpoint, to: Viewpoint): void {
  stopMoving();
  animate((elapsedMs) => {
    usePreview.setState({ moved: between(from, to, MathUtils.smoothstep(elapsedMs, 0, FLIGHT_MS)) });
    return elapsedMs < FLIGHT_MS;
  });
}
