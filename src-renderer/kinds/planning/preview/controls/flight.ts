import { MathUtils, Vector3 } from 'three';
import type { WorldView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { SiteExtent } from '../../../../../src-main/engine/scene/scene';
import { animate, type Steering, stopMoving } from '../../../../panels/preview/steering';
import { useWorld } from '../../../../run/store';
import { groundAt } from '../model/ground-height';
import { levelRings } from '../model/level-rings';
import { currentScene, currentViewpoint, usePreview } from '../model/store';
import {
  atDistance,
  between,
  centreOf,
  distanceToSite,
  facingSite,
  type SiteViewpoint,
  stepped,
  turned,
} from '../model/viewpoint';

const FLIGHT_MS = 4500;
/** A flight to a site ends `radii` of the site's radii away from it, looking down at `slope`. */
const ARRIVAL = {
  radii: 2,
  slope: 0.55,
  leastMetres: 3,
  radiiInCountry: 1.45,
  slopeInCountry: 0.38,
  raisedInCountry: 0.12,
};
const CLEARANCE_METRES = 8;
const TURN_RADIANS_PER_SECOND = 1.1;

/** Puts the observer somewhere at once, which ends any flight. `undefined` puts it at its start. */
export function placeObserver(moved: SiteViewpoint | undefined): void {
  stopMoving();
  usePreview.setState({ moved: moved && aboveGround(moved), flight: undefined });
}

/** Lifts a viewpoint clear of the hills, without turning it. */
export function aboveGround(viewpoint: SiteViewpoint): SiteViewpoint {
  const { country } = useWorld.getState();
  const [x, y, z] = viewpoint.at;
  const ground = country ? groundAt(country.relief, x, z) : 0;
  const lack = ground + Math.min(CLEARANCE_METRES, ground) - y;
  return lack > 0 ? stepped(viewpoint, 0, 0, lack) : viewpoint;
}

/**
 * Returns a viewpoint on the side of the site that `from` is on. It is close enough for the finest level, unless
 * something hides the site from there.
 */
export function arrivalAt(site: SiteExtent, from: SiteViewpoint): SiteViewpoint {
  const { world, country } = useWorld.getState();
  const finest = (world && levelRings(world, 1).at(-1)?.starts) ?? Infinity;
  const radii = country ? ARRIVAL.radiiInCountry : ARRIVAL.radii;
  const metres = Math.max(ARRIVAL.leastMetres, Math.min(site.radius * radii, finest * 0.8));
  const centre = centreOf(site);
  const slope = country ? ARRIVAL.slopeInCountry : ARRIVAL.slope;
  const outward = new Vector3(...from.at).sub(centre).setY(0).normalize().setY(slope);
  const arrival = facingSite(outward.setLength(metres).add(centre).toArray(), site);
  return country ? turned(arrival, 0, ARRIVAL.raisedInCountry) : arrival;
}

/** The distance from a site's centre beyond which nothing there is near. With an errand level, agents at its rim count. */
export function sightRange({ proximityRange, levels }: WorldView, { radius }: SiteExtent): number {
  return proximityRange + (levels[0].isErrandLevel ? radius : 0);
}

export function flyToSite(): void {
  const [scene, from] = [currentScene(), currentViewpoint()];
  if (scene && from) flyTo(from, arrivalAt(scene.site, from));
}

/**
 * Flies back to the observer's start, or further if the start lies within the proximity range. In a world of several
 * sites, it climbs away from the site.
 */
export function flyAway(): void {
  const [scene, from, { world, country }] = [currentScene(), currentViewpoint(), useWorld.getState()];
  if (!scene || !from || !world) return;
  const range = sightRange(world, scene.site);
  const isFar = distanceToSite(scene.observer, scene.site) >= range;
  if (country)
    flyTo(from, turned(atDistance(arrivalAt(scene.site, from), scene.site, world.proximityRange * 1.4), 0, 0.16));
  else flyTo(from, isFar ? scene.observer : atDistance(scene.observer, scene.site, range * 1.02));
}

/** The observer flies faster the farther it is from the site. In a world of several sites, its height decides. */
export function steer([ahead, right, up, turnLeft, lookUp]: Steering): void {
  const [scene, viewpoint] = [currentScene(), currentViewpoint()];
  if (!scene || !viewpoint) return;
  const speed =
    10 + (useWorld.getState().country ? viewpoint.at[1] * 1.3 : distanceToSite(viewpoint, scene.site) * 0.3);
  const next = stepped(viewpoint, ahead * speed, right * speed, up * speed);
  const moved = aboveGround(turned(next, turnLeft * TURN_RADIANS_PER_SECOND, lookUp * TURN_RADIANS_PER_SECOND));
  usePreview.setState({ moved, flight: undefined });
}

function flyTo(from: SiteViewpoint, to: SiteViewpoint): void {
  stopMoving();
  animate((elapsedMs) => {
    const moved = aboveGround(between(from, to, MathUtils.smoothstep(elapsedMs, 0, FLIGHT_MS)));
    usePreview.setState({ moved, flight: undefined });
    return elapsedMs < FLIGHT_MS;
  });
}
