import { Color, Frustum, Matrix4, Sphere, Vector3 } from 'three';
import type { Models } from '../../../src-main/engine/scene/models/model';
import type { Ornament, SceneObject, Site } from '../../../src-main/engine/scene/scene';
import type { BlobShadows } from './blob-shadows';
import type { Lens } from './lens';
import type { ShapePool } from './shape-pool';

/** In pixels of width. */
const NARROWEST_DRAWN = 1.2;
const NARROWEST_SCENERY = 2.2;
const NARROWEST_SHADED = 7;
/** A model lower than this share of its width throws no shadow. */
const FLAT = 0.2;
const WHITE = new Color();
const STAND_IN = new Color(0x9aa4b5);

const [matrix, stretch, foot, sphere] = [new Matrix4(), new Vector3(), new Vector3(), new Sphere()];

/** Puts models into one picture, each in the detail that its size on screen calls for, and none that is out of view. */
export class ModelPlacer {
  private readonly views: { frustum: Frustum; eye: Vector3; pixelsAtOneMetre: number }[];

  /** `shaded` is where a shadow map does the work of `shadows`. */
  constructor(
    private readonly pool: ShapePool,
    private readonly shadows: BlobShadows,
    private readonly models: Models,
    lenses: Lens[],
    private readonly shaded?: Site,
  ) {
    this.views = lenses.map((lens) => {
      const { projectionMatrix, matrixWorldInverse, position: eye } = lens.camera;
      const frustum = new Frustum().setFromProjectionMatrix(
        matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse),
      );
      return { frustum, eye, pixelsAtOneMetre: 1 / lens.metresPerPixel(foot.copy(eye).setY(eye.y + 1)) };
    });
  }

  /** How many pixels a metre is at the near side of a ball; 0 where all of that is out of view. */
  scaleAt(centre: Vector3, radius: number): number {
    let most = 0;
    for (const { frustum, eye, pixelsAtOneMetre } of this.views) {
      if (frustum.intersectsSphere(sphere.set(centre, radius)))
        most = Math.max(most, pixelsAtOneMetre / Math.max(1, eye.distanceTo(centre) - radius));
    }
    return most;
  }

  put(file: string | undefined, at: Vector3, turn: number, width: number, color = WHITE, owner?: number): void {
    const model = this.models.get(file ?? '');
    const height = width * (model?.height ?? 1);
    const span = Math.max(width, height * 0.7);
    const pixels = span * this.scaleAt(at, Math.max(width, height));
    if (pixels < (color === WHITE ? NARROWEST_SCENERY : NARROWEST_DRAWN)) return;
    matrix.makeRotationY(turn).scale(stretch.setScalar(width)).setPosition(at);
    if (model) this.pool.putModel(model, pixels, matrix, color, owner);
    else this.pool.put('box', matrix, STAND_IN, owner);
    const { shaded } = this;
    const hasShadow = shaded && Math.hypot(at.x - shaded.centre[0], at.z - shaded.centre[1]) < shaded.radius;
    if (pixels >= NARROWEST_SHADED && height > width * FLAT && !hasShadow) this.shadows.put(at, width * 0.9, height);
  }

  /** A place keeps its turn; anything else also faces the way it goes. */
  putObject(
    { model, role }: SceneObject,
    at: Vector3,
    heading: number,
    width: number,
    color: Color,
    owner?: number,
  ): void {
    this.put(model?.file, at, (model?.turn ?? 0) + (role === 'place' ? 0 : heading), width, color, owner);
  }

  putScenery(scenery: readonly Ornament[]): void {
    for (const { model, at, turn, size } of scenery) this.put(model, foot.fromArray(at), turn, size);
  }
}
