import { Frustum, MathUtils, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import type { Bodies, Bounds, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { MapProjection } from '../../../panels/map/drawing/gestures';
import { watchedSpots } from '../../../panels/map/drawing/marks';
import type { Viewport } from '../../../panels/preview/scene/drawing';
import type { Area, Lens } from '../../../panels/preview/scene/lens';
import { around, boundsOf, cornersOf, stepFrom } from '../../../run/map/bounds';
import type { MapState } from '../../../run/map/store';

const EYE_HEIGHT = 1.9;
const WIDEST_EYE_DEGREES = 100;
const EYE_DIP = 0.12;
/** A followed body is framed this many of its lengths to each side, and at least this many metres. */
const BODY_FRAME = { lengths: 7, metres: 7 };

export function onGround([x, y]: Point, height = 0): Vector3 {
  return new Vector3(x, height, y);
}

export function eyeCamera({ at, heading, fieldOfView, range }: Viewpoint, { width, height }: Area): PerspectiveCamera {
  const aspect = width / height;
  const across = Math.tan(MathUtils.degToRad(Math.min(fieldOfView, WIDEST_EYE_DEGREES) / 2));
  const camera = new PerspectiveCamera(
    MathUtils.radToDeg(2 * Math.atan(across / aspect)),
    aspect,
    0.3,
    range * 1.05 + 1,
  );
  camera.position.copy(onGround(at, EYE_HEIGHT));
  camera.lookAt(onGround(stepFrom(at, heading, 1), EYE_HEIGHT - EYE_DIP));
  camera.updateMatrixWorld();
  return camera;
}

/** Returns the area around the observer or body that the camera follows, or nothing if it follows neither. */
export function movingSubject(state: MapState, bodies: Bodies, viewpoint: Viewpoint | undefined): Bounds | undefined {
  const { camera, selected, followed, map: world } = state;
  if (camera.view === 'overview') return viewpoint && around(viewpoint.at, viewpoint.range * 0.8);
  if (camera.view !== 'body') return undefined;
  const spot = watchedSpots(state, bodies).find(({ body }) => body === (selected ?? followed.at(-1)));
  return (
    spot && around(spot.at, Math.max(BODY_FRAME.metres, (world?.layout.looks[0]?.length ?? 0) * BODY_FRAME.lengths))
  );
}

/** Takes the designer's camera along with a moving subject. */
export class Escort {
  /** Where the subject was in the last picture. */
  private followed?: Point;

  constructor(private readonly viewport: Viewport) {}

  /** The camera keeps its angle. It stands still during a drag, and when the subject has gone. */
  goAlongWith(centre: Point | undefined): void {
    const { orbit, isDragging } = this.viewport;
    if (this.followed && !centre) orbit.hold();
    else if (this.followed && centre && !isDragging) orbit.shift(onGround(centre).sub(onGround(this.followed)));
    this.followed = centre;
  }
}

export function frustumOf({ projectionMatrix, matrixWorldInverse }: PerspectiveCamera): Frustum {
  return new Frustum().setFromProjectionMatrix(new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse));
}

export function pixelsAtOneMetre({ camera, area }: Lens): number {
  return area.height / (2 * Math.tan(MathUtils.degToRad(camera.fov / 2)));
}

/** The ground that a camera has in view. */
export function groundInView(lens: Lens): Bounds {
  const { camera, area } = lens;
  const corners = cornersOf({ min: [0, 0], max: [area.width, area.height] }).map(([x, y]): Point => {
    const point = lens.pointAt(x, y, 0) ?? lens.rayThrough(x, y).ray.at(camera.far, new Vector3());
    return [point.x, point.z];
  });
  return boundsOf(corners);
}

export function projectionOf(lens: () => Lens, bodies: () => Bodies | undefined): MapProjection {
  return {
    bodies,
    toGround([x, y]) {
      const point = lens().pointAt(x, y, 0);
      return point && [point.x, point.z];
    },
    toScreen(at, height) {
      const { x, y, isInside } = lens().toScreen(onGround(at, height));
      return isInside ? [x, y] : undefined;
    },
    metresPerPixel: (at) => lens().metresPerPixel(onGround(at)),
  };
}
