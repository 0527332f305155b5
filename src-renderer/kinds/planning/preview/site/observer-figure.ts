import { BufferGeometry, Group, LineBasicMaterial, LineSegments, MathUtils, Matrix4, Vector3 } from 'three';
import type { Lens } from '../../../../panels/preview/scene/lens';
import { ShapePool } from '../meshes/shape-pool';
import { EYE, eyeCamera, type SiteViewpoint } from '../model/viewpoint';
import { colorOf } from './site-shapes';

const PIXELS_WIDE = 20;
/** The length of the drawn cone of sight, in widths of the figure. */
const SIGHT = 3;

/**
 * Draws the observer for the designer as an eye of constant size on screen, its cone of sight and a line to the ground.
 */
export class ObserverFigure extends Group {
  private readonly pool = new ShapePool();
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ transparent: true, opacity: 0.7 }),
  );

  constructor() {
    super();
    this.lines.frustumCulled = false;
    this.add(this.pool, this.lines);
  }

  arrange(viewpoint: SiteViewpoint, lens: Lens, color: string): void {
    const eye = eyeCamera(viewpoint);
    const width = lens.metresPerPixel(eye.position) * PIXELS_WIDE;
    const foot = eye.position.clone().setY(0);
    this.pool.empty();
    this.pool.put('eye', eye.matrixWorld.clone().scale(new Vector3(-width, width, -width)), colorOf(color));
    this.pool.put('halo', new Matrix4().makeScale(width, width, width).setPosition(foot), colorOf(color));
    const slope = Math.tan(MathUtils.degToRad(EYE.degrees / 2));
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([x, y]) =>
      eye.localToWorld(new Vector3(x * slope * EYE.aspect, y * slope, -1).multiplyScalar(width * SIGHT)),
    );
    const cone = corners.flatMap((corner, at) => [eye.position, corner, corner, corners[(at + 1) % 4]]);
    this.lines.geometry.setFromPoints([eye.position, foot, ...cone]);
    this.lines.material.color.set(color);
  }

  release(): void {
    this.pool.release();
    this.lines.geometry.dispose();
    this.lines.material.dispose();
  }
}
