import { InstancedMesh, Matrix4, MeshBasicMaterial, PlaneGeometry, Vector3 } from 'three';
import type { Lens } from '../../../../panels/preview/scene/lens';
import { colorOf } from './site-shapes';

export interface GroundRing {
  radius: number;
  color: string;
  isDashed: boolean;
  /** The ring's own centre, if that is not the common one. */
  centre?: Vector3;
}

const MOST_RINGS = 16;
const SEGMENTS = 144;

/** Draws circles on the ground. They are made of short strips, which keep the same width on screen at any distance. */
export class GroundRings extends InstancedMesh<PlaneGeometry, MeshBasicMaterial> {
  constructor() {
    super(
      new PlaneGeometry().rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ depthWrite: false }),
      MOST_RINGS * SEGMENTS,
    );
    this.setColorAt(0, this.material.color);
    this.frustumCulled = false;
    this.renderOrder = -1;
  }

  arrange(centre: Vector3, rings: GroundRing[], lens: Lens): void {
    const [matrix, point, size] = [new Matrix4(), new Vector3(), new Vector3()];
    this.count = 0;
    for (const { radius, color, isDashed, centre: own = centre } of rings.slice(0, MOST_RINGS)) {
      const length = ((2 * Math.PI * radius) / SEGMENTS) * (isDashed ? 0.45 : 1.01);
      for (let segment = 0; segment < SEGMENTS; segment++) {
        const angle = (2 * Math.PI * segment) / SEGMENTS;
        point.setFromCylindricalCoords(radius, angle, 0).add(own);
        size.set(length, 1, lens.metresPerPixel(point) * (isDashed ? 1.4 : 2.4));
        this.setMatrixAt(this.count, matrix.makeRotationY(angle).scale(size).setPosition(point));
        this.setColorAt(this.count++, colorOf(color));
      }
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  release(): void {
    for (const part of [this.geometry, this.material, this]) part.dispose();
  }
}
