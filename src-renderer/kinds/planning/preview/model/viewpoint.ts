import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from 'three';
import type { SceneLayout, ScenePoint, SiteExtent } from '../../../../../src-main/engine/scene/scene';

export type SiteViewpoint = SceneLayout['observer'];

/** The observer's camera is fixed, so that what it sees does not depend on the size of any panel. */
export const EYE = { degrees: 45, aspect: 1.5, near: 0.25, far: 20_000 };
const LOWEST_HEIGHT = 1;
const FARTHEST = 1_000_000;

export function centreOf({ centre }: SiteExtent): Vector3 {
  return new Vector3(centre[0], 0, centre[1]);
}

export function distanceToSite({ at }: SiteViewpoint, site: SiteExtent): number {
  return centreOf(site).distanceTo(new Vector3(...at));
}

/** How near a site's centre is to the middle of the view: 1 there, and 0 at its left and right edges. */
export function centralityOf({ at, lookAt }: SiteViewpoint, site: SiteExtent): number {
  const eye = new Vector3(...at);
  const edge = Math.atan(Math.tan(MathUtils.degToRad(EYE.degrees / 2)) * EYE.aspect);
  return Math.max(
    1 -
      centreOf(site)
        .sub(eye)
        .angleTo(new Vector3(...lookAt).sub(eye)) /
        edge,
    0,
  );
}

export function eyeCamera({ at, lookAt }: SiteViewpoint): PerspectiveCamera {
  const camera = new PerspectiveCamera(EYE.degrees, EYE.aspect, EYE.near, EYE.far);
  camera.position.set(...at);
  camera.lookAt(...lookAt);
  camera.updateMatrixWorld();
  return camera;
}

/** Returns a viewpoint at a point, facing the site. */
export function facingSite(at: ScenePoint, site: SiteExtent): SiteViewpoint {
  return { at: inBounds(new Vector3(...at)), lookAt: centreOf(site).toArray() };
}

/** Returns a viewpoint on the same line from the site, at another distance. */
export function atDistance({ at }: SiteViewpoint, site: SiteExtent, metres: number): SiteViewpoint {
  const centre = centreOf(site);
  return facingSite(new Vector3(...at).sub(centre).setLength(metres).add(centre).toArray(), site);
}

/** Moves a viewpoint ahead, to the right and up, in metres, without turning it. */
export function stepped({ at, lookAt }: SiteViewpoint, ahead: number, right: number, up: number): SiteViewpoint {
  const gaze = new Vector3(...lookAt).sub(new Vector3(...at));
  const step = new Vector3(-right, up, ahead).applyAxisAngle(new Vector3(0, 1, 0), Math.atan2(gaze.x, gaze.z));
  const next = inBounds(step.add(new Vector3(...at)));
  return { at: next, lookAt: gaze.add(new Vector3(...next)).toArray() };
}

/** Turns a viewpoint to the left and up, in radians. */
export function turned({ at, lookAt }: SiteViewpoint, left: number, up: number): SiteViewpoint {
  const eye = new Vector3(...at);
  const gaze = new Spherical().setFromVector3(new Vector3(...lookAt).sub(eye));
  gaze.set(Math.max(1, gaze.radius), MathUtils.clamp(gaze.phi - up, 0.05, Math.PI - 0.05), gaze.theta + left);
  return { at, lookAt: new Vector3().setFromSpherical(gaze).add(eye).toArray() };
}

export function between(from: SiteViewpoint, to: SiteViewpoint, share: number): SiteViewpoint {
  const mix = (a: ScenePoint, b: ScenePoint): ScenePoint => new Vector3(...a).lerp(new Vector3(...b), share).toArray();
  return { at: mix(from.at, to.at), lookAt: mix(from.lookAt, to.lookAt) };
}

function inBounds(point: Vector3): ScenePoint {
  return point.clampScalar(-FARTHEST, FARTHEST).setY(Math.max(LOWEST_HEIGHT, point.y)).toArray();
}
