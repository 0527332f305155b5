import { Color, Frustum, Matrix4, Sphere, Vector3 } from 'three';
import type { Models } from '../../../../../src-main/engine/scene/model';
import type { SceneObject, SiteExtent } from '../../../../../src-main/engine/scene/scene';
import type { Lens } from '../../../../panels/preview/scene/lens';
import type { BlobShadows } from './blob-shadows';
import type { Patch } from './patches';
import type { Playing, ShapePool } from './shape-pool';

/** The least widths on screen, in pixels, at which a model is drawn, gets a shadow, or is drawn in detail. */
const NARROWEST = {
  drawn: 1.2,
  shaded: 7,
  scenery: { drawn: 1.5, detailed: 9 },
  sceneryWithoutGpu: { drawn: 4, detailed: 17 },
};
/** A model whose height is less than this share of its width casts no shadow. */
const FLAT = 0.2;
const WHITE = new Color();
const STAND_IN = new Color(0x9aa4b5);

const [matrix, stretch, foot, sphere] = [new Matrix4(), new Vector3(), new Vector3(), new Sphere()];

/** Adds models to one picture, each in the detail that suits its size on screen. Models out of view are skipped. */
export class ModelPlacer {
  private readonly views: { frustum: Frustum; eye: Vector3; pixelsAtOneMetre: number }[];

  /**
   * `shaded` is the area that a shadow map covers, where blob shadows are not needed. It is absent on a machine without
   * a GPU.
   */
  constructor(
    private readonly pool: ShapePool,
    private readonly shadows: BlobShadows,
    private readonly models: Models,
    lenses: Lens[],
    private readonly shaded?: SiteExtent,
  ) {
    this.views = lenses.map((lens) => {
      const { projectionMatrix, matrixWorldInverse, position: eye } = lens.camera;
      const frustum = new Frustum().setFromProjectionMatrix(
        matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse),
      );
      return { frustum, eye, pixelsAtOneMetre: 1 / lens.metresPerPixel(foot.copy(eye).setY(eye.y + 1)) };
    });
  }

  /**
   * Returns the pixels per metre at `nearer` metres in front of a sphere's centre, or 0 if the whole sphere is out of
   * view.
   */
  scaleAt(centre: Vector3, radius: number, nearer = radius): number {
    let most = 0;
    for (const { frustum, eye, pixelsAtOneMetre } of this.views) {
      if (frustum.intersectsSphere(sphere.set(centre, radius)))
        most = Math.max(most, pixelsAtOneMetre / Math.max(1, eye.distanceTo(centre) - nearer));
    }
    return most;
  }

  put(
    file: string | undefined,
    at: Vector3,
    turn: number,
    width: number,
    color = WHITE,
    owner?: number,
    playing?: Playing,
  ): void {
    const model = this.models.get(file ?? '');
    const height = width * (model?.height ?? 1);
    const pixels = Math.max(width, height * 0.7) * this.scaleAt(at, Math.max(width, height));
    if (pixels < NARROWEST.drawn) return;
    matrix.makeRotationY(turn).scale(stretch.setScalar(width)).setPosition(at);
    if (!model) this.pool.put('box', matrix, STAND_IN, owner);
    else if (!(playing && this.pool.putPlaying(model, playing, matrix, color, owner)))
      this.pool.putModel(model, pixels, matrix, color, owner);
    if (pixels >= NARROWEST.shaded) this.putShadow(at, width, height);
  }

  /** A place keeps its own rotation. Any other object also faces the way that it goes. */
  putObject(
    { model, role }: SceneObject,
    at: Vector3,
    heading: number,
    width: number,
    color: Color,
    owner?: number,
    playing?: Playing,
  ): void {
    this.put(model?.file, at, (model?.turn ?? 0) + (role === 'place' ? 0 : heading), width, color, owner, playing);
  }

  /** With `always`, the patch is drawn however small its models are on screen. */
  putPatch(patch: Patch, always = false): void {
    const { center, radius } = patch.bounds;
    const narrowest = this.shaded ? NARROWEST.scenery : NARROWEST.sceneryWithoutGpu;
    const pixels = patch.usualSize * this.scaleAt(center, radius, radius / 2);
    const isDetailed = pixels >= narrowest.detailed;
    if (pixels === 0 || (pixels < narrowest.drawn && !always)) return;
    const singly = isDetailed && !patch.canMergeInDetail ? patch.copies.map(([copy]) => copy) : [];
    for (const { model, at, turn, size, color } of [...patch.undrawable, ...singly])
      this.put(model, foot.fromArray(at), turn, size, color);
    if (singly.length > 0) return;
    this.pool.putPatch(patch, isDetailed);
    for (const [{ at, size }, { height }] of isDetailed ? patch.copies : [])
      this.putShadow(foot.fromArray(at), size, size * height);
  }

  private putShadow(at: Vector3, width: number, height: number): void {
    const { shaded } = this;
    const hasShadow = shaded && Math.hypot(at.x - shaded.centre[0], at.z - shaded.centre[1]) < shaded.radius;
    if (height > width * FLAT && !hasShadow) this.shadows.put(at, width * 0.9, height);
  }
}
