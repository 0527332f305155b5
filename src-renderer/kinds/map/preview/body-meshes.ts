import {
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  type PerspectiveCamera,
  Sphere,
} from 'three';
import type { Bodies, Look } from '../../../../src-main/engine/regions/map/views';
import type { BodyColours } from '../../../panels/map/drawing/colours';
import { geometryOf, heightOf } from './body-shapes';
import { frustumOf } from './cameras';
import { Specks } from './specks';

/** A body that covers fewer pixels than this is drawn as a point, which the code calls a speck. */
const SMALLEST_SHAPE_PIXELS = 6;
/** With more bodies than this in view, the points are drawn smaller. */
const MANY_BODIES = 2500;

/** The shapes of bodies, and what they are drawn with. */
export interface Wardrobe {
  material: MeshBasicMaterial;
  geometryOf(look: Look): BufferGeometry;
}

/** Draws the bodies in a camera's view. The nearest are instances of their shapes, and the rest are points. */
export class BodyMeshes extends Group {
  private readonly specks = new Specks();
  private looks: Look[] = [];
  private meshes: InstancedMesh[] = [];

  constructor(
    private readonly mostShapes: number,
    private readonly wardrobe: Wardrobe = { material: new MeshBasicMaterial({ vertexColors: true }), geometryOf },
  ) {
    super();
    this.add(this.specks);
  }

  arrange(
    bodies: Bodies,
    looks: Look[],
    { all, indexOf }: BodyColours,
    camera: PerspectiveCamera,
    pixelsAtOneMetre: number,
  ): void {
    if (looks !== this.looks) this.dress(looks);
    const { x, y, heading, look } = bodies;
    const colours = all.map((colour) => new Color(colour));
    const heights = looks.map(heightOf);
    const sizes = looks.map(({ length }, index) => Math.max(length, heights[index] * 0.7));
    const pixels = sizesOnScreen(bodies, sizes, camera, pixelsAtOneMetre);
    const large = pixels.filter((size) => size >= SMALLEST_SHAPE_PIXELS);
    const least = large.length > this.mostShapes ? large.sort()[large.length - this.mostShapes] : SMALLEST_SHAPE_PIXELS;
    const matrix = new Matrix4();
    this.specks.begin(pixels.length);
    this.specks.focus(pixelsAtOneMetre, x.length > MANY_BODIES ? 2 : 3.5);
    for (const mesh of this.meshes) mesh.count = 0;
    for (let body = 0; body < pixels.length; body++) {
      if (pixels[body] === 0) continue;
      const mesh = this.meshes[look[body]];
      const colour = colours[indexOf(bodies, body)];
      if (pixels[body] < least || mesh.count === this.mostShapes) {
        this.specks.put(x[body], y[body], heights[look[body]] * 0.6, sizes[look[body]] * 0.6, colour);
        continue;
      }
      mesh.setMatrixAt(mesh.count, matrix.makeRotationY(-heading[body]).setPosition(x[body], 0, y[body]));
      mesh.setColorAt(mesh.count++, colour);
    }
    for (const mesh of this.meshes) {
      mesh.visible = mesh.count > 0;
      for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
        if (!attribute || !mesh.visible) continue;
        attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    }
  }

  release(): void {
    this.dress([]);
    this.specks.release();
    this.wardrobe.material.dispose();
  }

  private dress(looks: Look[]): void {
    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      mesh.removeFromParent().dispose();
    }
    this.looks = looks;
    this.meshes = looks.map(
      (look) => new InstancedMesh(this.wardrobe.geometryOf(look), this.wardrobe.material, this.mostShapes),
    );
    for (const mesh of this.meshes) this.add(Object.assign(mesh, { frustumCulled: false }));
  }
}

/** Returns each body's size in pixels, or 0 for a body that is out of view. */
function sizesOnScreen(
  { x, y, look }: Bodies,
  sizes: number[],
  camera: PerspectiveCamera,
  pixelsAtOneMetre: number,
): Float32Array {
  const frustum = frustumOf(camera);
  const sphere = new Sphere();
  return x.map((_, body) => {
    sphere.center.set(x[body], 0, y[body]);
    sphere.radius = sizes[look[body]] * 1.5;
    return frustum.intersectsSphere(sphere)
      ? (sizes[look[body]] * pixelsAtOneMetre) / sphere.center.distanceTo(camera.position)
      : 0;
  });
}
