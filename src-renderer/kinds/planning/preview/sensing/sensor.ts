import { Box2, MathUtils, type PerspectiveCamera, Vector2, Vector3 } from 'three';
import type { Country, SceneLayout, SiteExtent } from '../../../../../src-main/engine/scene/scene';
import type { Measurement } from '../model/measurement';
import { EYE, eyeCamera, type SiteViewpoint } from '../model/viewpoint';

/** The side of each of the two pictures, in pixels. */
export const PICTURE_SIZE = 256;

export type SensedScene = Pick<SceneLayout, 'site' | 'occluders'> & { country?: Country };

export interface Sensor {
  /** The last two pictures side by side, with the unhidden site on the left. The site is drawn white. */
  readonly pictures: HTMLCanvasElement;
  /** The milliseconds to wait after a measurement, for a sensor that needs longer than usual. */
  readonly pauseMs?: number;
  /** Call it again only after the last call has ended. It rejects once the sensor can no longer work. */
  measure(viewpoint: SiteViewpoint, surroundings: SensedScene): Promise<Measurement>;
  dispose(): void;
}

/**
 * Returns the observer's camera, narrowed to the part of its view that holds the site. A distant site then gets as many
 * pixels as a near one.
 */
export function siteCamera(viewpoint: SiteViewpoint, site: SiteExtent): PerspectiveCamera {
  const camera = eyeCamera(viewpoint);
  const box = new Box2();
  for (let corner = 0; corner < 64; corner++) {
    const angle = (Math.floor(corner / 2) * Math.PI) / 16;
    const point = new Vector3(Math.cos(angle), 0, Math.sin(angle)).multiplyScalar(site.radius);
    point
      .add(new Vector3(site.centre[0], (corner % 2) * site.height, site.centre[1]))
      .applyMatrix4(camera.matrixWorldInverse);
    if (point.z > -EYE.near) return camera;
    point.applyMatrix4(camera.projectionMatrix);
    box.expandByPoint(new Vector2(((point.x + 1) / 2) * EYE.aspect, (1 - point.y) / 2));
  }
  const [centre, size] = [box.getCenter(new Vector2()), box.getSize(new Vector2())];
  const side = Math.max(size.x, size.y) * 1.1;
  const [width, height] = [Math.min(side, EYE.aspect), Math.min(side, 1)];
  const left = MathUtils.clamp(centre.x - width / 2, 0, EYE.aspect - width);
  camera.setViewOffset(EYE.aspect, 1, left, MathUtils.clamp(centre.y - height / 2, 0, 1 - height), width, height);
  return camera;
}
