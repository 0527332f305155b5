import { MathUtils, Vector3 } from 'three';
import { useWorld } from '../../world/store';
import { currentScene, currentViewpoint, usePreview } from '../store';
import { levelRings } from './level-rings';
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

/** By `KeyboardEvent.code`: ahead, right, up, turn left, look up. */
const KEYS = new Map([
  ['KeyW', [1, 0, 0, 0, 0]],
  ['KeyS', [-1, 0, 0, 0, 0]],
  ['KeyD', [0, 1, 0, 0, 0]],
  ['KeyA', [0, -1, 0, 0, 0]],
  ['KeyE', [0, 0, 1, 0, 0]],
  ['KeyQ', [0, 0, -1, 0, 0]],
  ['ArrowLeft', [0, 0, 0, 1, 0]],
  ['ArrowRight', [0, 0, 0, -1, 0]],
  ['ArrowUp', [0, 0, 0, 0, 1]],
  ['ArrowDown', [0, 0, 0, 0, -1]],
]);

let request = 0;
const held = new Set<string>();

/** Puts the observer somewhere at once, which ends any flight. `undefined` is its start. */
export function placeObserver(moved: Viewpoint | undefined): void {
  cancelAnimationFrame(request);
  held.clear();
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
  if (!KEYS.has(code)) return false;
  const isFirst = held.size === 0;
  if (held.has(code)) return true;
  held.add(code);
  steer(1 / 30);
  if (isFirst) animate((_, seconds) => held.size > 0 && steer(seconds));
  return true;
}

/** Without a code, releases every key. */
export function releaseKey(code?: string): void {
  if (code === undefined) held.clear();
  else held.delete(code);
}

/** Farther from the site, the observer flies faster. */
function steer(seconds: number): boolean {
  const [scene, viewpoint] = [currentScene(), currentViewpoint()];
  if (!scene || !viewpoint) return false;
  const amount = (axis: number): number =>
    [...held].reduce((sum, code) => sum + (KEYS.get(code)?.[axis] ?? 0), 0) * seconds;
  const speed = 10 + distanceToSite(viewpoint, scene.site) * 0.3;
  const next = stepped(viewpoint, amount(0) * speed, amount(1) * speed, amount(2) * speed);
  usePreview.setState({
    moved: turned(next, amount(3) * TURN_RADIANS_PER_SECOND, amount(4) * TURN_RADIANS_PER_SECOND),
  });
  return true;
}

function flyTo(from: Viewpoint, to: Viewpoint): void {
  held.clear();
  animate((elapsedMs) => {
    usePreview.setState({ moved: between(from, to, MathUtils.smoothstep(elapsedMs, 0, FLIGHT_MS)) });
    return elapsedMs < FLIGHT_MS;
  });
}

/** Runs `step` on each animation frame for as long as it returns true, in place of what ran before. */
function animate(step: (elapsedMs: number, seconds: number) => boolean): void {
  cancelAnimationFrame(request);
  const start = performance.now();
  let last = start;
  const tick = (): void => {
    const now = performance.now();
    if (step(now - start, Math.min(now - last, 200) / 1000)) request = requestAnimationFrame(tick);
    last = now;
  };
  request = requestAnimationFrame(tick);
}
