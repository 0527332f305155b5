import { MathUtils, type PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from 'three';

/** A part of the canvas, in CSS pixels from its top left. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A camera together with the area that it draws into. It converts between the world and the screen. */
export class Lens {
  constructor(
    readonly camera: PerspectiveCamera,
    readonly area: Area,
  ) {}

  /** A point behind the camera is put far outside the area, on the side to which one would turn to see it. */
  toScreen(point: Vector3): { x: number; y: number; isInside: boolean } {
    const view = point.clone().applyMatrix4(this.camera.matrixWorldInverse);
    const { x, y } = view.setZ(Math.min(view.z, -1e-3)).applyMatrix4(this.camera.projectionMatrix);
    const { area } = this;
    return {
      x: area.x + ((x + 1) / 2) * area.width,
      y: area.y + ((1 - y) / 2) * area.height,
      isInside: Math.abs(x) < 1 && Math.abs(y) < 1,
    };
  }

  metresPerPixel(point: Vector3): number {
    return (
      (2 * Math.tan(MathUtils.degToRad(this.camera.fov / 2)) * point.distanceTo(this.camera.position)) /
      this.area.height
    );
  }

  /** Returns the point that lies `metres` along the ground from `point`, toward the bottom of the picture. */
  towardViewer(point: Vector3, metres: number): Vector3 {
    return this.camera.getWorldDirection(new Vector3()).setY(0).setLength(-metres).add(point);
  }

  rayThrough(x: number, y: number): Raycaster {
    const { area } = this;
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(((x - area.x) / area.width) * 2 - 1, 1 - ((y - area.y) / area.height) * 2),
      this.camera,
    );
    return caster;
  }

  /** Returns where a pixel's ray meets the horizontal plane at `height`. */
  pointAt(x: number, y: number, height: number): Vector3 | undefined {
    return (
      this.rayThrough(x, y).ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3()) ?? undefined
    );
  }
}

export function areaOf({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }: HTMLElement): Area {
  return { x, y, width, height };
}

/**
 * Fits the observer's view into an area of another shape. `fit` shows it whole with bars beside it, and `fill` crops
 * it.
 */
export function insideLens(eyes: PerspectiveCamera, { width, height }: Area, how: 'fit' | 'fill'): Lens {
  const { aspect } = eyes;
  if (how === 'fill') {
    const slope = Math.tan(MathUtils.degToRad(eyes.fov / 2)) * Math.min(1, (aspect * height) / width);
    Object.assign(eyes, { aspect: width / height, fov: MathUtils.radToDeg(2 * Math.atan(slope)) });
    eyes.updateProjectionMatrix();
    return new Lens(eyes, { x: 0, y: 0, width, height });
  }
  const fit = Math.floor(Math.min(height, width / aspect));
  const [x, y] = [Math.round((width - fit * aspect) / 2), Math.round((height - fit) / 2)];
  return new Lens(eyes, { x, y, width: Math.round(fit * aspect), height: fit });
}
