/** Flights from site to site. */
import { MathUtils, Spherical, Vector3 } from 'three';
import type { SiteExtent } from '../../../../../src-main/engine/scene/scene';
import { animate, stopMoving } from '../../../../panels/preview/steering';
import { showSite, useSites } from '../../../../panels/sites/store';
import { play } from '../../../../run/playback';
import { useWorld } from '../../../../run/store';
import { call } from '../../../../shell/bridge/call';
import { currentViewpoint, usePreview } from '../model/store';
import { between, type SiteViewpoint } from '../model/viewpoint';
import { aboveGround, arrivalAt, placeObserver } from './flight';

/**
 * A hop takes `seconds` times the square root of its length in metres, and climbs by the share `arc` of that length.
 */
const HOP = { seconds: 0.19, mostSeconds: 8, arc: 0.16 };
/** On a tour, the observer circles a site by this much, and drifts past one at this speed. */
const STAY = { seconds: 6, radians: 0.5, metresPerSecond: 16 };

interface Leg {
  seconds: number;
  at(share: number): SiteViewpoint;
}

/**
 * Returns a flight that climbs on the way, so that the sites in between stay coarse. The head turns the short way
 * round.
 */
export function hop(from: SiteViewpoint, to: SiteViewpoint): Leg {
  const [start, end] = [new Vector3(...from.at), new Vector3(...to.at)];
  const metres = start.distanceTo(end);
  const [first, last] = [from, to].map(({ at, lookAt }) =>
    new Spherical().setFromVector3(new Vector3(...lookAt).sub(new Vector3(...at))),
  );
  const swing = MathUtils.euclideanModulo(last.theta - first.theta + Math.PI, 2 * Math.PI) - Math.PI;
  return {
    seconds: Math.min(HOP.mostSeconds, HOP.seconds * Math.sqrt(metres + Math.abs(swing) * 40)),
    at(time) {
      if (time >= 1) return to;
      const share = MathUtils.smoothstep(time, 0, 1);
      const at = start.clone().lerp(end, share);
      at.y += Math.sin(share * Math.PI) * metres * HOP.arc;
      const gaze = new Vector3().setFromSphericalCoords(
        MathUtils.lerp(first.radius, last.radius, share),
        MathUtils.lerp(first.phi, last.phi, share),
        first.theta + swing * MathUtils.smoothstep(time, 0, 0.55),
      );
      return { at: at.toArray(), lookAt: gaze.add(at).toArray() };
    },
  };
}

function circling({ at, lookAt }: SiteViewpoint): Leg {
  const heart = new Vector3(...lookAt);
  return {
    seconds: STAY.seconds,
    at(time) {
      const angle = STAY.radians * MathUtils.smoothstep(time, 0, 1);
      const eye = new Vector3(...at).sub(heart).applyAxisAngle(new Vector3(0, 1, 0), angle);
      return { at: eye.add(heart).toArray(), lookAt };
    },
  };
}

function drift(from: SiteViewpoint, to: SiteViewpoint): Leg {
  const metres = new Vector3(...from.at).distanceTo(new Vector3(...to.at));
  return { seconds: metres / STAY.metresPerSecond, at: (time) => between(from, to, MathUtils.smoothstep(time, 0, 1)) };
}

/** Flies the legs one after another, until the designer steers. */
function fly(flight: 'hop' | 'tour', legs: Iterator<Leg>): void {
  stopMoving();
  usePreview.setState({ flight });
  useSites.setState({ followsObserver: true });
  let [leg, begun] = [legs.next(), 0];
  animate((elapsedMs) => {
    if (leg.done || usePreview.getState().flight !== flight) return false;
    const share = Math.min(1, (elapsedMs - begun) / 1000 / (leg.value.seconds || 1e-3));
    usePreview.setState({ moved: aboveGround(leg.value.at(share)) });
    if (share === 1) [leg, begun] = [legs.next(), elapsedMs];
    if (leg.done) usePreview.setState({ flight: undefined });
    return !leg.done;
  });
}

/** Flies to a site, and makes it the one that all panels show. */
export function visitSite(name: string): void {
  const site = useWorld.getState().country?.sites.find((each) => each.name === name)?.scene.site;
  const from = currentViewpoint();
  if (!site || !from) return;
  fly('hop', [hop(from, arrivalAt(site, from))].values());
  void showSite(name);
}

/**
 * Starts or stops a tour. It follows the stored path at a pace for watching, or visits each site in turn if there is no
 * path. The world plays meanwhile.
 */
export async function toggleTour(): Promise<void> {
  if (usePreview.getState().flight === 'tour') return placeObserver(currentViewpoint());
  const { path } = await call('world.repertoire');
  const { country, site: chosen } = useWorld.getState();
  const sites = country?.sites.map(({ scene }) => scene.site) ?? [];
  const stored = path.flatMap(({ at, lookAt }) => (at && lookAt ? [{ at, lookAt }] : []));
  // The path is taken up at the point that looks nearest to the chosen site.
  const misses = stored.map(({ lookAt: [x, , z] }) =>
    Math.hypot(x - sites[chosen].centre[0], z - sites[chosen].centre[1]),
  );
  const first = misses.indexOf(misses.reduce((least, miss) => Math.min(least, miss), Infinity));
  void play();
  fly('tour', first >= 0 ? along(stored.slice(first)) : round([...sites.slice(chosen), ...sites.slice(0, chosen)]));
}

function* along(points: SiteViewpoint[]): Generator<Leg> {
  for (const to of points) {
    const from = currentViewpoint() ?? to;
    yield `${from.lookAt}` === `${to.lookAt}` ? drift(from, to) : hop(from, to);
  }
}

function* round(sites: SiteExtent[]): Generator<Leg> {
  for (const site of sites) {
    const from = currentViewpoint();
    if (!from) return;
    yield hop(from, arrivalAt(site, from));
    yield circling(arrivalAt(site, from));
  }
}
