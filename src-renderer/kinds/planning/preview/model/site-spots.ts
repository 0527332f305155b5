import type { Occluder } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { GroundPoint, SceneLayout, ScenePoint } from '../../../../../src-main/engine/scene/scene';

/** A place takes what is dropped within this share of its width from its middle. */
const CATCH = 0.75;
const DIRECTIONS = 12;

export function rounded(metres: number): number {
  return Math.round(metres * 10) / 10;
}

/** Turns a point of the picture into one of `scene.positions`. They differ where a site stands among several. */
export function inSiteCoordinates({ placement, site }: SceneLayout, point: GroundPoint): GroundPoint {
  if (!placement) return [rounded(point[0]), rounded(point[1])];
  const [x, z] = [point[0] - site.centre[0], point[1] - site.centre[1]];
  const [cos, sin] = [Math.cos(placement.turn), Math.sin(placement.turn)];
  return [rounded(placement.pivot[0] + x * cos - z * sin), rounded(placement.pivot[1] + z * cos + x * sin)];
}

function distance(from: GroundPoint, to: GroundPoint): number {
  return Math.hypot(from[0] - to[0], from[1] - to[1]);
}

/** The index of the place at a point, or of the nearest place if `anyDistance` is set. */
export function placeAt({ objects }: SceneLayout, point: GroundPoint, anyDistance = false): number | undefined {
  let [best, least] = [-1, Infinity];
  for (const [at, { role, home, size }] of objects.entries()) {
    const metres = distance(home, point);
    if (role === 'place' && metres < least && (anyDistance || metres < size * CATCH)) [best, least] = [at, metres];
  }
  return best < 0 ? undefined : best;
}

/** The nearest spot to an object, or to the site's centre, that has room for a place. */
export function freeSpot({ objects, site, unit }: SceneLayout, near?: string): GroundPoint {
  const [x, z] = objects.find(({ name }) => name === near)?.home ?? site.centre;
  const bodies = objects.filter(({ role }) => role === 'place');
  const gap = unit * 3;
  for (let step = 0; ; step++) {
    const [reach, angle] = [gap * Math.ceil(step / DIRECTIONS), (2 * Math.PI * (step - 1)) / DIRECTIONS];
    const spot: GroundPoint = [x + reach * Math.cos(angle), z + reach * Math.sin(angle)];
    if (bodies.every(({ home }) => distance(home, spot) >= gap * 0.99)) return spot;
  }
}

/** A wall that faces the observer. Without `at`, it stands at the rim of the site and hides one half of it. */
export function newOccluder({ site }: SceneLayout, eye: ScenePoint, at?: GroundPoint): Occluder {
  const { centre, radius, height } = site;
  const angle = Math.atan2(eye[0] - centre[0], eye[2] - centre[1]);
  const [sin, cos, away] = [Math.sin(angle), Math.cos(angle), distance(centre, [eye[0], eye[2]])];
  const [out, width] = [Math.min(radius * 1.05, away / 2), Math.ceil(at ? radius / 2 : radius)];
  const spot = at ?? [centre[0] + out * sin + (width / 2) * cos, centre[1] + out * cos - (width / 2) * sin];
  const rise = at ? radius / 8 : (Math.max(0, eye[1] - height) * (out + radius)) / (away + radius);
  return {
    shape: 'box',
    at: [rounded(spot[0]), rounded(spot[1])],
    size: [width, Math.ceil(height + rise), 1],
    turn: Math.round((angle * 180) / Math.PI),
  };
}
